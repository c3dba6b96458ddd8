// A few live cells as a sorted list, the form in which objects are compared, turned and cached.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "vida/board.h"

namespace vida {

/// A position, in half the bytes.
struct Point {
  std::int32_t plane = 0;
  std::int32_t row = 0;
  std::int32_t column = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 that the compiler compares with for a pointer.
  friend constexpr auto operator<=>(const Point&, const Point&) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.plane + b.plane, a.row + b.row, a.column + b.column}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.plane - b.plane, a.row - b.row, a.column - b.column}; }
  friend constexpr Point operator*(Point a, std::int32_t by) { return {a.plane * by, a.row * by, a.column * by}; }
};

/// Sorted, unless a function says otherwise.
using Points = std::vector<Point>;

constexpr std::int32_t Point::*kPointAxes[] = {&Point::plane, &Point::row, &Point::column};

constexpr Position position_of(Point at) { return {at.row, at.column, at.plane}; }
constexpr Point point_of(Position at) {
  return {static_cast<std::int32_t>(at.plane), static_cast<std::int32_t>(at.row), static_cast<std::int32_t>(at.column)};
}
constexpr Point point_of(Shape sides) { return point_of(Position{sides.rows, sides.columns, sides.planes}); }

/// Two corners of a box, both in it.
struct Span {
  Point low;
  Point high;

  constexpr Point sides() const { return high - low + Point{1, 1, 1}; }
  constexpr void include(Point at) {
    low = {std::min(low.plane, at.plane), std::min(low.row, at.row), std::min(low.column, at.column)};
    high = {std::max(high.plane, at.plane), std::max(high.row, at.row), std::max(high.column, at.column)};
  }
  /// Whether a cell of one is at most `reach` from a cell of the other along every axis.
  constexpr bool within(std::int32_t reach, const Span& other) const {
    for (const auto axis : kPointAxes) {
      if (low.*axis - other.high.*axis > reach || other.low.*axis - high.*axis > reach) return false;
    }
    return true;
  }
};

/// Of cells in any order, of which there must be some.
inline Span span_of(const Points& cells) {
  Span span{cells.front(), cells.front()};
  for (const Point cell : cells) span.include(cell);
  return span;
}

inline void move_points(Points& cells, Point by) {
  for (Point& cell : cells) cell = cell + by;
}

/// Moves cells to the corner of their box, and returns where that was.
inline Point to_corner(Points& cells) {
  const Point corner = span_of(cells).low;
  move_points(cells, Point{} - corner);
  return corner;
}

/// Also drops duplicates.
inline void sort_points(Points& cells) {
  std::stable_sort(cells.begin(), cells.end());  // Merging is the quicker for cells that are nearly in order.
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

}  // namespace vida
