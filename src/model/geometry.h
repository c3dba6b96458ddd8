// Order and placement on the board.
#pragma once

#include <cstdint>
#include <tuple>

#include "vida/board.h"

namespace vida {

constexpr std::int64_t kMaxSide = INT32_MAX;

constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) { return (value + divisor - 1) / divisor; }

constexpr std::int64_t wrap(std::int64_t value, std::int64_t side) { return (value % side + side) % side; }

constexpr Position wrap(Position at, Shape shape) {
  return {wrap(at.row, shape.rows), wrap(at.column, shape.columns), wrap(at.plane, shape.planes)};
}

/// As Box::contains, for a position that may be anywhere at all.
constexpr bool is_within(const Box& box, Position at) {
  const Position last = box.last();
  return at.row >= box.corner.row && at.row <= last.row && at.column >= box.corner.column && at.column <= last.column &&
         at.plane >= box.corner.plane && at.plane <= last.plane;
}

/// For a box of any size whose corner is within `outer`.
constexpr bool reaches_past(const Box& box, const Box& outer) {
  const Position room = outer.last() - box.corner;
  return box.shape.rows - 1 > room.row || box.shape.columns - 1 > room.column || box.shape.planes - 1 > room.plane;
}

/// The order of cells in files and in ties: by plane, then row, then column.
constexpr bool comes_before(Position a, Position b) {
  return std::tie(a.plane, a.row, a.column) < std::tie(b.plane, b.row, b.column);
}

/// The corner of the centred box of random cells.
constexpr Position box_corner(Shape board, Shape box) {
  return {(board.rows - box.rows) / 2, (board.columns - box.columns) / 2, (board.planes - box.planes) / 2};
}

/// Where Golly puts the corner of a pattern that gives no position. It can differ from box_corner by one.
constexpr Position centred_corner(Shape board, Shape pattern) {
  return {board.rows / 2 - pattern.rows / 2, board.columns / 2 - pattern.columns / 2,
          board.planes / 2 - pattern.planes / 2};
}

}  // namespace vida
