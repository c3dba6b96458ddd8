// Where vida chose the board, its pictures show the cells rather than the empty room around them.
#pragma once

#include <cstdint>
#include <optional>

#include "cluster/team.h"
#include "render/board_part.h"
#include "vida/game.h"

namespace vida {

// Each function gives nothing where the whole board is to be shown. With a team they are collective.

/// The cells with a margin.
std::optional<BoardPart> frame_cells(const Game& game, const Team& team = Team());

/// The earlier frame for as long as it holds the cells, so that they are seen to move in it.
std::optional<BoardPart> reframe_cells(const Game& game, const std::optional<BoardPart>& earlier);

/// One frame for the cells of every turn up to the last, found by playing a copy of the game. It gives up if that would
/// take long, at a turn that depends only on the game.
std::optional<BoardPart> frame_path(const Game& game, std::uint64_t last_turn, const Team& team);

}  // namespace vida
