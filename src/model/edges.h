// What lies beyond an edge. Every stepper and every explanation asks here.
#pragma once

#include <cstdint>
#include <optional>

#include "vida/scenario.h"

namespace vida {

struct Across {
  std::int64_t place;  ///< On the axis, also behind a wall, where what it holds must count as dead.
  bool wall;
};

/// Where a place leads that is on an axis with edges, or less than its length beyond either end.
constexpr Across across(Edges edges, std::int64_t place, std::int64_t side) {
  if (place >= 0 && place < side) return {place, false};
  return {place < 0 ? place + side : place - side, edges == Edges::walls};
}

/// The cell that a neighbour's position stands for, or nothing behind a wall.
constexpr std::optional<Position> neighbour_at(Edges edges, Shape shape, Position at) {
  if (edges == Edges::none) return at;
  const Across row = across(edges, at.row, shape.rows);
  const Across column = across(edges, at.column, shape.columns);
  const Across plane = across(edges, at.plane, shape.planes);
  if (row.wall || column.wall || plane.wall) return std::nullopt;
  return Position{row.place, column.place, plane.place};
}

/// Where a portal leads, with a jump from portal_jump. It passes through walls.
constexpr Position portal_exit(Edges edges, Shape shape, Position portal, Position jump) {
  return neighbour_at(edges == Edges::none ? edges : Edges::wrap, shape, portal + jump).value_or(portal);
}

}  // namespace vida
