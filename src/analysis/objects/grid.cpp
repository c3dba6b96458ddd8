#include "analysis/objects/grid.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace vida {
namespace {

constexpr double kMostGridCells = 1 << 28;

std::int32_t side_with_room(std::int32_t side) { return std::max(16, (side + side / 4 + 12) / 8 * 8); }

}  // namespace

void Grid::Layer::clear() {
  std::fill(words.begin() + first, words.begin() + end, 0);
  first = end = 0;
}

void Grid::resize(Point sides) {
  sides_ = sides;
  const std::int64_t row = sides.column / 8;
  strides_ = {row, rule_.flat ? 0 : row * sides.row};
  reach_ = (strides_.plane + row) / 8 + 1;
  padding_ = 2 * reach_ + 2 * kGridSlack / 8;
  const auto words = static_cast<std::size_t>(row * sides.row / 8 * sides.plane + 2 * padding_);
  if (words > rim_.size()) {
    for (std::vector<Word>* kept : {&now_.words, &next_.words, &rim_}) kept->resize(words);
  }
  if (!rule_.flat) scratch_.resize(std::max(scratch_.size(), 4 * words));

  auto* byte = reinterpret_cast<std::uint8_t*>(rim_.data() + padding_);
  std::fill_n(byte, row * sides.row * sides.plane, 0xFF);
  for (std::int32_t plane = rule_.flat ? 0 : 1; plane < (rule_.flat ? 1 : sides.plane - 1); ++plane) {
    std::uint8_t* const inner = byte + plane * strides_.plane + row;
    std::fill_n(inner, (sides.row - 2) * row, 0);
    for (std::int64_t at = 0; at < (sides.row - 2) * row; at += row) {
      inner[at] = 0x01;
      inner[at + row - 1] = 0x80;
    }
  }
}

bool Grid::lay(const Points& cells) {
  const Span span = span_of(cells);
  const Point used = span.sides();
  if (1.0 * used.plane * used.row * used.column > kMostGridCells / 16) return false;
  Point sides{rule_.flat ? 1 : side_with_room(used.plane), side_with_room(used.row), side_with_room(used.column)};
  sides.column = sides.column <= 64 ? static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(sides.column)))
                                    : (sides.column + 63) / 64 * 64;
  if (1.0 * sides.plane * sides.row * sides.column > kMostGridCells) return false;
  now_.clear();
  next_.clear();
  if (sides != sides_) resize(sides);
  for (const auto axis : kPointAxes) corner_.*axis = span.low.*axis - (sides.*axis - used.*axis) / 2;

  const auto bit_at = [&](Point cell) {
    const Point at = cell - corner_;
    return 64 * padding_ + 8 * (at.plane * strides_.plane + at.row * strides_.row) + at.column;
  };
  for (const Point cell : cells) now_.words[bit_at(cell) / 64] |= bit_of(bit_at(cell));
  now_.first = bit_at(span.low) / 64;
  now_.end = bit_at(span.high) / 64 + 1;
  summarise(now_);
  return true;
}

void Grid::summarise(Layer& layer) {
  while (layer.first < layer.end && layer.words[layer.first] == 0) ++layer.first;
  while (layer.first < layer.end && layer.words[layer.end - 1] == 0) --layer.end;
  summary_ = rule_.summarise(layer.words.data(), rim_.data(), layer.first, layer.end);
}

bool Grid::step() {
  if (summary_.alive == 0) return true;
  if (summary_.on_rim) {
    read(moving_);
    if (!lay(moving_)) return false;
  }
  const std::int64_t first = now_.first - reach_;
  const std::int64_t end = now_.end + reach_;
  if (next_.first < first || next_.end > end) next_.clear();
  const auto bytes = [](Word* words) { return reinterpret_cast<std::uint8_t*>(words); };
  rule_.turn(rule_, bytes(&now_.words[first]), bytes(&next_.words[first]), 8 * (end - first), strides_,
             bytes(scratch_.data()));
  work_ += static_cast<std::uint64_t>(end - first);
  next_.first = first;
  next_.end = end;
  summarise(next_);
  std::swap(now_, next_);
  return true;
}

void Grid::read(Points& cells) const {
  cells.clear();
  const auto columns = static_cast<std::uint32_t>(sides_.column);
  const auto rows = static_cast<std::uint32_t>(sides_.row);
  for (std::int64_t word = now_.first; word < now_.end; ++word) {
    for_each_bit(now_.words[word], word - padding_, [&](std::int64_t place) {
      const auto bit = static_cast<std::uint32_t>(place);
      const std::uint32_t row = bit / columns;
      cells.push_back(corner_ + point_of(Position{row % rows, bit % columns, row / rows}));
    });
  }
}

}  // namespace vida
