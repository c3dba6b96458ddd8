#include "engine/dense/start.h"

#include "engine/dense/random_cells.h"
#include "model/geometry.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// Puts cells of one row on the board, if this process holds that row.
void place_run(Engine& engine, Position first, std::int64_t length, State state, int age, std::optional<Genes> genes) {
  Storage& storage = engine.storage();
  const Layout& layout = storage.layout;
  if (!layout.slab.contains(layer_of(layout.shape, first.plane, first.row))) return;
  const Position own = first - layout.origin;
  storage.set_states(own, length, state, age);
  if (state != State::alive || !storage.genes[0]) return;
  for (Position step; step.column < length; ++step.column) {
    storage.set_genes(own + step, genes ? *genes : founder_genes(engine.scenario().seed, first + step));
  }
}

void place_pattern(Engine& engine) {
  const Scenario& scenario = engine.scenario();
  const Start& start = scenario.start;
  const Shape extent = start.pattern->extent();
  const Position corner = start.at.value_or(centred_corner(scenario.shape, extent));
  start.pattern->for_each_run([&](const Pattern::Run& run) {
    if (run.length <= 0) return;
    if (!extent.contains(run.at) || run.length > extent.columns - run.at.column) {
      throw InputError(tr("the pattern has cells outside its own size; did its file change while it was being read?"));
    }
    if (run.age > scenario.rule.states - 2) {
      throw InputError(tr("the pattern has fading cells that need a rule of at least {} states, and this one has {}",
                          run.age + 2, scenario.rule.states));
    }
    place_run(engine, corner + run.at, run.length, run.age == 0 ? State::alive : State::fading, run.age,
              run.genes ? run.genes : start.genes);
  });
}

}  // namespace

void place_live_cells(Engine& engine) {
  const Start& start = engine.scenario().start;
  if (start.density || start.count) place_random_cells(engine);
  if (start.pattern) place_pattern(engine);
  for (const LiveCell& cell : start.cells) place_run(engine, cell.at, 1, State::alive, 0, cell.genes);
}

void place_inert_cells(Engine& engine) {
  for (const Position at : engine.scenario().start.inert) place_run(engine, at, 1, State::inert, 0, std::nullopt);
}

}  // namespace vida
