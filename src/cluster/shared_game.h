// A game whose board is shared out among a team, a slab to each process. For a team of one it is an ordinary game.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cluster/team.h"
#include "vida/game.h"
#include "vida/setup.h"

namespace vida {

// Each function is collective, and throws the same Error in every process.

/// The leader's seed, if one is drawn. It refuses a file that is not the same on every machine.
Setup read_setup(SetupRequest request, const Team& team);

void check_playable(const Scenario& scenario, const GameOptions& options, const Team& team);

/// Of a saved game, each process unpacks only the chunks of its own slab.
Game start_game(const Setup& setup, const GameOptions& options, const Team& team);

std::optional<Box> whole_bounds(const Game& game, const Team& team);

/// Each process compresses its own rows, and the leader writes the bytes that one process would.
void save_game(const Game& game, const std::string& path, int threads, const Team& team);

/// The leader calls `read` with views of the whole of both boards, for that thread only. It never holds them: the
/// others send the rows that it asks for, a megabyte at a time. `before` may be null, and then so is its view.
void read_whole_board(const Game& game, const Game* before, const Team& team,
                      const std::function<void(const BoardView& board, const BoardView* before)>& read);

}  // namespace vida
