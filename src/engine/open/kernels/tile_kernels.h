// The vector code for the tiles of open space. All that follows the rule is in engine/dense/kernels.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/dense/turn.h"
#include "engine/open/tile_map.h"

namespace vida {

constexpr std::int64_t kMostTileWords = kSolidTile.rows * kSolidTile.planes;

/// One thread's operands for the rule.
struct alignas(64) TileWork {
  /// A tile's words with a row on each side of each plane, each as wide as a vector, and a plane on each side.
  static constexpr std::int64_t kSpreadWords = (kSolidTile.rows + 2 * kWidestVector) * (kSolidTile.planes + 2);

  std::array<Word, 3 * kSpreadWords> sums;
  std::array<Word, kMostTileWords> differs;
  std::array<Word, kMostTileWords> fertile;  ///< The cells of the last tile that would be born on a fertile site.
};

/// The tiles of a list from `first` up to `end`.
struct TileRun {
  TileMap& map;
  const Repeats& repeats;
  std::span<const TileNumber> list;
  /// For each of the list, the tiles next to a cell that differs from that of two turns ago, its own included.
  Directions* reaches;
  std::int64_t first;
  std::int64_t end;
};

struct TileKernels {
  /// Writes the tiles' next cells. In 3D it also finds TileRun::reaches, and returns the correction for `repeats`.
  Changes (*apply_rule)(const Plan& plan, const TileRun& run, TileWork& work);
  /// The tiles that hold a cell in which two tiles differ, or a neighbour of one.
  Directions (*reach_of_change)(const Word* before, const Word* after, TileWork& work);
};

/// For the instruction set in use.
TileKernels tile_kernels(const Plan& plan);

}  // namespace vida
