#include "vida/files.h"

#include <filesystem>

#include "formats/board_file.h"
#include "formats/io/output_file.h"
#include "formats/saved/saved_game.h"
#include "formats/scenario/scenario_file.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/setup.h"

namespace vida {
namespace {

Setup setup_of_file(const std::string& path, const std::vector<std::string>& settings) {
  if (path.empty()) throw InputError(tr("\"{}\" is not a file's name", path));
  SetupRequest request;
  request.file = path;
  for (const std::string& setting : settings) request.settings.push_back({"set", setting});
  return read_setup(request);
}

}  // namespace

Scenario load_scenario(const std::string& path, const std::vector<std::string>& settings) {
  Setup setup = setup_of_file(path, settings);
  if (setup.saved && !setup.saved->holds_start()) {
    throw InputError(tr("{}: the game began with a pattern too large to keep; it can only go on", printable(path)));
  }
  return std::move(setup.scenario);
}

Game load_game(const std::string& path, GameOptions options) { return start_game(setup_of_file(path, {}), options); }

std::vector<std::string> save(const Game& game, const std::string& path) {
  const std::optional<std::string> warning = check_board_file(path, game.scenario());
  write_board_file(path, game);
  return warning ? std::vector{*warning} : std::vector<std::string>();
}

void write_scenario(const std::string& path, const Scenario& scenario, std::string_view comment) {
  std::string text;
  if (!trim_blanks(comment).empty()) {
    for (const std::string_view line : split_at(trim_blanks(comment), "\n"))
      text += fmt::format("# {}\n", printable(line));
  }
  text += scenario_text(scenario, std::filesystem::path(path).parent_path());
  write_file(path, text);
}

void save(const Scenario& scenario, const std::string& path) { write_scenario(path, scenario); }

}  // namespace vida
