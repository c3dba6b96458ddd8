#include "engine/open/brick_reading.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <vector>

namespace vida {
namespace {

/// With its corner, so that sorting reads no brick.
struct PlacedBrick {
  std::int64_t row;
  std::int64_t column;
  const Brick* brick;
};

/// Those that have cells and overlap the box, by row and column.
std::vector<PlacedBrick> bricks_in(const BrickMap& map, int phase, const Box& box) {
  std::vector<PlacedBrick> found;
  const auto take = [&](const Brick* brick) {
    if (brick != nullptr && brick->has_cells(phase)) found.push_back({brick->row, brick->column, brick});
  };
  const Position first = brick_corner_of(box.corner, phase);
  const Position last = brick_corner_of(box.last(), phase);
  const Shape count{last.row / kBrickSide - first.row / kBrickSide + 1,
                    last.column / kBrickSide - first.column / kBrickSide + 1, 1};
  if (count.cells() <= map.all().size()) {
    for (Position at = first; at.row <= last.row; at.row += kBrickSide) {
      for (at.column = first.column; at.column <= last.column; at.column += kBrickSide) take(map.find(at));
    }
    return found;
  }
  for (const Brick* brick : map.all()) {
    if (brick->row >= first.row && brick->row <= last.row && brick->column >= first.column &&
        brick->column <= last.column) {
      take(brick);
    }
  }
  std::sort(found.begin(), found.end(), [](const PlacedBrick& a, const PlacedBrick& b) {
    return std::tie(a.row, a.column) < std::tie(b.row, b.column);
  });
  return found;
}

}  // namespace

void for_each_stretch_of(const BrickMap& map, int phase, const Box& box, const StretchVisitor& visit) {
  struct Words {
    std::int64_t column;
    std::array<Word, kBrickSide> rows{};
  };
  const std::vector<PlacedBrick> bricks = bricks_in(map, phase, box);
  std::vector<Words> band;
  Stretch stretch{{}, 1};
  for (auto next = bricks.begin(); next != bricks.end(); band.clear()) {
    const std::int64_t top = next->row + phase;
    for (; next != bricks.end() && next->row + phase == top; ++next) {
      const std::int64_t column = (next->column + phase) & -64;
      if (band.empty() || band.back().column != column) band.push_back({column});
      Words* words = &band.back();
      if (((next->column + phase + kBrickSide - 1) & -64) != column) words = &band.emplace_back(Words{column + 64}) - 1;
      for_each_word_of(*next->brick, phase, [&](Position first, Word cells) {
        words[first.column == column ? 0 : 1].rows[first.row - top] |= cells;
      });
    }
    for (std::int64_t row = std::max(top, box.corner.row); row < top + kBrickSide && row <= box.last().row; ++row) {
      for (const Words& words : band) {
        stretch.first = {row, words.column, 0};
        stretch.alive = &words.rows[row - top];
        if (*stretch.alive != 0) visit(stretch);
      }
    }
  }
}

std::optional<Box> bounds_of(const BrickMap& map, int phase) {
  Box around;
  for (const Brick* brick : map.all()) {
    const Position corner = brick->corner(phase);
    if (!brick->has_cells(phase) || around.contains(Box{corner, kBrick})) continue;
    unsigned rows = 0;
    unsigned columns = 0;
    for (int row = 0; row < kBrickSide; ++row) {
      rows |= unsigned{brick->rows[phase][row] != 0} << row;
      columns |= brick->rows[phase][row];
    }
    const Position first{std::countr_zero(rows), std::countr_zero(columns), 0};
    const Position last{31 - std::countl_zero(rows), 31 - std::countl_zero(columns), 0};
    around = around.joined(Box::between(corner + first, corner + last));
  }
  return around.empty() ? std::nullopt : std::optional(around);
}

}  // namespace vida
