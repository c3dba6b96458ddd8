// The game that identify and census look at.
#pragma once

#include <string>
#include <string_view>

#include "app/options.h"

namespace vida {

/// Reads the set-up, and gives its warnings. A board that a file only happens to state, as every .cells and RLE3 file
/// does, has no edges here.
Game start_examined_game(const Options& options);

/// "Rule B3/S23, in a space without edges."
std::string rule_and_edges_text(const Scenario& scenario);

/// As a scenario has it: "wrap", "walls" or "none".
std::string_view edges_key(Edges edges);

}  // namespace vida
