// Puts the whole screen together.
#pragma once

#include <chrono>
#include <memory>

#include "app/watch/session.h"
#include "terminal/screen.h"

namespace vida {

class WatchDisplay {
 public:
  Screen compose(const WatchSession& session, const GameStatus& status);

  /// When the cube, which is redrawn only so often, will be due again. Nothing if it is up to date and keeps still.
  std::optional<WatchClock::time_point> next_cube() const { return next_cube_; }

 private:
  void draw_cube(Screen& screen, const WatchSession& session, const std::shared_ptr<const Frame>& frame);

  Screen cube_;
  CubeView cube_view_;
  std::shared_ptr<const Frame> cube_frame_;
  WatchClock::time_point cube_rested_;
  std::optional<WatchClock::time_point> next_cube_;
};

}  // namespace vida
