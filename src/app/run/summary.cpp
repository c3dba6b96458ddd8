#include "app/run/summary.h"

#include "app/progress.h"
#include "formats/stats_csv.h"
#include "model/seed.h"
#include "render/caption.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

std::string summary_of_board(const Scenario& scenario) {
  const std::string rule = to_string(scenario.rule, scenario.shape);
  if (scenario.edges == Edges::none) return tr("Board without edges, rule {}", rule);
  const std::string size = shape_text(scenario.shape);
  return scenario.edges == Edges::walls ? tr("Board {} with walls, rule {}", size, rule)
                                        : tr("Board {}, rule {}", size, rule);
}

std::string summary_of_game(const Scenario& scenario) {
  std::string line = summary_of_board(scenario);
  if (scenario.has_genes()) line += ", " + tr("inheritance {}", inheritance_name(scenario.inheritance));
  if (depends_on_seed(scenario)) line += ", " + tr("seed {}", scenario.seed);
  return line + ".\n";
}

/// As grouped, for a number of any size.
std::string grouped_digits(std::string digits) {
  const char mark = grouped(1000)[1];
  for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, 1, mark);
  return digits;
}

std::string summary_of_figures(const BoardView& game) {
  const Figures& figures = game.figures();
  std::string text = tr_n("Turn {}: {} live cell.", "Turn {}: {} live cells.", figures.alive, grouped(figures.turn),
                          grouped_digits(game.exact_alive())) +
                     '\n';
  if (figures.turn == 0) return text;
  if (!is_exact(figures.born) || !is_exact(figures.died)) return text;
  if (!is_exact(figures.total_born) || !is_exact(figures.total_died)) {
    return text + tr("Births: {} in that turn. Deaths: {}.", grouped(figures.born), grouped(figures.died)) + '\n';
  }
  return text + tr("Births: {} in that turn, {} on average.", grouped(figures.born), decimal(figures.mean_born(), 2)) +
         '\n' + tr("Deaths: {} in that turn, {} on average.", grouped(figures.died), decimal(figures.mean_died(), 2)) +
         '\n';
}

std::string summary_of_ending(const Figures& figures, const RunPlan& plan, Until until, const RunResult& result) {
  if (result.reason == StopReason::signal) return tr("The run was interrupted.") + '\n';
  if (result.reason == StopReason::cycle) {
    return tr("The board repeats, with period {}.", grouped(result.period)) + '\n';
  }
  if (figures.frozen()) return tr("The game is frozen.") + '\n';
  if (until == Until::frozen) return tr("The game has not frozen yet; --turns plays longer.") + '\n';
  if (until != Until::cycle) return {};
  if (result.suspected_period != 0) {
    return tr("The board seems to repeat, with period {0}; {0} more turns are enough to confirm it.",
              grouped(result.suspected_period)) +
           '\n';
  }
  const std::uint64_t turns = figures.turn - plan.turns.first;
  return tr_n("No repeat was found within {} turn; --turns looks further.",
              "No repeat was found within {} turns; --turns looks further.", turns, grouped(turns)) +
         '\n';
}

std::string summary_of_speed(const Game& game, std::uint64_t turns, double seconds) {
  if (turns == 0 || seconds <= 0) return {};
  if (game.scenario().edges == Edges::none) {  // There is no number of cells that were updated.
    const std::string how = game.stepping() == Stepping::hashlife ? "HashLife" : instruction_set();
    return tr_n("Played {} turn in {}, with {}.", "Played {} turns in {}, with {}.", turns, grouped(turns),
                duration_text(seconds), how) +
           '\n';
  }
  const Shape shape = game.scenario().shape;
  const double rate = static_cast<double>(shape.cells()) * static_cast<double>(turns) / seconds;
  return tr_n("Played {} turn in {}: {} cell updates a second, with {}.",
              "Played {} turns in {}: {} cell updates a second, with {}.", turns, grouped(turns),
              duration_text(seconds), rate_text(rate), instruction_set()) +
         '\n';
}

}  // namespace

std::string file_list(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + printable(name);
  return list;
}

std::string summary_text(const Game& game, const RunPlan& plan, Until until, const RunResult& result) {
  const Figures& figures = game.figures();
  return summary_of_game(game.scenario()) + summary_of_figures(game) + summary_of_ending(figures, plan, until, result) +
         summary_of_speed(game, figures.turn - plan.turns.first, result.seconds) +
         (result.written.empty() ? "" : tr("Wrote {}", file_list(result.written)) + '\n');
}

}  // namespace vida
