// The vector code for the tiles of open space. All that follows the rule is in engine/dense/kernels.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/turn.h"
#include "engine/open/tile_shape.h"

namespace vida {

constexpr std::int64_t kMostTileWords = kSolidTile.rows * kSolidTile.planes;

/// One thread's operands for the rule.
struct alignas(64) TileWork {
  /// A tile's words with a row on each side of each plane, each as wide as a vector, and a plane on each side.
  static constexpr std::int64_t kSpreadWords = (kSolidTile.rows + 2 * kWidestVector) * (kSolidTile.planes + 2);

  std::array<Word, 3 * kSpreadWords> sums;
  std::array<Word, kMostTileWords> differs;
  std::array<Word, kMostTileWords> fertile;     ///< The cells that would be born on a fertile site.
  std::array<const Word*, kDirections> around;  ///< The live cells of the tile and of those around it.
  Word* next;
  /// Of a flat tile, a bit for each row that may differ from what `next` holds. Others need not be played.
  Word awake_rows;
  const Word* coming;  ///< The two buffers of a tile that will be played soon.
};

struct TileOutcome {
  Changes changes;
  /// The tiles, this one included, next to a cell that differs from what `next` held: the tile of two turns ago.
  Directions reach;
  Word rows;  ///< Of a flat tile, those with such a cell.
};

struct TileKernels {
  TileOutcome (*apply_rule)(const Plan& plan, TileWork& work);
  /// The tiles that hold a cell in which two tiles differ, or a neighbour of one.
  Directions (*reach_of_change)(const Word* before, const Word* after, TileWork& work);
};

/// For the instruction set in use.
TileKernels tile_kernels(const Plan& plan);

}  // namespace vida
