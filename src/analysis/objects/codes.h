// Writing an object's code. read_code, in the public header, is the other way.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/objects/points.h"
#include "vida/rule.h"

namespace vida {

/// A map of the grid onto itself that keeps the origin: where a step along each of a Point's axes goes.
struct GridMap {
  std::array<Point, 3> images{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  constexpr Point of(Point at) const { return images[0] * at.plane + images[1] * at.row + images[2] * at.column; }
};

/// The turns and reflections that change nothing in a rule. On a hexagonal grid, which is stored skewed, some of them
/// look like shears.
std::vector<GridMap> orientations_of(const Rule& rule, bool flat);

/// The part of a code after its `_`, for cells in any order whose box has its corner at the origin.
std::string spell_cells(const Points& cells);

/// Of two spellings of an object, its code has the shorter, and then the first in ASCII order.
inline bool is_better_spelling(std::string_view a, std::string_view b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace vida
