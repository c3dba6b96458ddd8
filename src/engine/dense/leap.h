// Several turns in one pass over a busy board of strips, so that its cells come from memory once for all of them.
//
// Each turn follows one line behind the turn before it, between the same two buffers as ever. A part of the board can
// do that alone only away from its ends, so the wedges around the parts' borders are played afterwards:
//
//   turn 2   w w . . . . . w w w w . . . . . w w        . in the pass over a part
//   turn 1   w . . . . . . . w w . . . . . . . w        w in a wedge
//   turn 0   . . . . . . . . . . . . . . . . . .
//           |      part       |      part       |
//
// The number of turns is odd, so a leap ends like an ordinary turn, with the new cells in Storage::next.
#pragma once

#include <cstdint>
#include <span>

#include "engine/dense/kernels/kernels.h"

namespace vida {

/// How many turns, up to `most`, to play in the next pass: 1 where a leap cannot be made or would not pay.
int turns_to_leap(const Storage& storage, std::uint64_t most, int threads);

/// Leaves the last turn in the workers' tallies, and the others in their Worker::leapt.
void leap(const Turn& turn, const Kernels& kernels, int turns, std::span<Worker> workers);

/// Notes that every row of a line was played for that many turns, and what the last of them did.
void record_whole_line(Storage& storage, std::int64_t line, int turns, Changes last, Tally& tally);

}  // namespace vida
