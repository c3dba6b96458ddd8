#include "app/play/turn_loop.h"

#include <algorithm>
#include <filesystem>

#include "app/picture_flags.h"
#include "app/play/answers.h"
#include "app/play/menu.h"
#include "app/play/page.h"
#include "app/play/saving.h"
#include "app/play/turn_commands.h"
#include "app/play/turn_display.h"
#include "app/play/turn_limit.h"
#include "app/play/turn_report.h"
#include "app/watch/watch.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::uint64_t kUsualExtraTurns = 10;

/// The number in "3 turns" or "3 turnos más".
std::string bare_turns(std::string_view answer) { return without_words(answer, {Word::turn, Word::more}); }

Question more_turns_question(std::uint64_t usual) {
  return {tr("How many more turns (1 to {})", grouped(kMostTurnsAtOnce)), grouped(usual), ""};
}

std::uint64_t turns_answer(std::string_view answer) {
  return static_cast<std::uint64_t>(whole_answer(bare_turns(answer), 1, kMostTurnsAtOnce));
}

/// 1,000 is a thousand turns, not row 1 of a column 0.
bool is_position(std::string_view answer) {
  const auto numbers = to_integers(answer);
  const std::size_t zero = answer.find(",0");
  const bool grouped_digits =
      zero != std::string_view::npos && answer.find_first_of("0123456789", zero + 2) == zero + 2;
  return numbers && numbers->size() > 1 && !grouped_digits;
}

class TurnLoop {
 public:
  TurnLoop(Dialogue& dialogue, const Options& options, Match match, bool& lost_a_file)
      : dialogue_(dialogue),
        options_(options),
        match_(std::move(match)),
        history_(opened(match_.setup, start_game)),
        display_(options, game(), lost_a_file) {}

  void run() {
    open();
    while (true) {
      if (choices_due_) say_choices();
      const std::string answer = dialogue_.read("");
      try {
        obey_or_open_menu(answer);
      } catch (const Error& error) {
        if (!history_ || history_->behind()) throw;
        say_problem(error.what());
      } catch (const GoBack&) {
        // The player withdrew from a command's own question, so the game goes on.
      }
    }
  }

 private:
  std::unique_ptr<History> opened(const Setup& setup, Game (*start)(const Setup&, const GameOptions&)) const {
    return std::make_unique<History>(
        [setup, start, options = shown_game_options(options_)] { return start(setup, options); });
  }

  const Game& game() const { return history_->game(); }
  std::uint64_t turn() const { return history_->turn(); }
  bool at_limit() const { return turn() >= limit_; }
  Shape shape() const { return game().scenario().shape; }

  void obey_or_open_menu(std::string_view answer) {
    try {
      obey(answer);
    } catch (const GoToMenu&) {
      std::optional<Match> match = choose_other_match(dialogue_, options_);
      if (match) return change_to(std::move(*match));
      show_board();
    }
  }

  void obey(std::string_view answer) {
    const WordAndRest command = leading_word(answer);
    switch (command.word) {
      case Word::yes:
      case Word::go: return go_on(command.rest);
      case Word::more: return raise_limit(command.rest);
      case Word::turn: return play(command.rest);
      case Word::restart: return restart(command.rest);
      case Word::back: return simplified(answer).starts_with("cancel") ? say_choices() : go_back(command.rest);
      case Word::cell: return inspect(command.rest);
      case Word::view: return view(command.rest);
      case Word::save: return save(command.rest);
      case Word::load: return load(command.rest);
      default: break;
    }
    switch (word_of(answer)) {
      case Word::quit:
      case Word::end: throw Leave{};
      case Word::menu: throw GoToMenu{};
      case Word::no: return say_choices();
      case Word::rules: say_rules(match_); return say_what_to_look_for(match_);
      case Word::figures: return say_figures(game());
      case Word::marks: return toggle_marks();
      case Word::watch: return watch();
      case Word::help: return list_turn_commands(shape());
      case Word::open: return open_latest();
      case Word::spanish: set_language(Language::spanish); return show_board();
      case Word::english: set_language(Language::english); return show_board();
      default: break;
    }
    if (is_position(answer)) return inspect(answer);
    if (to_integers(answer) || to_decimal(bare_turns(answer))) return play(answer);
    throw InputError(tr("\"{}\" is not a command or a number of turns; ? lists the commands", excerpt(answer)));
  }

