// The vector code for bricks.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/dense/turn.h"
#include "engine/open/brick_map.h"

namespace vida {

/// What some bricks did in a turn.
struct BrickRun {
  /// How much Brick::counts have grown.
  int born;
  int alive;
  /// The lengths of the kernel's two lists.
  std::size_t awake;
  std::size_t reached;
};

/// The most at a time. So the sums of Brick::counts fit 15 bits, and all stays in the first-level cache.
constexpr std::size_t kBricksPerRun = 64;
/// A brick reads three others, which read it in the next turn.
constexpr std::size_t kMostReached = 3;

/// Plays bricks that are linked. Those that then differ from two turns ago are woken and listed in `awake`, unless they
/// are awake already. The others that will read such a cell are listed in `reached`, perhaps several times.
using BrickKernel = BrickRun (*)(const Plan& plan, std::span<Brick* const> bricks, Brick** awake, Brick** reached);

/// For a turn from each phase, on the instruction set in use.
std::array<BrickKernel, 2> brick_kernels(const Plan& plan);

}  // namespace vida
