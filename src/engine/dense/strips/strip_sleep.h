// What strips keep in order to sleep row by row, as their kernels see it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/dense/activity.h"
#include "engine/dense/repeats.h"

namespace vida {

/// A bit for each row of a strip.
using StripRows = std::uint32_t;
constexpr std::int64_t kStripRows = 32;

struct SliceSleep {
  Repeats::OnlyIn only_in{};
  /// Its live cells. That is right only if the last turn played the whole slice, with no edit since.
  std::uint64_t population = 0;
  /// For how many more turns it is taken to be busy, and is played whole without looking for a repeat.
  int busy_turns = 0;
};

struct StripSleep {
  const Tiles& tiles;
  const Activity& changed;
  Activity& changing;
  /// For each strip that has kTileChanged without kTileUnchecked, the rows that changed in the last turn and in this.
  std::vector<StripRows> changed_rows;
  std::vector<StripRows> changing_rows;
  std::vector<SliceSleep> slices;
  Repeats repeats;

  std::int64_t index(Tile strip) const { return strip.slice * tiles.per_slice + strip.index; }
};

/// One thread's scratch memory and counts.
struct alignas(64) StripWorker {
  /// The cells of two turns ago, which a strip's next overwrite.
  std::array<Word, kStripRows * kWidestVector> replaced;
  std::vector<Word> reached;
  Tally tally;
};

}  // namespace vida
