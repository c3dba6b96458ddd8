// One thread's part in a turn of open space: it takes a tile through the stages that a band goes through.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/dense/stages.h"
#include "engine/open/kernels/tile_kernels.h"
#include "engine/open/tile_map.h"

namespace vida {

/// Beside the directions that a tile's change reaches: it has bits in Grid::marks.
constexpr Directions kHasMarks = Directions{1} << kDirections;

class TilePlayer {
 public:
  TilePlayer(TileMap& map, const Plan& plan, const Kernels& kernels, const TileKernels& tile_kernels);

  /// For a 3D game with only a rule and no inert cells, whose oscillators sleep.
  void play_only_rule(const TileRun& run) {
    worker_.tally.changes = worker_.tally.changes + tile_kernels_.apply_rule(plan_, run, *work_);
  }
  /// For any other. Returns the tiles to wake. With `fetches` it calls fetch_halo_genes if it needs them.
  Directions play_every_stage(TileNumber number, const SiteMap& sites, std::uint64_t turn, bool fetches);
  /// Copies the genes of the live cells around a tile. No thread may be playing one of those tiles meanwhile.
  void fetch_halo_genes(TileNumber number);
  /// The tiles that hold one of a tile's live cells or a neighbour of one.
  Directions reach_of_cells(TileNumber number);

  Tally& tally() { return worker_.tally; }

 private:
  void inherit(TileNumber number, const Turn& turn, std::int64_t plane, std::int64_t& unspread_plane);
  void spread_plane(TileNumber number, std::int64_t plane);

  TileMap& map_;
  const Plan& plan_;
  const Kernels& kernels_;
  TileKernels tile_kernels_;
  Grid tile_;
  Grid with_halo_;  // The tile as the kernels of inheritance read it.
  Pages<Word> halo_bits_;
  Worker worker_;
  std::unique_ptr<TileWork> work_;
};

}  // namespace vida
