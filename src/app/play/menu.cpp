#include "app/play/menu.h"

#include <algorithm>
#include <filesystem>

#include "app/play/answers.h"
#include "app/play/cell_entry.h"
#include "app/play/manual_setup.h"
#include "app/play/page.h"
#include "app/play/turn_limit.h"
#include "engine/access.h"
#include "formats/patterns/builtin_patterns.h"
#include "formats/saved/saved_game.h"
#include "formats/scenario/scenario_file.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// What follows the presets in the menu.
constexpr std::array kMenuWords{Word::conway, Word::manual, Word::file, Word::language};

struct BackToGame {};

/// Whether the answer is what the preset's description starts with, in either language.
bool names_preset(std::string_view answer, const Preset& preset) {
  const auto descriptions = in_both_languages(preset.description);
  return std::any_of(descriptions.begin(), descriptions.end(),
                     [&](const std::string& text) { return text.starts_with(simplified(answer) + ':'); });
}

class Menu {
 public:
  Menu(Dialogue& dialogue, const Options& options, bool game_waits)
      : dialogue_(dialogue), options_(options), game_waits_(game_waits) {}

  /// Throws BackToGame if a game waits and the player goes back to it.
  Match choose() {
    if (auto match = unless_withdrawn([&] { return from_command_line(); })) return *match;
    while (true) {
      show();
      if (auto match = unless_withdrawn([&] { return from_menu(); })) return *match;
    }
  }

 private:
  std::optional<Match> unless_withdrawn(const std::function<std::optional<Match>()>& choice) {
    try {
      std::optional<Match> match = choice();
      if (match) settle_turn_limit(dialogue_, *match);
      return match;
    } catch (const GoBack&) {
      return std::nullopt;
    } catch (const GoToMenu&) {
      return std::nullopt;
    }
  }

  std::optional<Match> from_command_line() {
    const SetupRequest& request = options_.setup;
    const bool sized = flags_give(request, "size");
    if (!request.file.empty() || !request.preset.empty() || (sized && flags_give_cells(request)) ||
        flags_give(request, "start.pattern")) {
      return read(request.file, request.preset);
    }
    if (sized) return ask_manual_setup(dialogue_, options_);
    return std::nullopt;
  }

  Match read(const std::string& file, const std::string& preset) const {
    SetupRequest request = options_.setup;
    request.file = file;
    request.preset = preset;
    Match match{read_setup(request), options_.turns};
    if (file == "-") dialogue_.listen_to_terminal();
    check_playable(match.setup.scenario, play_game_options(options_));
    check_picture(match.setup.scenario, options_.picture);
    return match;
  }

  void show() const {
    say_heading(tr("vida: the Game of Life, in 2D and 3D, with genes and sites"));
    std::vector<TableRow> rows;
    const auto add = [&](std::string text) { rows.push_back({std::to_string(rows.size() + 1), std::move(text)}); };
    for (const Preset& preset : presets_) add(std::string(translated(preset.description)));
    add(tr("Classic Conway: a flat board and the original rule"));
    add(tr("Manual: choose the board, the rule, the genes, the sites and the cells"));
    add(tr("A file: a scenario, a pattern, a list of cells or a saved game"));
    add("Español / English");
    if (game_waits_) rows.push_back({tr("back"), tr("Go on with the game in play")});
    rows.push_back({"q", tr("Quit")});
    say_table(rows);
  }

  /// Empty if the choice only changed the language, or was withdrawn.
  std::optional<Match> from_menu() {
    std::optional<Match> match;
    const std::string help = tr("Type a number from the list, or the name of a file or of a built-in pattern.");
    try {
      dialogue_.ask({tr("Your choice (1 to {})", choices()), "1", help},
                    [&](std::string_view answer) { match = unless_withdrawn([&] { return from_answer(answer); }); });
    } catch (const GoBack&) {
      if (game_waits_) throw BackToGame{};
    }
    return match;
  }

  std::size_t choices() const { return presets_.size() + kMenuWords.size(); }

  std::optional<Match> from_answer(std::string_view answer) {
    const WordAndRest typed = leading_word(answer);
    const bool of_presets = typed.word == Word::preset && !typed.rest.empty();
    const std::string_view choice = of_presets ? typed.rest : answer;
    for (const Preset& preset : presets_) {
      if (names_preset(choice, preset)) return read("", preset.name);
    }
    if (!to_integer(choice)) return from_word(word_of(choice), answer);
    const auto last = static_cast<std::int64_t>(of_presets ? presets_.size() : choices());
    const auto index = static_cast<std::size_t>(whole_answer(choice, 1, last) - 1);
    return index < presets_.size() ? read("", presets_[index].name)
                                   : from_word(kMenuWords[index - presets_.size()], answer);
  }

  std::optional<Match> from_word(Word word, std::string_view answer) {
    if (word == Word::language) word = language() == Language::english ? Word::spanish : Word::english;
    switch (word) {
      case Word::conway: return ask_conway_setup(dialogue_, options_);
      case Word::manual: return ask_manual_setup(dialogue_, options_);
      case Word::file:
      case Word::load: return ask_file();
      case Word::spanish: set_language(Language::spanish); return std::nullopt;
      case Word::english: set_language(Language::english); return std::nullopt;
      default: break;
    }
    const std::string path = path_answer(answer);
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored) || builtin_pattern(path)) return read(path, "");
    throw InputError(tr("\"{}\" is not in the menu: type one of its numbers", excerpt(answer)));
  }

  Match ask_file() {
    const std::string help = tr("Any file that vida reads, or a built-in pattern: {}.", builtin_patterns_text());
    say(help);
    Match match;
    dialogue_.ask({tr("File"), "", help}, [&](std::string_view answer) {
      const std::string path = path_answer(answer);
      if (path.empty()) throw GoBack{};
      match = read(path, "");
    });
    return match;
  }

  Dialogue& dialogue_;
  const Options& options_;
  bool game_waits_;
  std::vector<Preset> presets_ = presets();
};

}  // namespace

Match choose_match(Dialogue& dialogue, const Options& options) { return Menu(dialogue, options, false).choose(); }

std::optional<Match> choose_other_match(Dialogue& dialogue, const Options& options) {
  try {
    return Menu(dialogue, without_game(options), true).choose();
  } catch (const BackToGame&) {
    return std::nullopt;
  }
}

Options without_game(Options options) {
  options.setup = {};
  options.setup.prefer_genes = true;
  return options;
}

}  // namespace vida
