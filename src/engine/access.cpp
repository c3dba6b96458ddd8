#include "engine/access.h"

#include "engine/steppers.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

std::unique_ptr<Stepper> checked_stepper(Scenario scenario, GameOptions options, Peers* peers) {
  validate(scenario);
  check_playable(scenario, options, peers);
  return make_stepper(std::move(scenario), options, peers);
}

}  // namespace

Game shared_game(Scenario scenario, GameOptions options, Peers* peers) {
  std::unique_ptr<Stepper> stepper = checked_stepper(std::move(scenario), options, peers);
  stepper->start();
  return GameAccess::game_of(std::move(stepper));
}

Game blank_game(Scenario scenario, GameOptions options, Peers* peers) {
  std::unique_ptr<Stepper> stepper = checked_stepper(std::move(scenario), options, peers);
  stepper->place_inert_cells();
  return GameAccess::game_of(std::move(stepper));
}

Peers* peers_of(const Game& game) { return GameAccess::stepper_of(game).peers(); }

Slab own_slab(const Game& game) { return slab_of(game.scenario().shape, peers_of(game)); }

void resume(Game& game, const Figures& figures) {
  Stepper& stepper = GameAccess::stepper_of(game);
  const std::uint64_t alive = stepper.count_alive();
  if (alive != figures.alive) {
    throw InputError(tr("the board has {} live cells, but its figures say {}", grouped(alive), grouped(figures.alive)));
  }
  stepper.set_figures(figures);
}

}  // namespace vida
