// The tiles that space without edges is cut into. A tile is one word wide, so its rows follow each other in memory and
// a vector holds several of them.
#pragma once

#include <cstdint>

#include "vida/board.h"

namespace vida {

constexpr Shape kFlatTile{64, 64, 1};
constexpr Shape kSolidTile{16, 64, 16};

constexpr Shape tile_shape(bool flat) { return flat ? kFlatTile : kSolidTile; }

/// A tile and those around it are numbered like a newborn's parents: 9 * plane + 3 * row + column, each from 0 to 2.
constexpr int kDirections = 27;
constexpr int kHere = 13;
/// A bit for each.
using Directions = std::uint32_t;

constexpr Position step_towards(int direction) { return {direction / 3 % 3 - 1, direction % 3 - 1, direction / 9 - 1}; }

}  // namespace vida
