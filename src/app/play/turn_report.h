// The game in words.
#pragma once

#include "app/play/match.h"
#include "vida/game.h"

namespace vida {

/// The title of a preset, the board, the seed and the rule in words.
void say_rules(const Match& match);
/// What a story is about; nothing for another game.
void say_what_to_look_for(const Match& match);
/// The rules, with the set-up's notes and warnings, unless they have been said.
void introduce(Match& match);

/// The figures of the last turn and what the sites did in it; at turn 0, only the live cells.
void say_figures(const Game& game);

/// A cell's state, genes and site, what happened to it and what will. `before` is the game one turn earlier, or null.
void say_cell(const Game* before, const Game& game, Position at);

}  // namespace vida
