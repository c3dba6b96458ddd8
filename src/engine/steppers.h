// Which stepper plays a game.
#pragma once

#include <memory>

#include "engine/access.h"
#include "engine/stepper.h"

namespace vida {

/// An empty board, for a scenario that is valid and has passed check_playable.
std::unique_ptr<Stepper> make_stepper(Scenario scenario, GameOptions options, Peers* peers);

/// The stepper behind a game, for the engine's own files and tests.
struct GameAccess {
  static Game game_of(std::unique_ptr<Stepper> stepper) { return Game(std::move(stepper)); }
  static Stepper& stepper_of(Game& game) { return *game.stepper_; }
  static const Stepper& stepper_of(const Game& game) { return *game.stepper_; }
};

}  // namespace vida
