// vida census: plays until the board has settled, and lists its objects.
#include "vida/census.h"

#include "app/commands.h"
#include "app/console.h"
#include "app/objects/examined_game.h"
#include "app/objects/object_outputs.h"
#include "app/objects/object_table.h"
#include "app/progress.h"
#include "app/signals.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "vida/error.h"
#include "vida/version.h"

namespace vida {
namespace {

std::string census_headline(const Census& found, std::uint64_t first_turn, bool ran_out_of_turns) {
  const std::string turn = grouped(first_turn + found.turn);
  const std::string cells = tr_n("{} cell", "{} cells", found.alive, grouped(found.alive));
  if (found.settled_at && found.alive == 0) {
    return found.turn == 0 ? tr("It has no live cells.") : tr("It dies at turn {}.", turn);
  }
  if (found.settled_at) return tr("It settles at turn {}, with {}.", turn, cells);
  return ran_out_of_turns ? tr("It has not settled by turn {}, with {}; --turns waits longer.", turn, cells)
                          : tr("It has not settled by turn {}, with {}.", turn, cells);
}

std::string census_as_text(const Census& found, const Game& game, const std::string& headline) {
  std::string text = headline + '\n' + rule_and_edges_text(game.scenario()) + '\n';
  if (found.objects.empty()) return text;
  if (!found.settled_at) {
    text += tr("These objects stand apart at that turn. Cells in none of them: {}.", grouped(found.other_cells)) + '\n';
  }
  return text + '\n' + objects_as_text(found.objects);
}

std::string census_as_json(const Census& found, const Game& game) {
  const Scenario& scenario = game.scenario();
  const std::uint64_t turn = game.figures().turn + found.turn;
  return json_line({{"settled_at", found.settled_at ? Json(turn) : Json()},
                    {"turn", turn},
                    {"alive", found.alive},
                    {"other_cells", found.other_cells},
                    {"objects", objects_as_json(found.objects, false)},
                    {"rule", to_string(scenario.rule, scenario.shape)},
                    {"edges", edges_key(scenario.edges)},
                    {"size", scenario.edges == Edges::none ? Json() : json_of(scenario.shape)},
                    {"seed", depends_on_seed(scenario) ? Json(scenario.seed) : Json()},
                    {"version", version()}});
}

Census census_with_progress(const Game& game, std::uint64_t turns, bool wanted) {
  const std::uint64_t first_turn = game.figures().turn;
  ProgressBar bar(wanted, first_turn, first_turn + turns);
  return census(game, {turns, [&](std::uint64_t played) {
                         bar.update(first_turn + played);
                         return pending_signal() != 0;
                       }});
}

}  // namespace

int census_command(const Options& options) {
  if (!options.names_a_game()) throw InputError(tr("census needs a pattern or a soup, as in: vida census acorn"));
  const Game game = start_examined_game(options);
  const ObjectOutputs outputs(options, game.scenario());
  const bool output_taken = outputs.check();

  const SignalGuard signals(SignalGuard::Repeat::ends_process);
  const std::uint64_t turns = options.turns.value_or(CensusOptions{}.turns);
  const Census found = census_with_progress(game, turns, !options.quiet);
  const std::string headline = census_headline(found, game.figures().turn, found.turn == turns);
  Attempts attempts;
  outputs.write(found.objects, false, headline, attempts);
  attempts.attempt("-", [&] {
    if (options.json) return print(census_as_json(found, game));
    if (!options.quiet) (output_taken ? print_to_error : print)(census_as_text(found, game, headline));
  });
  return pending_signal() != 0 && attempts.status() == 0 ? signal_status(pending_signal()) : attempts.status();
}

}  // namespace vida
