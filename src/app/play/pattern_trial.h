// Whether a board has room for what a pattern does.
#pragma once

#include <string>

#include "vida/cells.h"

namespace vida {

/// Empty unless the edges soon change the pattern's life. Then it says when, and what to type for a board that suits.
std::string cramped_pattern_note(const std::string& name, const Cells& cells, const Scenario& scenario);

/// What to type for a board with that much room on every side of a pattern, or for one without edges.
std::string roomier_board_offer(Shape pattern, std::int64_t room, Shape board);

}  // namespace vida
