// A board as the cube sees it. The axes are column, row and plane: right, down and away from a camera at 0, 0.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/cube/cube.h"
#include "render/image.h"
#include "render/reading.h"

namespace vida {

using GridPoint = std::array<int, 3>;
using Vector3 = std::array<float, 3>;

/// A box of values, which are all zero at first and beyond its sides.
template <class Value>
struct Lattice {
  Lattice() = default;
  explicit Lattice(GridPoint sides) : size(sides), values(index({0, 0, sides[2]})) {}

  std::size_t index(GridPoint at) const {
    return (static_cast<std::size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0];
  }
  Value& operator[](GridPoint at) { return values[index(at)]; }
  const Value& operator[](GridPoint at) const { return values[index(at)]; }
  Value or_zero(GridPoint at) const {
    const bool inside = at[0] >= 0 && at[0] < size[0] && at[1] >= 0 && at[1] < size[1] && at[2] >= 0 && at[2] < size[2];
    return inside ? (*this)[at] : Value{};
  }

  GridPoint size{};
  std::vector<Value> values;
};

struct Voxel {
  static constexpr int kWhole = 255;

  Colour colour;
  std::uint8_t edge = 0;  ///< The length of its cube's edge, from 0 for none to kWhole.
};

/// The voxels from `low` up to `high`, which is left out.
struct GridBox {
  GridPoint low{};
  GridPoint high{};

  bool empty() const { return low[0] == high[0] || low[1] == high[1] || low[2] == high[2]; }
};

/// The finest blocks that keep within the limits of a grid.
BlockGrid voxel_blocks(const Scenario& scenario, const Box& box, int most_per_side);

struct VoxelGrid {
  VoxelGrid(const BoardView& board, const Box& box, const VoxelOptions& options);

  /// How much light the voxels around a point stop, from 0 to 1, smoothed over `haze_side` voxels.
  float haze_at(Vector3 point) const;
  /// The same for the voxels above a point of the floor.
  float shadow_at(float column, float plane) const;

  const Palette& palette;
  BlockGrid blocks;  ///< One for each voxel.
  Lattice<Voxel> voxels;
  GridBox notch;  ///< What the cut leaves out. It holds the top right front corner, unless it is empty.
  /// An octree. A node of level n is a cube of 2^(n + 1) voxels a side, and has a bit for each eighth of it that is
  /// not empty: bit number x + 2y + 4z. The last level is a single node.
  std::vector<Lattice<std::uint8_t>> levels;
  int haze_side = 2;
  Lattice<float> haze;
  Lattice<float> shadow;
};

}  // namespace vida