  void open() {
    introduce(match_);
    if (match_.typed) display_.keep_setup(match_.setup.scenario);
    begin();
  }

  /// Shows a game that has just been made.
  void begin() {
    limit_ = match_.turn_limit.value_or(kUsualTurns);  // A saved game may be past it.
    show_turn();
    display_.say_room_for_bitmaps(turn(), limit_);
    say_what_to_look_for(match_);
  }

  void show_board() {
    choices_due_ = true;
    display_.show_board(*history_, limit_);
  }

  void show_turn(bool with_cells = true) {
    choices_due_ = true;
    display_.show_turn(*history_, limit_, with_cells);
  }

  void say_choices() {
    choices_due_ = false;
    say_turn_choices(turn(), limit_);
  }

  /// Stops at the limit. Only a number that is typed there goes past it.
  void play(std::string_view count) {
    if (at_limit() && count.empty()) return say_choices();
    const std::uint64_t turns = count.empty() ? 1 : turns_answer(count);
    if (at_limit()) limit_ = turn() + turns;
    const std::uint64_t last = std::min(limit_, turn() + turns);
    bool shown_frozen = false;
    bool told = false;
    while (turn() < last) {
      history_->advance();
      const bool repeats = shown_frozen && game().figures().frozen();
      if (repeats && !told) say_heading(tr("The board is frozen. It is not printed again until it changes."));
      told = repeats;
      if (repeats && turn() < last) {
        display_.write_bitmap(*history_);
      } else {
        show_turn(!repeats);
      }
      shown_frozen = game().figures().frozen();
      if (interrupted()) return say(tr("Stopped at turn {}.", grouped(turn())));
    }
  }

  void go_back(std::string_view count) {
    const std::uint64_t played = turn() - history_->first_turn();
    if (played == 0) throw InputError(tr("there is no earlier turn"));
    const std::int64_t turns =
        count.empty() ? 1 : whole_answer(bare_turns(count), 1, static_cast<std::int64_t>(played));
    history_->go_back_to(turn() - static_cast<std::uint64_t>(turns));
    catch_up();
    show_turn();
  }

  /// Ctrl-C leaves the game at the turn that it has reached.
  void catch_up() {
    if (!history_->behind()) return;
    history_->catch_up(is_signalled);
    if (interrupted() && history_->behind()) history_->go_back_to(history_->turn_reached());
  }

  void toggle_marks() {
    const bool marks = display_.toggle_marks();
    show_turn();
    if (marks) say(tr("From now on + marks a birth and - a death."));
  }

  void watch() {
    Options watching = options_;
    watching.picture.mark = display_.picture().mark;
    leave_if_ended(watch_game_in_play(watching, *history_, match_.setup.saved != nullptr));
    catch_up();
    const Scenario& now = game().scenario();
    if (now.seed != match_.setup.scenario.seed || now.rule != match_.setup.scenario.rule) {
      match_ = {{}, match_.turn_limit};
      match_.setup.scenario = now;
      display_.start_folder();
      introduce(match_);
    }
    display_.window().restart(game());
    show_turn();
  }

  /// As a number does; at the limit it asks for one.
  void go_on(std::string_view count) {
    if (!at_limit()) return play(count);
    argument(count, more_turns_question(kUsualExtraTurns), [&](std::string_view answer) { play(answer); });
  }

  void raise_limit(std::string_view count) {
    std::uint64_t turns = 0;
    argument(count, more_turns_question(kUsualTurns), [&](std::string_view answer) { turns = turns_answer(answer); });
    limit_ = std::max(limit_, turn()) + turns;
    choices_due_ = true;
    say(tr("The turn limit is now {}.", grouped(limit_)));
    display_.say_room_for_bitmaps(turn(), limit_);
  }

  /// Takes what was typed after a command, or asks for it.
  void argument(std::string_view typed, const Question& question, const std::function<void(std::string_view)>& take) {
    if (!typed.empty()) return take(typed);
    dialogue_.ask(question, [&](std::string_view answer) { answer.empty() ? throw GoBack{} : take(answer); });
  }

