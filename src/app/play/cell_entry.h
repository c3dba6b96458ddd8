// The last part of a set-up by questions: the starting cells.
#pragma once

#include <string>

#include "app/play/dialogue.h"
#include "vida/game.h"

namespace vida {

/// The scenario with the player's entries, which may change its board. Throws GoBack only when there is no entry to
/// take back. `answers_at_stake` is as in a Question.
Scenario ask_starting_cells(Dialogue& dialogue, const Scenario& scenario, const GameOptions& options,
                            bool answers_at_stake);

/// The built-in patterns' names in the player's language, between commas.
std::string builtin_patterns_text();

}  // namespace vida
