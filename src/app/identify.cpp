#include "app/identify.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "analysis/identify.h"
#include "app/console.h"
#include "app/json.h"
#include "app/options.h"
#include "app/run/progress.h"
#include "engine/access.h"
#include "model/geometry.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr std::array<std::string_view, 5> kFateKeys{"dies", "still", "oscillator", "spaceship", "unknown"};

/// "1 row down, 2 columns left".
std::string displacement_in_words(Position move) {
  std::string words;
  const auto add = [&](const std::string& part) { words += (words.empty() ? "" : ", ") + part; };
  if (move.row > 0) add(tr_n("{} row down", "{} rows down", move.row, move.row));
  if (move.row < 0) add(tr_n("{} row up", "{} rows up", -move.row, -move.row));
  if (move.column > 0) add(tr_n("{} column right", "{} columns right", move.column, move.column));
  if (move.column < 0) add(tr_n("{} column left", "{} columns left", -move.column, -move.column));
  if (move.plane > 0) add(tr_n("{} plane on", "{} planes on", move.plane, move.plane));
  if (move.plane < 0) add(tr_n("{} plane back", "{} planes back", -move.plane, -move.plane));
  return words;
}

std::string fate_in_words(const Identity& found, std::uint64_t first_turn, std::uint64_t turns) {
  const std::string period = grouped(found.period);
  switch (found.fate) {
    case Fate::dies:
      return found.turn == 0 ? tr("It has no live cells.")
                             : tr("It dies at turn {}.", grouped(first_turn + found.turn));
    case Fate::still: return tr("It is still.");
    case Fate::oscillator: return tr("It oscillates, with period {}.", period);
    case Fate::spaceship:
      return tr("It travels at {}, with period {}: {}.", speed_text(found), period,
                displacement_in_words(found.displacement));
    case Fate::unknown: break;
  }
  if (found.turn < turns) {
    return tr("No repeat was found, and at turn {} it is too large to follow.", grouped(first_turn + found.turn));
  }
  return tr_n("No repeat was found within {} turn; --turns looks further.",
              "No repeat was found within {} turns; --turns looks further.", turns, grouped(turns));
}

std::string identity_as_text(const Identity& found, const Game& game, const IdentifyOptions& search) {
  const Scenario& scenario = game.scenario();
  const std::uint64_t first_turn = game.figures().turn;
  const std::string rule = to_string(scenario.rule, scenario.shape);
  std::string text = fate_in_words(found, first_turn, search.turns) + '\n';
  if (found.fate != Fate::dies) {
    const std::string alive = tr_n("{} live cell", "{} live cells", found.alive, grouped(found.alive));
    const std::string turn = grouped(first_turn + found.turn);
    const bool settles = found.period > 0 && found.turn > 0;
    text += settles ? tr("That begins at turn {}, with {}.", turn, alive) : tr("Turn {}: {}.", turn, alive);
    text += '\n';
  }
  if (!search.wraps) return text + tr("Rule {}, in a space without edges.", rule) + '\n';
  text += tr("Rule {}, on a board of {} that wraps.", rule, shape_text(scenario.shape)) + '\n';
  if (const auto lap = found.fate == Fate::spaceship ? turns_for_a_lap(found, scenario.shape) : std::nullopt) {
    text += tr("It is back in its place every {} turns.", grouped(*lap)) + '\n';
  }
  return text;
}

std::string identity_as_json(const Identity& found, const Game& game, bool wraps) {
  const Scenario& scenario = game.scenario();
  const Position move = found.displacement;
  const bool repeats = found.period > 0;
  const bool travels = found.fate == Fate::spaceship;
  const auto lap = travels && wraps ? turns_for_a_lap(found, scenario.shape) : std::nullopt;
  return json_line({{"kind", kFateKeys[static_cast<std::size_t>(found.fate)]},
                    {"period", repeats ? Json(found.period) : Json()},
                    {"displacement", repeats ? Json{move.row, move.column, move.plane} : Json()},
                    {"speed", travels ? Json(speed_text(found)) : Json()},
                    {"lap", lap ? Json(*lap) : Json()},
                    {"turn", game.figures().turn + found.turn},
                    {"alive", found.alive},
                    {"rule", to_string(scenario.rule, scenario.shape)},
                    {"wraps", wraps},
                    {"size", wraps ? json_of(scenario.shape) : Json()},
                    {"seed", depends_on_seed(scenario) ? Json(scenario.seed) : Json()},
                    {"version", version()}});
}

/// On a board that the file states but that does not wrap here, a pattern across the edge falls apart.
void warn_of_cut_pattern(const Setup& setup, const Game& game) {
  const std::optional<Box> bounds = setup.torus_wanted || setup.ample_room ? std::nullopt : game.bounds();
  if (!bounds) return;
  const Shape shape = setup.scenario.shape;
  const Position span = bounds->last() - bounds->corner;
  const auto crosses = [](std::int64_t length, std::int64_t side) { return side > 1 && length == side - 1; };
  if (crosses(span.row, shape.rows) || crosses(span.column, shape.columns) || crosses(span.plane, shape.planes)) {
    warn(
        tr("the pattern touches opposite edges of its file's board, which does not wrap here; if it lies across them, "
           "add --size {}",
           shape_text(shape)));
  }
}

Identity identify_with_progress(const Game& game, IdentifyOptions search, bool wanted) {
  const std::uint64_t first_turn = game.figures().turn;
  ProgressBar bar(wanted, first_turn, first_turn + search.turns);
  const auto start = std::chrono::steady_clock::now();
  search.on_turn = [&](std::uint64_t turn) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    bar.update(first_turn + std::min(turn, search.turns), elapsed.count());  // The search looks a little further.
  };
  return identify(game, search);
}

}  // namespace

int identify_command(const Options& options) {
  if (!options.names_a_game()) throw InputError(tr("identify needs a pattern, as in: vida identify glider"));
  const Setup setup = read_setup(options.setup);
  for (const std::string& warning : setup.warnings) warn(warning);
  if (setup.seed_drawn &&
      (setup.scenario.start.density || setup.scenario.start.count || setup.scenario.sites != Sites{})) {
    tell(tr("the seed is {}", setup.scenario.seed));
  }
  const Game game = start_game(setup, {options.threads});
  warn_of_cut_pattern(setup, game);
  const IdentifyOptions search{options.turns.value_or(kIdentifyTurns), setup.torus_wanted, options.threads};
  const Identity found = identify_with_progress(game, search, !options.quiet);
  print(options.json ? identity_as_json(found, game, search.wraps) : identity_as_text(found, game, search));
  return 0;
}

}  // namespace vida
