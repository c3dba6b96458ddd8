// The text around the board: the figures, the population, the cell under the cursor, messages and the side panel.
#pragma once

#include "app/watch/session.h"
#include "terminal/screen.h"

namespace vida {

/// `status` must hold a frame.
void draw_captions(Screen& screen, const WatchSession& session, const GameStatus& status);
void draw_side_panel(Screen& screen, const WatchSession& session, const Frame& frame);

}  // namespace vida
