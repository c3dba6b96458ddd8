#include "render/cube/voxel_grid.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/box.h"
#include "model/geometry.h"
#include "render/density.h"
#include "render/palette.h"

namespace vida {
namespace {

constexpr std::uint64_t kMaxVoxels = 1 << 24;
constexpr int kLeastEdge = 100;   // So that a lone cell in a large block still shows.
constexpr int kFadingEdge = 150;  // Among genes of every colour, only its size tells a fading cell.

std::int64_t least_block_side(Shape shape, int most_per_side) {
  std::int64_t side = ceil_div(std::max({shape.rows, shape.columns, shape.planes}), std::max(most_per_side, 1));
  while (in_blocks(shape, side).cells() > kMaxVoxels) side += 1 + side / 64;
  return side;
}

GridBox notch_of(GridPoint size, Cut cut) {
  const int middle = (size[0] + 1) / 2;
  switch (cut) {
    case Cut::corner: return {{middle, 0, 0}, {size[0], size[1] / 2, std::max(size[2] / 2, 1)}};
    case Cut::wedge: return {{middle, 0, 0}, {size[0], size[1] / 2, size[2]}};
    case Cut::half: return {{}, {size[0], size[1], size[2] / 2}};
    case Cut::none: break;
  }
  return {};
}

/// How many of a line's voxels, from the left, the cut leaves.
int uncut_columns(GridPoint size, const GridBox& notch, int row, int plane) {
  return row < notch.high[1] && plane < notch.high[2] ? notch.low[0] : size[0];
}

void gather_cells(const BoardView& board, const BoardPart& part, const GridBox& notch, Lattice<Voxel>& voxels) {
  const Scenario& scenario = board.scenario();
  Row cells;
  for (int plane = 0; plane < voxels.size[2]; ++plane) {
    for (int row = 0; row < voxels.size[1]; ++row) {
      board.read_row(part.corner.plane + plane, part.corner.row + row, cells);
      for (int column = 0, end = uncut_columns(voxels.size, notch, row, plane); column < end; ++column) {
        const Cell cell = cells.cell(part.corner.column + column);
        if (cell.state == State::dead) continue;
        Voxel& voxel = voxels[{column, row, plane}];
        const bool colourless = cell.state == State::alive && !scenario.has_genes();
        voxel.colour = colourless ? position_colour({row, column, plane}, part.shape) : cell_colour(scenario, cell);
        voxel.edge = cell.state == State::fading && scenario.has_genes() ? kFadingEdge : Voxel::kWhole;
      }
    }
  }
}

/// A block's cube has the volume of its cells.
void gather_blocks(const BoardView& board, const BoardPart& part, const GridBox& notch, std::int64_t side,
                   Lattice<Voxel>& voxels) {
  const Shape shape = part.shape;
  const GridPoint size = voxels.size;
  Row cells;
  for (int z = 0; z < size[2]; ++z) {
    Lattice<BlockSum> blocks({size[0], size[1], 1});
    for (std::int64_t plane = z * side; plane < std::min((z + 1) * side, shape.planes); ++plane) {
      for (std::int64_t row = 0; row < shape.rows; ++row) {
        board.read_row(part.corner.plane + plane, part.corner.row + row, cells);
        add_to_blocks(board.scenario(), cells, part, side, std::span(blocks.values).subspan(row / side * size[0]));
      }
    }
    for (int y = 0; y < size[1]; ++y) {
      for (int x = 0, end = uncut_columns(size, notch, y, z); x < end; ++x) {
        const BlockSum& block = blocks[{x, y, 0}];
        if (block.shown == 0) continue;
        const int edge = std::max<int>(kLeastEdge, std::lround(std::cbrt(block.density()) * Voxel::kWhole));
        voxels[{x, y, z}] = {block.mean_colour(position_colour({y, x, z}, in_blocks(shape, side))),
                             static_cast<std::uint8_t>(edge)};
      }
    }
  }
}

GridPoint coarser_size(GridPoint size, int factor) {
  for (int& side : size) side = (side + factor - 1) / factor;
  return size;
}

template <class Value, class Visit>
void for_each_value(const Lattice<Value>& lattice, Visit visit) {
  const Value* value = lattice.values.data();
  for (int z = 0; z < lattice.size[2]; ++z) {
    for (int y = 0; y < lattice.size[1]; ++y) {
      for (int x = 0; x < lattice.size[0]; ++x) visit(x, y, z, *value++);
    }
  }
}

template <class Value, class Test>
Lattice<std::uint8_t> parent_level(const Lattice<Value>& children, Test occupied) {
  Lattice<std::uint8_t> parents(coarser_size(children.size, 2));
  for_each_value(children, [&](int x, int y, int z, Value child) {
    parents[{x >> 1, y >> 1, z >> 1}] |= static_cast<int>(occupied(child)) << ((x & 1) + 2 * (y & 1) + 4 * (z & 1));
  });
  return parents;
}

/// Between the middles of the lattice's cells, in which `point` is measured.
float interpolated(const Lattice<float>& lattice, Vector3 point) {
  GridPoint corner;
  for (int axis = 0; axis < 3; ++axis) {
    if (point[axis] <= -0.5F || point[axis] >= lattice.size[axis] + 0.5F) return 0;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): a shift by half a cell, in the innermost loop.
    corner[axis] = static_cast<int>(point[axis] + 0.5F) - 1;
    point[axis] -= corner[axis] + 0.5F;
  }
  const auto between = [](float a, float b, float share) { return a + (b - a) * share; };
  const auto line = [&](int y, int z) {
    return between(lattice.or_zero({corner[0], y, z}), lattice.or_zero({corner[0] + 1, y, z}), point[0]);
  };
  const auto sheet = [&](int z) { return between(line(corner[1], z), line(corner[1] + 1, z), point[1]); };
  return between(sheet(corner[2]), sheet(corner[2] + 1), point[2]);
}

/// Both come from the share of a cell's cross-section that its voxels would cover side by side.
void add_haze_and_shadow(VoxelGrid& grid) {
  const GridPoint size = grid.voxels.size;
  const int shift = std::bit_width(static_cast<unsigned>(std::max({size[0], size[1], size[2], 33}) - 1) / 32);
  grid.haze_side = 1 << shift;
  Lattice<std::uint64_t> areas(coarser_size(size, grid.haze_side));
  for_each_value(grid.voxels, [&](int x, int y, int z, Voxel voxel) {
    areas[{x >> shift, y >> shift, z >> shift}] += voxel.edge * voxel.edge;
  });
  grid.haze = Lattice<float>(areas.size);
  grid.shadow = Lattice<float>({areas.size[0], 1, areas.size[2]});
  for_each_value(areas, [&](int x, int y, int z, std::uint64_t area) {
    const float stopped = 1 - std::exp(-static_cast<float>(area >> 2 * shift) / (Voxel::kWhole * Voxel::kWhole));
    grid.haze[{x, y, z}] = stopped;
    grid.shadow[{x, 0, z}] += (1 - grid.shadow[{x, 0, z}]) * stopped;
  });
}

}  // namespace

