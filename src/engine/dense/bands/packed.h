// Many turns in a pass on a small, narrow 3D board with only a rule. As bands, such a board leaves half of each word
// empty and spends as long between its planes as in them. So it is copied to rows of 32 bits, played there whole, and
// copied back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/dense/turn.h"

namespace vida {

/// As its kernel sees it.
struct PackedCells {
  /// The rows in the widest vector.
  static constexpr std::int64_t kVectorRows = 2 * kWidestVector;

  Shape shape;
  Edges edges;
  std::int64_t pitch;  ///< Rows from one plane to the next: whole vectors.
  std::uint32_t* alive;
  std::uint32_t* next;
  std::uint32_t* columns;  ///< For each row of a plane, the bits that are cells.
  std::uint32_t* sums;     ///< For each plane two arrays, each with a vector to spare before and after it.

  std::int64_t sums_pitch() const { return pitch + 2 * kVectorRows; }
};

/// Plays a turn from `alive` to `next`.
using PackedKernel = Changes (*)(const Plan& plan, const PackedCells& cells);
/// For the instruction set in use.
PackedKernel packed_kernel(const Plan& plan);

class PackedBoard {
 public:
  static bool suits(const Scenario& scenario);

  explicit PackedBoard(const Plan& plan);

  /// Plays that many turns on Grid::alive, and returns the tally of each.
  std::span<const Tally> play(const Turn& turn, int turns);

 private:
  PackedKernel kernel_;
  Pages<std::uint32_t> memory_;
  PackedCells cells_{};
  std::vector<Tally> tallies_;
};

}  // namespace vida
