#include "render/cube/voxel_grid.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/palette.h"

namespace vida {
namespace {

constexpr std::uint64_t kMaxVoxels = 1 << 24;
constexpr int kLeastEdge = 100;      // So that a lone cell in a large block still shows.
constexpr int kLeastOpenEdge = 220;  // In open space nearly every block is sparse.
constexpr int kFadingEdge = 150;     // Among genes of every colour, only its size tells a fading cell.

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

GridPoint grid_point(Position place) {
  return {static_cast<int>(place.column), static_cast<int>(place.row), static_cast<int>(place.plane)};
}

/// Shading only darkens, so on any page it is the dark genes that would be lost.
Colour voxel_colour(Colour colour) { return visible_colour(kDarkPalette, colour); }

void gather_cells(const BoardView& board, const BoardView* before, const Box& piece, Position offset, VoxelGrid& grid) {
  const Scenario& scenario = board.scenario();
  const Palette& palette = grid.palette;
  const auto place_of = [&](Position at) { return at - piece.corner + offset; };
  const auto for_each_cell = [&](const BoardView& from, const auto& visit) {
    from.for_each_run(piece, [&](const Pattern::Run& run) {
      for (Position at = run.at; at.column < run.at.column + run.length; ++at.column)
        visit(run, at, grid.voxels[grid_point(place_of(at))]);
    });
  };
  RowReader earlier(before != nullptr ? *before : board, piece);
  for_each_cell(board, [&](const Pattern::Run& run, Position at, Voxel& voxel) {
    voxel.edge = run.age != 0 && scenario.has_genes() ? kFadingEdge : Voxel::kWhole;
    if (run.age != 0) {
      voxel.colour = palette.fading(run.age, scenario.rule.states);
    } else if (before != nullptr && !earlier.alive(at)) {
      voxel.colour = palette.newborn;
    } else if (scenario.has_genes()) {
      voxel.colour = voxel_colour(gene_colour(run.genes.value_or(Genes{})));
    } else {
      voxel.colour = before != nullptr ? kDarkPalette.live : position_colour(place_of(at), grid.blocks.box.shape);
    }
  });
  for (const Position at : scenario.start.inert) {
    if (piece.contains(at)) grid.voxels[grid_point(place_of(at))] = {palette.inert, Voxel::kWhole};
  }
  if (before == nullptr) return;
  for_each_cell(*before, [&](const Pattern::Run& run, Position /*at*/, Voxel& voxel) {
    if (run.age == 0 && voxel.edge == 0) voxel = {palette.died, kLeastEdge};
  });
}

/// A block's cube has the volume of its cells.
void gather_blocks(const BoardView& board, VoxelGrid& grid) {
  const Scenario& scenario = board.scenario();
  const Shape blocks = grid.blocks.blocks();
  const int least = scenario.edges == Edges::none ? kLeastOpenEdge : kLeastEdge;
  grid.blocks.read(board, [&](Position place, const Block& block, float share) {
    const int edge = std::max<int>(least, std::lround(std::cbrt(share) * Voxel::kWhole));
    grid.voxels[grid_point(place)] = {
        voxel_colour(mean_colour(block, scenario, grid.palette, position_colour(place, blocks))),
        static_cast<std::uint8_t>(edge)};
  });
}

void clear_notch(VoxelGrid& grid) {
  const GridBox& notch = grid.notch;
  if (notch.empty()) return;
  for (int z = notch.low[2]; z < notch.high[2]; ++z) {
    for (int y = notch.low[1]; y < notch.high[1]; ++y)
      std::fill_n(&grid.voxels[{notch.low[0], y, z}], notch.high[0] - notch.low[0], Voxel{});
  }
}

void keep_cuts(VoxelGrid& grid, Position middle) {
  const Position offset = middle - grid.blocks.box.corner;
  const std::int64_t side = grid.blocks.side;
  const GridPoint cut = grid_point({offset.row / side, offset.column / side, offset.plane / side});
  const Colour sheet = grid.palette.dead;
  Voxel* voxel = grid.voxels.values.data();
  for (int z = 0; z < grid.voxels.size[2]; ++z) {
    for (int y = 0; y < grid.voxels.size[1]; ++y) {
      for (int x = 0; x < grid.voxels.size[0]; ++x, ++voxel) {
        const bool kept = x == cut[0] || y == cut[1] || z == cut[2];
        const float edge = static_cast<float>(voxel->edge) / Voxel::kWhole;
        *voxel = kept ? Voxel{mix(sheet, voxel->colour, edge * edge), Voxel::kWhole} : Voxel{};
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

BlockGrid voxel_blocks(const Scenario& scenario, const Box& box, int most_per_side) {
  const std::int64_t longest = std::max({box.shape.rows, box.shape.columns, box.shape.planes});
  BlockGrid grid(scenario, box, (longest - 1) / std::max(most_per_side, 1) + 1);
  while (grid.blocks().cells() > kMaxVoxels) grid = {scenario, box, grid.side + 1 + grid.side / 64};
  return grid;
}

VoxelGrid::VoxelGrid(const BoardView& board, const Box& box, const VoxelOptions& options)
    : palette(palette_of(options.theme)), blocks(voxel_blocks(board.scenario(), box, options.most_per_side)) {
  const Shape shape = blocks.blocks();
  voxels = Lattice<Voxel>(grid_point({shape.rows, shape.columns, shape.planes}));
  notch = notch_of(voxels.size, options.cut);
  if (blocks.side == 1) {
    for_each_piece(board.scenario(), box, [&](const Box& piece, Position offset) {
      gather_cells(board, options.before, piece, offset, *this);
    });
  } else {
    gather_blocks(board, *this);
  }
  clear_notch(*this);
  if (options.cuts) keep_cuts(*this, *options.cuts);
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
