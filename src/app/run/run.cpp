#include "app/run/run.h"

#include "app/console.h"
#include "app/failure.h"
#include "app/run/run_files.h"
#include "app/run/summary.h"
#include "app/signals.h"
#include "cluster/shared_game.h"
#include "model/seed.h"
#include "text/translate.h"

namespace vida {
namespace {

void announce_run(const Setup& setup, const RunPlan& plan, const Options& options) {
  if (!options.quiet) {
    for (const std::string& note : setup.notes) tell(note);
  }
  // Even a quiet run must give its seed somewhere, or the game could never be played again.
  if (setup.seed_drawn && depends_on_seed(setup.scenario) && !(options.quiet && options.json)) {
    tell(tr("the seed was drawn: --seed {} plays this game again", setup.scenario.seed));
  }
  for (const auto* warnings : {&setup.warnings, &plan.warnings}) {
    for (const std::string& warning : *warnings) warn(warning);
  }
}

void warn_of_empty_board(const Setup& setup) {
  warn(setup.saved ? tr("the saved game has no live cell")
                   : tr("the board starts with no live cell: give it a pattern, or random cells with --density 0.25"));
}

void print_summary(const std::string& summary, bool on_standard_output, const RunResult& result) {
  if (!on_standard_output) return print_to_error(summary);
  try {
    print(summary);
  } catch (const Error&) {
    if (result.status == 0) throw;  // Otherwise it would hide the signal or the failure that came first.
  }
}

int run_setup(const Setup& setup, const Options& options) {
  const Team& team = options.team;
  RunPlan plan;
  team.together([&] { plan = plan_run(options, setup); });
  GameOptions game_options = options.game_options();
  game_options.remember_copies = shows_copies(plan, options, setup.scenario);
  check_playable(setup.scenario, game_options, team);  // Now, so that no note tells of a game that cannot start.
  bool files_take_standard_output = false;
  team.lead([&] {
    files_take_standard_output = check_run_files(plan, options, setup);
    announce_run(setup, plan, options);
  });

  Game game = start_game(setup, game_options, team);
  if (game.figures().alive == 0 && team.leads()) warn_of_empty_board(setup);
  const SignalGuard guard(SignalGuard::Repeat::ends_process);
  const RunResult result = play_turns(game, plan, options);
  if (result.reason == StopReason::failure) return result.status;

  const std::optional<GeneFigures> genes = options.json ? game.gene_figures() : std::nullopt;
  const std::optional<Box> bounds = options.json ? whole_bounds(game, team) : std::nullopt;
  team.lead([&] {
    if (!result.unwritten.empty())
      warn(tr("not written, because the run was interrupted: {}", file_list(result.unwritten)));
    if (options.json) return print_summary(summary_json(game, bounds, genes, result), true, result);
    if (options.quiet || result.signal == SIGPIPE) return;
    print_summary(summary_text(game, plan, options.until, result), !files_take_standard_output && result.signal == 0,
                  result);
  });
  return result.status;
}

/// The other ranks have nothing to do. They must outlive a signal, or the launcher would end the job before it is
/// saved.
int run_on_one_rank(const Setup& setup, Options options) {
  if (!options.team.leads()) {
    ignore_stop_signals();
    return 0;
  }
  tell(tr("a game without edges cannot be shared out, so rank 0 plays it alone; --size gives it edges"));
  options.team = Team();
  options.threads = options.picture.threads = options.threads_alone;
  try {
    return run_setup(setup, options);
  } catch (...) {
    return current_failure().report();
  }
}

}  // namespace

int run_command(const Options& options) {
  const Setup setup = read_setup(options.setup, options.team);
  if (options.team.size() > 1 && setup.scenario.edges == Edges::none) return run_on_one_rank(setup, options);
  return run_setup(setup, options);
}

}  // namespace vida
