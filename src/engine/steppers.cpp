#include "engine/steppers.h"

#include "engine/dense/dense_stepper.h"
#include "text/translate.h"

namespace vida {

double memory_needed(const Scenario& scenario, const GameOptions& options) {
  return DenseStepper::bytes_needed(scenario, options, slab_of(scenario.shape, 0, 1), false);
}

void check_playable(const Scenario& scenario, const GameOptions& options) {
  check_playable(scenario, options, nullptr);
}

void check_playable(const Scenario& scenario, const GameOptions& options, Peers* peers) {
  if (scenario.edges == Edges::none) throw std::logic_error("no stepper");
  DenseStepper::check_room(scenario, options, peers);
}

std::unique_ptr<Stepper> make_stepper(Scenario scenario, GameOptions options, Peers* peers) {
  return std::make_unique<DenseStepper>(std::move(scenario), options, peers);
}

}  // namespace vida
