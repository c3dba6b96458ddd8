#include "app/run/run_files.h"

#include <filesystem>

#include "app/console.h"
#include "formats/io/source.h"
#include "formats/saved/saved_game.h"
#include "formats/studies/genotypes_file.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// A job that is started again with its first command would otherwise lose its progress without a word.
void warn_of_later_checkpoint(const std::string& path, std::uint64_t first_turn) {
  if (!file_exists(path)) return;
  try {
    const SavedGame earlier(Source::open(path));
    if (earlier.figures().turn <= first_turn) return;
    warn(tr("{0} holds a game at turn {1}, which this run will replace; \"vida run {0}\" would go on with it", path,
            grouped(earlier.figures().turn)));
  } catch (const Error&) {
    return;  // No game is lost with a file that holds none.
  }
}

}  // namespace

bool check_run_files(const RunPlan& plan, const Options& options, const Setup& setup) {
  const std::string& file = options.setup.file;
  std::vector<PlannedOutput> outputs;
  std::vector<std::string> histories;  // Each shows the turns of this run alone.
  for (const BoardOutput& board : plan.boards) {
    // Naming FILE in --out asks for it to be replaced, and a saved game is there to be saved again.
    const bool meant = !board.name.is_series() || (setup.saved && board.format == BoardFormat::saved_game);
    outputs.push_back({"--out", board.name, false, meant ? file : "", board.turns});
    if (board.kind == BoardOutput::Kind::animation) histories.push_back(board.name.shown());
  }
  if (plan.stats) outputs.push_back({"--stats", *plan.stats, true});
  for (const OutputName& name : plan.genotypes) {
    const bool is_chart = !check_genotypes_file(name.shown(), setup.scenario);
    outputs.push_back({"--genotypes", name, !is_chart});
    if (is_chart) histories.push_back(name.shown());
  }
  if (plan.plot) {
    outputs.push_back({"--plot", *plan.plot});
    histories.push_back(plan.plot->shown());
  }
  if (plan.checkpoint) outputs.push_back({"--checkpoint", *plan.checkpoint, false, setup.saved ? file : ""});

  const bool take_standard_output =
      check_destinations(outputs, {file, setup.saved ? "" : setup.scenario.start.pattern_name}, options.json);
  for (const std::string& path : histories) {
    if (plan.turns.first == 0 || !file_exists(path)) continue;
    warn(tr("{} will be replaced by one that starts at turn {}: give it another name to keep the earlier turns", path,
            grouped(plan.turns.first)));
  }
  if (plan.checkpoint) warn_of_later_checkpoint(plan.checkpoint->shown(), plan.turns.first);
  return take_standard_output;
}

}  // namespace vida
