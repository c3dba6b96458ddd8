// Several turns in one pass over a busy board of strips, so that its cells come from memory once for all of them.
//
// Each turn follows one slice behind the turn before it, between the same two buffers as ever. A part of the board can
// do that alone only away from its ends, so the wedges around the parts' borders are played afterwards:
//
//   turn 2   w w . . . . . w w w w . . . . . w w        . in the pass over a part
//   turn 1   w . . . . . . . w w . . . . . . . w        w in a wedge
//   turn 0   . . . . . . . . . . . . . . . . . .
//           |      part       |      part       |
//
// The number of turns is odd, so a leap ends like an ordinary turn, with the new cells in Grid::next.
#include <algorithm>

#include "engine/dense/strips/strips.h"
#include "system/parallel.h"

namespace vida {
namespace {

/// A buffer of fewer words stays in the second-level cache anyway.
constexpr std::int64_t kFewestLeapWords = 1 << 15;
constexpr std::int64_t kPartsPerThread = 4;

}  // namespace

/// The few slices that are not busy are played too. They can sleep again when the others' busy turns run out.
bool Strips::stays_busy(int turns) const {
  std::int64_t quiet = 0;
  for (const SliceSleep& slice : sleep_.slices) {
    if (slice.busy_turns < turns && 8 * ++quiet > tiles_.slices) return false;
  }
  return true;
}

int Strips::turns_to_leap(std::uint64_t most, int threads) const {
  if (peers_ != nullptr || storage_.layout.plane_pitch < kFewestLeapWords) return 1;
  // Every thread needs a part that is longer than a wedge.
  const auto room = static_cast<std::uint64_t>(tiles_.slices / threads / 2);
  int turns = (static_cast<int>(std::min({most, room, std::uint64_t{kLongestLeap}})) - 1) / 2 * 2 + 1;
  while (turns > 1 && !stays_busy(turns)) turns -= 2;
  return turns;
}

void Strips::leap(const Turn& turn, int turns, int threads) {
  const std::int64_t slices = tiles_.slices;
  const std::int64_t parts = threads == 1 ? 1 : threads * std::min(slices / threads / turns / 2, kPartsPerThread);
  // No part ends with the last slice. That may be a single row, and a vector that reads it then touches the one before.
  const auto border_of = [&](std::int64_t part) { return 1 + slices * part / parts; };
  const auto play_step = [&](std::int64_t unwrapped, int step, ComingSlice coming, StripWorker& worker) {
    const std::int64_t slice = tiles_.wrapped_slice(unwrapped);
    const Changes found = kernels_.strips.play_whole_slice(turn, sleep_, slice, step, coming);
    if (step + 1 == turns) return sleep_.record_whole_slice(slice, turns, found, worker.tally);
    worker.leapt[step] = worker.leapt[step] + found;
  };
  const auto play_part = [&](std::int64_t part, int thread) {
    const std::int64_t first = border_of(part);
    for (std::int64_t front = first; front < border_of(part + 1); ++front) {
      for (int step = 0; step < turns && front - step >= first + step; ++step) {
        play_step(front - step, step, {front + 1, step, turns}, workers_[thread]);
      }
    }
  };
  const auto play_wedge = [&](std::int64_t part, int thread) {
    const std::int64_t border = border_of(part);
    for (int step = 1; step < turns; ++step) {
      for (std::int64_t slice = border - step; slice < border + step; ++slice) {
        const std::int64_t coming = slice + 1 < border + step ? slice + 1 : border - step - 1;
        play_step(slice, step, {coming}, workers_[thread]);
      }
    }
  };
  parallel_for(parts, threads, std::cref(play_part));
  parallel_for(parts, threads, std::cref(play_wedge));
}

}  // namespace vida
