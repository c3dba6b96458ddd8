// Lets the leader read a board whose slabs are spread over the team, without ever holding it.
#pragma once

#include <functional>

#include "cluster/team.h"
#include "vida/game.h"

namespace vida {

/// Collective. The leader calls `read` with a view of the whole board, for that thread only, while the others send it
/// the rows it asks for, in blocks of bounded size. Errors are shared as by Team::lead. If a signal reaches the
/// leader meanwhile, an exception leaves `read` and the result is false.
bool read_whole_board(const Game& game, const Team& team, const std::function<void(const BoardView&)>& read);

}  // namespace vida
