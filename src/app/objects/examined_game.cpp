#include "app/objects/examined_game.h"

#include "analysis/objects/survey.h"
#include "app/console.h"
#include "model/rule_suffixes.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/identify.h"

namespace vida {
namespace {

/// On a board that the file states but that does not wrap here, a pattern across the edge falls apart.
void warn_of_cut_pattern(const Game& game) {
  const Shape shape = game.scenario().shape;
  const Shape used = game.bounds().value_or(Box{}).shape;
  const auto crosses = [](std::int64_t length, std::int64_t side) { return side > 1 && length == side; };
  if (crosses(used.rows, shape.rows) || crosses(used.columns, shape.columns) || crosses(used.planes, shape.planes)) {
    warn(
        tr("the pattern touches opposite edges of its file's board, which does not wrap here; if it lies across them, "
           "add --size {}",
           shape_text(shape)));
  }
}

}  // namespace

Game start_examined_game(const Options& options) {
  Setup setup = read_setup(options.setup);
  Scenario& scenario = setup.scenario;
  for (const std::string& warning : setup.warnings) warn(warning);
  if (setup.seed_drawn && (scenario.start.density || scenario.start.count || scenario.sites != Sites{})) {
    tell(tr("the seed is {}", scenario.seed));
  }
  if (!setup.torus_wanted && is_born_from_nothing(scenario)) {
    throw InputError(tr("birth on 0 fills a space without edges at once; give it a board with --size"));
  }
  const bool opens = open_unwanted_edges(setup);
  if (!setup.saved) {
    scenario.inheritance = Inheritance::none;
    scenario.selection = 0;
  }
  Game game = start_game(setup, options.game_options());
  if (opens) warn_of_cut_pattern(game);
  return game;
}

std::string rule_and_edges_text(const Scenario& scenario) {
  const std::string rule = to_string(scenario.rule, scenario.shape);
  if (scenario.edges == Edges::none) return tr("Rule {}, in a space without edges.", rule);
  if (scenario.edges == Edges::walls)
    return tr("Rule {}, on a board of {} with walls.", rule, shape_text(scenario.shape));
  return tr("Rule {}, on a board of {} that wraps.", rule, shape_text(scenario.shape));
}

std::string_view edges_key(Edges edges) { return kEdgesNames[static_cast<std::size_t>(edges)]; }

}  // namespace vida
