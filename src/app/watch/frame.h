// What the screen needs of the game at one moment, so that it can be shown while the next turn is played.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "app/watch/history.h"
#include "engine/access.h"
#include "terminal/screen_board.h"

namespace vida {

struct PlaneSight {
  Viewport viewport;
  PlaneStyle style;

  friend bool operator==(const PlaneSight&, const PlaneSight&) = default;
};

struct CubeSight {
  Cut cut = Cut::none;
  int side = 1;  ///< In pixels.

  friend bool operator==(const CubeSight&, const CubeSight&) = default;
};

/// What the user is looking at.
struct Sight {
  std::optional<PlaneSight> plane;
  std::optional<CubeSight> cube;

  friend bool operator==(const Sight&, const Sight&) = default;
};

struct Frame {
  Sight sight;
  Figures figures;
  std::uint64_t seed = 0;
  std::vector<PopulationSample> population;
  std::optional<Box> cells;  ///< Left out if there are none, or too many to be worth following.
  Screen plane;
  std::optional<Voxels> voxels;
  bool sampled = false;  ///< Some cells were skipped to be quick.
};

/// Takes a bounded time. `previous` is a frame of this very board, if there is one, whose voxels may serve again.
Frame quick_frame(const History& history, const Sight& sight, const Frame* previous);

/// The same frame with no cell skipped, or nothing if `give_up` is set meanwhile.
std::optional<Frame> exact_frame(const Game& game, Frame frame, const std::atomic<bool>& give_up);

}  // namespace vida
