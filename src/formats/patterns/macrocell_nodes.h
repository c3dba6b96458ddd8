// The lines of a macrocell, and the pattern that they stand for.
#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "formats/patterns/pattern_file.h"

namespace vida {

constexpr int kDrawnLeafLevel = 3;

/// Golly puts the first cell of the root's south-east quarter at x = 0, y = 1.
constexpr Position kMacrocellCentre{1, 0, 0};

struct MacrocellNode {
  /// A drawn leaf's 8 rows of 8 bits; at level 1, each quarter's age + 1, or 0 if it is dead; otherwise the quarters'
  /// nodes. The quarters go north-west, north-east, south-west, south-east.
  std::array<std::uint32_t, 4> parts{};
  std::uint8_t level = 0;  ///< The square's side is 2^level.
  bool drawn = false;
  std::uint8_t oldest_age = 0;
};

/// Node 0 is the empty square of any size, and the last node is the root. Quarters come before their square.
using MacrocellNodes = std::deque<MacrocellNode>;

/// Gives the file its pattern, which is a Tree unless cells are fading, and all that is measured of it.
void set_macrocell(MacrocellNodes nodes, PatternFile& file);

}  // namespace vida
