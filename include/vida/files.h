// Games to and from files. Each function throws InputError for a wrong file or name, and Error if the system fails.
#pragma once

#include <string>
#include <vector>

#include "vida/game.h"
#include "vida/scenario.h"

#pragma GCC visibility push(default)
namespace vida {

/// The scenario in a scenario file, a pattern, a cell list or a saved game, whatever its extension, or that of a
/// built-in pattern such as "glider". Each setting is `key=value` for any key of a scenario, such as "size=80x80" or
/// "genes.mutation=8". What is left out gets the defaults of `vida run`, so the seed is drawn.
Scenario load_scenario(const std::string& path, const std::vector<std::string>& settings = {});

/// The game in any such file: a saved game at its saved turn, any other at turn 0.
Game load_game(const std::string& path, GameOptions options = {});

/// Writes the game in the format that the extension names: .vida for the whole game, or any other that
/// `vida run --out` takes for one board. The file is replaced whole or not at all.
/// Returns a warning for each part of the game that the format cannot hold.
std::vector<std::string> save(const Game& game, const std::string& path);

/// Writes a scenario file that load_scenario reads back as the same game.
void save(const Scenario& scenario, const std::string& path);

}  // namespace vida
#pragma GCC visibility pop
