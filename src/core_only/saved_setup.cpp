// Saved games need zstd.
#include "formats/saved_setup.h"

#include "text/translate.h"

namespace vida {

Setup open_saved_setup(const Source& source) {
  throw InputError(
      tr("{} is a saved game, which only the program vida opens; it can write the board as a pattern", source.name()));
}

Game start_saved_game(const Setup& setup, const GameOptions& options, bool /*restart*/) {
  return Game(setup.scenario, options);
}

}  // namespace vida
