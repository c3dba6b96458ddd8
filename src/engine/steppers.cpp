#include "engine/steppers.h"

#include "engine/auto.h"
#include "engine/dense/dense_stepper.h"
#include "engine/dense/random_cells.h"
#include "engine/open/open_stepper.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/tree.h"

namespace vida {
namespace {

/// Below this no game is refused, which spares tiny ones the cost of asking the system.
constexpr double kSurelyFits = 1 << 20;

bool may_use_hashlife(const Scenario& scenario, const GameOptions& options) {
  return options.stepper != Stepping::dense && suits_hashlife(scenario);
}

double memory_without_edges(const Scenario& scenario, const GameOptions& options) {
  const Start& start = scenario.start;
  const double bytes =
      OpenStepper::bytes_needed(scenario, options, random_box(scenario).shape, expected_random_cells(scenario));
  // A tree may hold far more cells than its file does. They need at least the parts that they would fill.
  const auto* tree = dynamic_cast<const Tree*>(start.pattern.get());
  if (tree == nullptr || may_use_hashlife(scenario, options)) return bytes;
  const double filled =
      static_cast<double>(tree->alive()) / static_cast<double>(OpenStepper::part_shape(scenario).cells());
  return bytes + OpenStepper::bytes_needed(scenario, options, tree->extent(), filled);
}

}  // namespace

double memory_needed(const Scenario& scenario, const GameOptions& options) {
  if (scenario.edges == Edges::none) return memory_without_edges(scenario, options);
  return DenseStepper::bytes_needed(scenario, options, slab_of(scenario.shape, 0, 1), false);
}

void check_playable(const Scenario& scenario, const GameOptions& options) {
  check_playable(scenario, options, nullptr);
}

void check_playable(const Scenario& scenario, const GameOptions& options, Peers* peers) {
  if (options.stepper == Stepping::hashlife && !suits_hashlife(scenario)) {
    throw InputError(tr("HashLife plays only games of two states without edges, genes, sites or inert cells"));
  }
  if (peers != nullptr) {
    if (scenario.edges == Edges::none) throw InputError(tr("processes cannot share a game without edges"));
    return DenseStepper::check_sharing(scenario, options, *peers);
  }
  const double needed = memory_needed(scenario, options);
  if (needed < kSurelyFits) return;
  const auto usable = static_cast<double>(usable_memory());
  if (needed <= usable) return;
  if (scenario.edges == Edges::none) {
    throw InputError(
        tr("the starting cells need {} of memory, and {} is available", byte_size(needed), byte_size(usable)));
  }
  throw InputError(tr("a {} board needs {} of memory, and {} is available: choose a smaller size",
                      shape_text(scenario.shape), byte_size(needed), byte_size(usable)));
}

std::unique_ptr<Stepper> make_stepper(Scenario scenario, GameOptions options, Peers* peers) {
  if (may_use_hashlife(scenario, options)) {
    if (options.stepper == Stepping::hashlife) return make_hashlife(std::move(scenario), options);
    return make_automatic(std::move(scenario), options);
  }
  if (scenario.edges == Edges::none) return OpenStepper::make(std::move(scenario), options);
  return std::make_unique<DenseStepper>(std::move(scenario), options, peers);
}

}  // namespace vida
