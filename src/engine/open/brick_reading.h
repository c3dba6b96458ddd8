// Reading the cells of bricks, in the phase that they are in.
#pragma once

#include <optional>

#include "engine/open/brick_map.h"
#include "engine/stretch.h"

namespace vida {

void for_each_stretch_of(const BrickMap& map, int phase, const Box& box, const StretchVisitor& visit);
std::optional<Box> bounds_of(const BrickMap& map, int phase);

/// The corner, at home, of the brick that holds a cell in that phase.
inline Position brick_corner_of(Position cell, int phase) {
  return {(cell.row - phase) & -kBrickSide, (cell.column - phase) & -kBrickSide, 0};
}

/// Calls `visit(first, cells)` for each word of the board in which a brick has cells.
template <class Visit>
void for_each_word_of(const Brick& brick, int phase, const Visit& visit) {
  const Position corner = brick.corner(phase);
  const std::int64_t shift = corner.column & 63;
  for (std::int64_t row = 0; row < kBrickSide; ++row) {
    const Word cells = brick.rows[phase][row];
    const Position first = corner + Position{row, -shift, 0};
    if (cells << shift != 0) visit(first, cells << shift);
    if (const Word beyond = cells >> 1 >> (63 - shift); beyond != 0) visit(first + Position{0, 64, 0}, beyond);
  }
}

}  // namespace vida