  void restart(std::string_view choice) {
    const bool has_seed = !match_.setup.saved && depends_on_seed(match_.setup.scenario);
    const Question question{has_seed ? tr("Restart with 1: the same start, 2: a new set-up, or 3: a new seed")
                                     : tr("Restart with 1: the same start, or 2: a new set-up"),
                            "1", ""};
    bool new_seed = false;
    argument(choice, question, [&](std::string_view answer) {
      const Word word = word_of(answer);
      if (answer == "2" || word == Word::menu || word == Word::fresh || word == Word::no) throw GoToMenu{};
      new_seed = has_seed && (answer == "3" || word_of(without_words(answer, {Word::fresh})) == Word::seed);
      if (new_seed || answer == "1" || word == Word::same || word == Word::yes) return;
      throw InputError(has_seed ? tr("answer 1, 2 or 3") : tr("answer 1 or 2"));
    });
    if (new_seed) match_.setup.scenario.seed = random_seed();
    // The old board goes first, since two may not fit in memory.
    history_.reset();
    history_ = opened(match_.setup, restart_game);
    display_.window().restart(game());
    display_.start_folder();
    if (new_seed && match_.typed) display_.keep_setup(match_.setup.scenario);
    begin();
    if (new_seed) say(tr("Seed: {}", match_.setup.scenario.seed));
  }

  void inspect(std::string_view position) {
    argument(position, {shape().flat() ? tr("Row and column") : tr("Row, column and plane"), "", ""},
             [&](std::string_view answer) {
               const Position at = position_answer(without_words(answer, {Word::filler}), game().scenario());
               say_cell(history_->previous(is_signalled), game(), at);
             });
    interrupted();  // A Ctrl-C that cut the search for the last turn short has done its job.
  }

  void view(std::string_view part) {
    display_.window().choose(part, game(), dialogue_);
    show_board();
    interrupted();  // A Ctrl-C that cut the board short has done its job.
  }

  void open_latest() {
    if (display_.folder().latest().empty()) throw Error(tr("no bitmap of this game could be written"));
    open_in_viewer(display_.folder().latest());
    say_path(tr("Opened"), display_.folder().latest());
  }

  void save(std::string_view name) {
    const std::string path =
        name.empty() ? display_.folder().path_of(turn_file_name(turn(), ".vida")) : path_answer(name);
    const std::optional<SavedFile> saved =
        save_as_asked(dialogue_, {.picture = display_.picture(), .frame = turn(), .threads = options_.threads}, game(),
                      path, !name.empty());
    if (!saved) return say(tr("Nothing was saved."));
    if (saved->whole_game) last_saved_ = saved->path;
    say_path(tr("Saved in"), saved->path);
  }

  void load(std::string_view name) {
    Match match{{}, options_.turns};
    argument(name, {tr("File"), last_saved_, ""}, [&](std::string_view answer) {
      SetupRequest request = without_game(options_).setup;
      request.file = path_answer(answer);
      std::error_code ignored;
      if (!std::filesystem::exists(request.file, ignored) && std::filesystem::exists(request.file + ".vida", ignored)) {
        request.file += ".vida";
      }
      match.setup = read_setup(request);
      check_picture_flags(match.setup.scenario, options_.picture);
    });
    change_to(std::move(match));
  }

  /// The game in play is kept until the other has started.
  void change_to(Match match) {
    std::unique_ptr<History> history = opened(match.setup, start_game);
    settle_turn_limit(dialogue_, match);
    match_ = std::move(match);
    history_ = std::move(history);
    display_.window() = BoardWindow(game());
    display_.start_folder();
    open();
  }

  Dialogue& dialogue_;
  const Options& options_;
  Match match_;
  std::unique_ptr<History> history_;  // Null only during a restart.
  TurnDisplay display_;
  std::uint64_t limit_ = 0;
  bool choices_due_ = false;
  std::string last_saved_;
};

}  // namespace

void play_match(Dialogue& dialogue, const Options& options, Match match, bool& lost_a_file) {
  TurnLoop(dialogue, options, std::move(match), lost_a_file).run();
}

}  // namespace vida
