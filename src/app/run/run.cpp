#include "app/run/run.h"

#include "app/console.h"
#include "app/run/run_files.h"
#include "app/run/summary.h"
#include "app/signals.h"
#include "engine/access.h"
#include "formats/saved/saved_game.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "vida/error.h"

namespace vida {
namespace {

Setup read_run_setup(const Options& options, const Team& team) {
  SetupRequest request = options.setup;
  request.draw_seed = [seed = team.share(random_seed())] { return seed; };
  Setup setup;
  team.together([&] { setup = read_setup(request); });

  const Shape shape = setup.scenario.shape;
  const std::string own = fmt::format("{} {} {} {}", shape_text(shape), to_string(setup.scenario.rule, shape),
                                      setup.scenario.seed, setup.saved ? setup.saved->figures().turn : 0);
  const std::string leaders = team.share(own);
  team.together([&] {
    if (own != leaders) throw InputError(tr("{} is not the file that rank 0 read: use a shared folder", request.file));
  });
  return setup;
}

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

}  // namespace

int run_command(const Options& options) {
  const Team& team = options.team;
  const Setup setup = read_run_setup(options, team);
  RunPlan plan;
  team.together([&] { plan = plan_run(options, setup); });
  const GameOptions game_options{options.threads, shows_copies(plan, options, setup.scenario)};
  check_playable(setup.scenario, game_options,
                 team.peers());  // Now, so that no note is printed about a game that cannot start.
  bool files_take_standard_output = false;
  team.lead([&] {
    files_take_standard_output = check_run_files(plan, options, setup);
    announce_run(setup, plan, options);
  });

  Game game = setup.saved ? setup.saved->load(game_options, team.peers())
                          : shared_game(setup.scenario, game_options, team.peers());
  if (game.figures().alive == 0 && team.leads()) warn_of_empty_board(setup);
  RunOutputs outputs(plan, options, game, team);
  const RunResult result = play_turns(game, setup, plan, options, outputs, team);

  const std::optional<GeneFigures> genes = options.json ? game.gene_figures() : std::nullopt;
  team.lead([&] {
    if (const std::vector<std::string> unwritten = outputs.unwritten(); !unwritten.empty()) {
      warn(tr("not written, because the run was interrupted: {}", file_list(unwritten)));
    }
    if (options.json) return print(summary_json(game, genes, result));
    if (options.quiet || result.signal == SIGPIPE) return;
    const std::string summary = summary_text(game, plan, options.until, result, outputs.written());
    // After a hang-up, or a Ctrl-C that ended a pipe's reader too, failing to print must not hide the signal.
    if (files_take_standard_output || result.signal != 0) return print_to_error(summary);
    print(summary);
  });
  return result.signal == 0 ? 0 : signal_status(result.signal);
}

}  // namespace vida
