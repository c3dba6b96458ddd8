#include "app/run/summary.h"

#include "app/progress.h"
#include "model/seed.h"
#include "render/caption.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/printable.h"

namespace vida {
namespace {

std::string summary_of_game(const Scenario& scenario) {
  std::string line = tr("Board {}, rule {}", shape_text(scenario.shape), to_string(scenario.rule, scenario.shape));
  if (scenario.has_genes()) line += ", " + tr("inheritance {}", inheritance_name(scenario.inheritance));
  if (depends_on_seed(scenario)) line += ", " + tr("seed {}", scenario.seed);
  return line + ".\n";
}

std::string summary_of_figures(const Figures& figures) {
  std::string alive = tr_n("Turn {}: {} live cell.", "Turn {}: {} live cells.", figures.alive, grouped(figures.turn),
                           grouped(figures.alive)) +
                      '\n';
  if (figures.turn == 0) return alive;
  return alive + tr("Births: {} in that turn, {} on average.", grouped(figures.born), decimal(figures.mean_born(), 2)) +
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
  const std::uint64_t turns = figures.turn - plan.first_turn;
  return tr_n("No repeat was found within {} turn; --turns looks further.",
              "No repeat was found within {} turns; --turns looks further.", turns, grouped(turns)) +
         '\n';
}

std::string summary_of_speed(Shape shape, std::uint64_t turns, double seconds) {
  if (turns == 0 || seconds <= 0) return {};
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

std::string summary_text(const BoardView& game, const RunPlan& plan, Until until, const RunResult& result,
                         const std::vector<std::string>& written) {
  const Figures& figures = game.figures();
  return summary_of_game(game.scenario()) + summary_of_figures(figures) +
         summary_of_ending(figures, plan, until, result) +
         summary_of_speed(game.scenario().shape, figures.turn - plan.first_turn, result.seconds) +
         (written.empty() ? "" : tr("Wrote {}", file_list(written)) + '\n');
}

}  // namespace vida
