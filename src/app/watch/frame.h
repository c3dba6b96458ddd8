// What the screen needs of the game at one moment, so that it can be shown while the next turn is played.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "terminal/screen_board.h"
#include "terminal/screen_cube.h"
#include "vida/history.h"

namespace vida {

struct PlaneRequest {
  Viewport viewport;
  PlaneStyle style;

  friend bool operator==(const PlaneRequest&, const PlaneRequest&) = default;
};

struct CubeRequest {
  Cut cut = Cut::none;
  int side = 1;  ///< In pixels.

  friend bool operator==(const CubeRequest&, const CubeRequest&) = default;
};

/// What the user is looking at.
struct FrameRequest {
  std::optional<PlaneRequest> plane;
  std::optional<CubeRequest> cube;
  bool why = false;  ///< The cell under the cursor is explained.

  friend bool operator==(const FrameRequest&, const FrameRequest&) = default;
};

struct Frame {
  FrameRequest wanted;
  Figures figures;
  std::string vast_population;  ///< In decimal, if it is more than the figures can count.
  std::shared_ptr<const Scenario> scenario;
  std::vector<PopulationSample> population;
  std::optional<Box> cells;  ///< Left out if there are none, or too many to be worth following.
  Screen plane;
  Box cube_box;
  std::optional<Voxels> voxels;
  bool sampled = false;  ///< Some cells were skipped to be quick.
};

/// Takes a bounded time. `before` is the game one turn earlier, if changes are to be marked. `last` is the frame that
/// is shown, if there is one; if it is of this very board, its voxels may serve again.
Frame quick_frame(const History& history, const Game* before, const FrameRequest& wanted, const Frame* last,
                  bool same_board);

/// The same frame with no cell skipped, or nothing if `give_up` says so meanwhile. Once it has, it must go on saying
/// so.
std::optional<Frame> exact_frame(const Game& game, Frame frame, const std::function<bool()>& give_up);

}  // namespace vida
