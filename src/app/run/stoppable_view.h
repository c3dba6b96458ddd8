// Lets a signal cut short the writing of a large board.
#pragma once

#include <functional>

#include "vida/game.h"

namespace vida {

/// Calls `read` with a view of the board. If a signal is pending when that is read, an exception leaves `read` and the
/// result is false.
bool read_until_signal(const BoardView& board, const std::function<void(const BoardView&)>& read);

}  // namespace vida
