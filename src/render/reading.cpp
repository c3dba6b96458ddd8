#include "render/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "model/geometry.h"

namespace vida {

Position on_board(const Scenario& scenario, Position at) {
  return scenario.edges == Edges::wrap ? wrap(at, scenario.shape) : at;
}

void for_each_piece(const Scenario& scenario, const Box& box,
                    const std::function<void(const Box& piece, Position offset)>& visit) {
  if (scenario.edges != Edges::wrap) return visit(box, {});
  const Shape board = scenario.shape;
  const Position corner = wrap(box.corner, board);
  for (int across = 0; across < 8; ++across) {
    const Position shift{(across & 1) * board.rows, (across >> 1 & 1) * board.columns, (across >> 2) * board.planes};
    const Box moved{corner - shift, box.shape};
    const Box piece = moved.overlap({{}, board});
    if (!piece.empty()) visit(piece, piece.corner - moved.corner);
  }
}

std::string span_text(const Scenario& scenario, const Box& box, BoardAxis axis) {
  const std::int64_t first = on_board(scenario, box.corner).*axis.place + 1;
  const std::int64_t last = on_board(scenario, box.last()).*axis.place + 1;
  if (box.shape.*axis.side == 1) return std::to_string(first);
  return fmt::format("{}{}{}", first, first < 0 ? ".." : "-", last);
}

BlockGrid::BlockGrid(const Scenario& scenario, const Box& wanted, std::int64_t least_side, bool depth)
    : box(wanted), side(least_side) {
  if (scenario.edges != Edges::none) return;
  side = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::min(least_side, kFarthest))));
  Position first = wanted.corner;
  Position last = wanted.last();
  for (const BoardAxis& axis : kBoardAxes) {
    if (axis.place == &Position::plane && (!depth || scenario.shape.flat())) continue;
    first.*axis.place &= -side;
    last.*axis.place = std::min(last.*axis.place | (side - 1), kFarthest - 2);  // So that a side fits its integer.
  }
  box = Box::between(first, last);
}

Shape BlockGrid::blocks() const {
  const auto across = [this](std::int64_t cells) { return (cells - 1) / side + 1; };
  return {across(box.shape.rows), across(box.shape.columns), across(box.shape.planes)};
}

void BlockGrid::read(const BoardView& board,
                     const std::function<void(Position place, const Block&, float share)>& visit) const {
  for_each_piece(board.scenario(), box, [&](const Box& piece, Position offset) {
    const Position first{offset.row / side, offset.column / side, offset.plane / side};
    board.for_each_block(piece, side, [&](Position place, const Block& block) {
      double cells = 1;
      for (const BoardAxis& axis : kBoardAxes) {
        cells *= static_cast<double>(std::min(side, piece.shape.*axis.side - place.*axis.place * side));
      }
      visit(first + place, block, static_cast<float>(shown_cells(block) / cells));
    });
  });
}

void add_block(Block& sum, const Block& block) {
  sum.alive += block.alive;
  sum.fading += block.fading;
  sum.inert += block.inert;
  for (std::size_t gene = 0; gene < 3; ++gene) sum.genes[gene] += block.genes[gene];
}

Colour mean_colour(const Block& block, const Scenario& scenario, const Palette& palette, Colour live) {
  const double shown = shown_cells(block);
  if (!scenario.has_genes() && block.alive == shown) return live;
  const auto mean = [&](std::size_t gene, std::uint8_t Colour::*part) {
    const double alive = scenario.has_genes() ? block.genes[gene] : block.alive * live.*part;
    const double rounded =
        (alive + block.fading * palette.embers[1].*part + block.inert * palette.inert.*part) / shown + 0.5;
    return static_cast<std::uint8_t>(rounded);
  };
  return {mean(0, &Colour::red), mean(1, &Colour::green), mean(2, &Colour::blue)};
}

const Row& RowReader::row_of(Position at) {
  at.column = piece_.corner.column;
  if (first_ != at) board_.read_part(at, piece_.shape.columns, row_);
  first_ = at;
  return row_;
}

}  // namespace vida
