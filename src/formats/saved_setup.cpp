#include "formats/saved_setup.h"

#include "formats/saved/saved_game.h"

namespace vida {

Setup open_saved_setup(const Source& source) {
  Setup setup;
  setup.saved = std::make_shared<const SavedGame>(source);
  setup.scenario = setup.saved->scenario();
  setup.turn = setup.saved->figures().turn;
  return setup;
}

Game start_saved_game(const Setup& setup, const GameOptions& options, bool restart) {
  if (!restart) return setup.saved->load(options);
  return setup.saved->holds_start() ? Game(setup.scenario, options) : setup.saved->load_as_turn_zero(options);
}

}  // namespace vida
