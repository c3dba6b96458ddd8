// All that a set-up needs of saved games, so that a build without zstd replaces one file.
#pragma once

#include "formats/io/source.h"
#include "vida/setup.h"

namespace vida {

/// Fills in the scenario, the saved game and its turn.
Setup open_saved_setup(const Source& source);

/// The game at its saved turn or, with `restart`, as restart_game gives it. `setup.saved` is not null.
Game start_saved_game(const Setup& setup, const GameOptions& options, bool restart);

}  // namespace vida
