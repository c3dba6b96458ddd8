#include "app/identify.h"

#include <algorithm>

#include "app/console.h"
#include "app/json.h"
#include "app/objects/examined_game.h"
#include "app/options.h"
#include "app/progress.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/identify.h"
#include "vida/version.h"

namespace vida {
namespace {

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

std::optional<std::uint64_t> lap_of(const Identity& found, const Scenario& scenario) {
  const bool laps = found.kind == Kind::spaceship && scenario.edges == Edges::wrap;
  return laps ? turns_for_a_lap(found, scenario.shape) : std::nullopt;
}

std::string fate_in_words(const Fate& fate, std::uint64_t first_turn) {
  if (fate.kind == Fate::Kind::settles) {
    const std::string cells = tr_n("{} cell", "{} cells", fate.alive, grouped(fate.alive));
    return tr("It settles at turn {}, with {}.", grouped(first_turn + fate.turn), cells) + ' ' +
           tr("vida census lists its objects.");
  }
  const std::string period = grouped(fate.period);
  if (fate.kind == Fate::Kind::gun) return tr("It is a gun, with period {}.", period);
  const std::string speed = speed_text(fate.displacement, fate.period);
  const std::string move = displacement_in_words(fate.displacement);
  const std::string text = fate.kind == Fate::Kind::rake
                               ? tr("It is a rake that travels at {}, with period {}: {}.", speed, period, move)
                               : tr("It is a puffer that travels at {}, with period {}: {}.", speed, period, move);
  return fate.name.empty() ? text : text + '\n' + tr("Its name is {}.", fate.name);
}

std::string identity_in_words(const Identity& found, std::uint64_t first_turn, std::uint64_t turns) {
  const std::string period = grouped(found.period);
  switch (found.kind) {
    case Kind::dies:
      return found.turn == 0 ? tr("It has no live cells.")
                             : tr("It dies at turn {}.", grouped(first_turn + found.turn));
    case Kind::still: return tr("It is still.");
    case Kind::oscillator: return tr("It oscillates, with period {}.", period);
    case Kind::spaceship:
      return tr("It travels at {}, with period {}: {}.", speed_text(found.displacement, found.period), period,
                displacement_in_words(found.displacement));
    case Kind::unknown: break;
  }
  if (found.fate) return fate_in_words(*found.fate, first_turn);
  if (found.turn < turns) {
    return tr("No repeat was found, and at turn {} it is too large to follow.", grouped(first_turn + found.turn));
  }
  return tr_n("No repeat was found within {} turn; --turns looks further.",
              "No repeat was found within {} turns; --turns looks further.", turns, grouped(turns));
}

std::string identity_as_text(const Identity& found, const Game& game, std::uint64_t turns) {
  const Scenario& scenario = game.scenario();
  const std::uint64_t first_turn = game.figures().turn;
  std::string text = identity_in_words(found, first_turn, turns) + '\n';
  if (found.kind != Kind::dies) {
    const std::string alive = tr_n("{} live cell", "{} live cells", found.alive, grouped(found.alive));
    const std::string turn = grouped(first_turn + found.turn);
    const bool settles = found.period > 0 && found.turn > 0;
    text += settles ? tr("That begins at turn {}, with {}.", turn, alive) : tr("Turn {}: {}.", turn, alive);
    text += '\n';
  }
  text += rule_and_edges_text(scenario) + '\n';
  if (const auto lap = lap_of(found, scenario))
    text += tr("It is back in its place every {} turns.", grouped(*lap)) + '\n';
  return text;
}

Json fate_as_json(const Fate& fate, std::uint64_t first_turn) {
  const std::string_view kind = to_string(fate.kind);
  if (fate.kind == Fate::Kind::settles)
    return {{"kind", kind}, {"turn", first_turn + fate.turn}, {"alive", fate.alive}};
  const Position move = fate.displacement;
  return {{"kind", kind},
          {"period", fate.period},
          {"displacement", {move.row, move.column, move.plane}},
          {"name", fate.name.empty() ? Json() : Json(fate.name)}};
}

std::string identity_as_json(const Identity& found, const Game& game) {
  const Scenario& scenario = game.scenario();
  const Position move = found.displacement;
  const bool repeats = found.period > 0;
  const bool travels = found.kind == Kind::spaceship;
  const auto lap = lap_of(found, scenario);
  return json_line({{"kind", to_string(found.kind)},
                    {"period", repeats ? Json(found.period) : Json()},
                    {"displacement", repeats ? Json{move.row, move.column, move.plane} : Json()},
                    {"speed", travels ? Json(speed_text(found.displacement, found.period)) : Json()},
                    {"lap", lap ? Json(*lap) : Json()},
                    {"turn", game.figures().turn + found.turn},
                    {"alive", found.alive},
                    {"fate", found.fate ? fate_as_json(*found.fate, game.figures().turn) : Json()},
                    {"rule", to_string(scenario.rule, scenario.shape)},
                    {"wraps", scenario.edges == Edges::wrap},
                    {"edges", edges_key(scenario.edges)},
                    {"size", scenario.edges == Edges::none ? Json() : json_of(scenario.shape)},
                    {"seed", depends_on_seed(scenario) ? Json(scenario.seed) : Json()},
                    {"version", version()}});
}

Identity identify_with_progress(const Game& game, std::uint64_t turns, bool wanted) {
  const std::uint64_t first_turn = game.figures().turn;
  ProgressBar bar(wanted, first_turn, first_turn + turns);
  return identify(game, {turns, [&](std::uint64_t played) {
                           bar.update(first_turn + std::min(played, turns));  // The search looks a little further.
                           return false;
                         }});
}

}  // namespace

int identify_command(const Options& options) {
  if (!options.names_a_game()) throw InputError(tr("identify needs a pattern, as in: vida identify glider"));
  const Game game = start_examined_game(options);
  const std::uint64_t turns = options.turns.value_or(IdentifyOptions{}.turns);
  const Identity found = identify_with_progress(game, turns, !options.quiet);
  print(options.json ? identity_as_json(found, game) : identity_as_text(found, game, turns));
  return 0;
}

}  // namespace vida