VoxelGrid::VoxelGrid(const BoardView& board, const BoardPart& part, Cut cut, int most_per_side)
    : cells_per_voxel(least_block_side(part.shape, most_per_side)) {
  const Shape blocks = in_blocks(part.shape, cells_per_voxel);
  voxels = Lattice<Voxel>(
      {static_cast<int>(blocks.columns), static_cast<int>(blocks.rows), static_cast<int>(blocks.planes)});
  notch = notch_of(voxels.size, cut);
  if (cells_per_voxel == 1) {
    gather_cells(board, part, notch, voxels);
  } else {
    gather_blocks(board, part, notch, cells_per_voxel, voxels);
  }
  levels.push_back(parent_level(voxels, [](Voxel voxel) { return voxel.edge != 0; }));
  while (levels.back().values.size() > 1) {
    levels.push_back(parent_level(levels.back(), [](std::uint8_t children) { return children != 0; }));
  }
  add_haze_and_shadow(*this);
}

float VoxelGrid::haze_at(Vector3 point) const {
  const float shrink = 1.0F / haze_side;
  return interpolated(haze, {point[0] * shrink, point[1] * shrink, point[2] * shrink});
}

float VoxelGrid::shadow_at(float column, float plane) const {
  return interpolated(shadow, {column / haze_side, 0.5F, plane / haze_side});
}

}  // namespace vida
