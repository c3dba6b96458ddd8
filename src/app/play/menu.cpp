#include "app/play/menu.h"

#include <algorithm>
#include <filesystem>

#include "app/picture_flags.h"
#include "app/play/answers.h"
#include "app/play/cell_entry.h"
#include "app/play/manual_setup.h"
#include "app/play/page.h"
#include "app/play/turn_limit.h"
#include "app/watch/watch.h"
#include "formats/patterns/builtin_patterns.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/presets.h"

namespace vida {
namespace {

/// What follows the presets in the menu.
constexpr std::array kMenuWords{Word::conway, Word::manual, Word::file, Word::language, Word::stories, Word::watch};

/// These come before a file of the same name.
constexpr std::array kFirstMenuWords{Word::conway,   Word::manual,  Word::file,   Word::load,
                                     Word::language, Word::spanish, Word::english};

struct BackToGame {};

/// The stories, or else the other presets.
std::vector<Preset> presets_of_kind(bool stories) {
  std::vector<Preset> chosen = presets();
  std::erase_if(chosen, [stories](const Preset& preset) { return preset.is_story() != stories; });
  return chosen;
}

std::vector<TableRow> numbered_rows(const std::vector<Preset>& listed) {
  std::vector<TableRow> rows;
  rows.reserve(listed.size());
  for (const Preset& preset : listed) {
    rows.push_back({std::to_string(rows.size() + 1), preset.title + ": " + preset.summary});
  }
  return rows;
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
        flags_give(request, "start.pattern") || flags_give(request, "start.place")) {
      return read(request.file, request.preset);
    }
    if (sized) return ask_manual_setup(dialogue_, options_);
    return std::nullopt;
  }

  Match read(const std::string& file, const std::string& preset) const {
    SetupRequest request = options_.setup;
    request.file = file;
    request.preset = preset;
    Match match{read_setup(request), options_.turns, false, preset};
    if (file == "-") dialogue_.listen_to_terminal();
    check_playable(match.setup.scenario, shown_game_options(options_));
    check_picture_flags(match.setup.scenario, options_.picture);
    return match;
  }

  void show() const {
    say_heading(tr("vida: the Game of Life, in 2D and 3D, with genes and sites"));
    std::vector<TableRow> rows = numbered_rows(presets_of_kind(false));
    const auto add = [&](std::string text) { rows.push_back({std::to_string(rows.size() + 1), std::move(text)}); };
    add(tr("Classic Conway: a flat board and the original rule"));
    add(tr("Manual: choose the board, the rule, the genes, the sites and the cells"));
    add(tr("A file: a scenario, a pattern, a list of cells or a saved game"));
    add("Español / English");
    add(tr("Stories: short games that each show one idea"));
    add(tr("Watch: any of these games, live and full-screen"));
    if (game_waits_) rows.push_back({tr("back"), tr("Go on with the game in play")});
    rows.push_back({"q", tr("Quit")});
    say_table(rows);
    say_emphasised(tr("New to vida? Start with 8, the stories."));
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
    if (!to_integer(choice)) return from_name(choice, answer);
    const auto last = static_cast<std::int64_t>(of_presets ? presets_.size() : choices());
    const auto index = static_cast<std::size_t>(whole_answer(choice, 1, last) - 1);
    return index < presets_.size() ? read("", presets_[index].name) : from_word(kMenuWords[index - presets_.size()]);
  }

  /// A file keeps a name that a story or a newer entry of the menu has too.
  std::optional<Match> from_name(std::string_view choice, std::string_view answer) {
    const std::optional<Preset> preset = find_preset(choice);
    if (preset && !preset->is_story()) return read("", preset->name);
    const Word word = word_of(choice);
    if (std::find(kFirstMenuWords.begin(), kFirstMenuWords.end(), word) != kFirstMenuWords.end())
      return from_word(word);
    const std::string path = path_answer(answer);
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored) || builtin_pattern(path)) return read(path, "");
    if (preset) return read("", preset->name);
    const WordAndRest typed = leading_word(answer);
    if (typed.word == Word::stories) return ask_story(typed.rest);
    if (typed.word == Word::watch) return watch(typed.rest);
    throw InputError(tr("\"{}\" is not in the menu: type one of its numbers", excerpt(answer)));
  }

  std::optional<Match> from_word(Word word) {
    if (word == Word::language) word = language() == Language::english ? Word::spanish : Word::english;
    switch (word) {
      case Word::conway: return ask_conway_setup(dialogue_, options_);
      case Word::manual: return ask_manual_setup(dialogue_, options_);
      case Word::file:
      case Word::load: return ask_file();
      case Word::stories: return ask_story({});
      case Word::watch: return watch({});
      default: set_language(word == Word::spanish ? Language::spanish : Language::english); return std::nullopt;
    }
  }

  Match ask_story(std::string_view typed) {
    const std::vector<Preset> stories = presets_of_kind(true);
    Match match;
    const auto take = [&](std::string_view answer) {
      const std::optional<Preset> named = to_integer(answer) ? std::nullopt : find_preset(answer);
      match =
          read("", named ? named->name
                         : stories[static_cast<std::size_t>(whole_answer(answer, 1, std::ssize(stories)) - 1)].name);
    };
    if (!typed.empty()) {
      take(typed);
      return match;
    }
    say_heading(tr("Stories: short games that each show one idea"));
    say_table(numbered_rows(stories));
    dialogue_.ask({tr("Story (1 to {})", stories.size()), "1", tr("Type a number from the list, or a title.")}, take);
    return match;
  }

  /// The menu comes back afterwards.
  std::optional<Match> watch(std::string_view typed) {
    require_full_screen();
    std::optional<Match> match;
    const auto take = [&](std::string_view answer) { match = from_answer(answer); };
    if (typed.empty()) {
      dialogue_.ask({tr("Which of them to watch (1 to {})", choices() - 1), std::to_string(choices() - 1), ""}, take);
    } else {
      take(typed);
    }
    if (match) leave_if_ended(watch_setup(options_, match->setup, find_preset(match->preset)));
    return std::nullopt;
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
  std::vector<Preset> presets_ = presets_of_kind(false);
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
  options.setup = Options().setup;
  options.setup.prefer_genes = true;
  return options;
}

}  // namespace vida
