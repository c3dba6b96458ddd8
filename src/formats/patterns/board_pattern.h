// A game's board as the start of another.
#pragma once

#include "vida/game.h"

namespace vida {

/// The game's scenario, with its live and fading cells, genes included, in place of those that it began with. The
/// pattern keeps the game or its tree, and so takes no memory of its own.
Scenario scenario_from_board(Game game);

}  // namespace vida
