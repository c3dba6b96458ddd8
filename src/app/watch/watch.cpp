#include "app/watch/watch.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "app/console.h"
#include "app/picture_flags.h"
#include "app/signals.h"
#include "app/watch/display.h"
#include "terminal/full_screen.h"
#include "terminal/screen_codes.h"
#include "text/translate.h"

namespace vida {
namespace {

/// Messages expire and delays come to light without any event.
constexpr std::chrono::milliseconds kLongestWait{200};
/// An escape byte with nothing after it for this long is the Esc key.
constexpr std::chrono::milliseconds kEscapeWait{60};
constexpr std::chrono::milliseconds kPatienceAtExit{300};
constexpr char kControlL = 12;

/// Keys in, screens out, for as long as it holds the terminal.
class WatchLoop {
 public:
  explicit WatchLoop(WatchSession& session) : session_(session) {}

  /// Returns the exit status.
  int run() {
    while (true) {
      const GameStatus status = session_.update();
      if (session_.finished()) return 0;
      Screen wanted = display_.compose(session_, status);
      terminal_.show(screen_changes(shown_, wanted, depth_));
      shown_ = std::move(wanted);

      const TerminalEvents events = terminal_.wait(wait_time());
      if (events.stop_signal != 0) return signal_status(events.stop_signal);
      if (events.repaint) repaint();
      read_keys(events.bytes);
    }
  }

 private:
  std::chrono::milliseconds wait_time() const {
    const std::chrono::milliseconds most = decoder_.holds_escape() ? kEscapeWait : kLongestWait;
    const std::optional<WatchClock::time_point> cube = display_.next_cube();
    if (!cube) return most;
    return std::clamp(std::chrono::ceil<std::chrono::milliseconds>(*cube - WatchClock::now()), {}, most);
  }

  void repaint() {
    session_.resize(terminal_size());
    shown_ = {};
  }

  void read_keys(std::string_view bytes) {
    if (!bytes.empty()) {
      last_bytes_ = WatchClock::now();
    } else if (decoder_.holds_escape() && WatchClock::now() - last_bytes_ >= kEscapeWait) {
      session_.handle(decoder_.take_escape());
    }
    decoder_.feed(bytes);
    while (const std::optional<Keystroke> keystroke = decoder_.next()) {
      if (keystroke->character == kControlL) {
        repaint();
      } else {
        session_.handle(*keystroke);
      }
    }
  }

  WatchSession& session_;
  FullScreenTerminal terminal_;
  ColourDepth depth_ = colours_of();
  KeyDecoder decoder_;
  WatchClock::time_point last_bytes_;
  WatchDisplay display_;
  Screen shown_;
};

/// The screen hides what is printed before it opens, so the most pressing of these is shown there as well.
Notice opening_notice(const Options& options, const Setup& setup, const std::optional<Preset>& preset,
                      bool empty_board) {
  for (const std::string& warning : setup.warnings) warn(warning);
  if (!options.quiet) {
    for (const std::string& note : setup.notes) tell(note);
  }
  if (!setup.warnings.empty()) return {setup.warnings.front(), Notice::Kind::warning};
  if (preset && preset->is_story()) return {preset->look_for, Notice::Kind::warning};
  if (empty_board) {
    return {tr("Draw with the mouse, or with the arrows and Enter; P lays a pattern. Space plays"),
            Notice::Kind::warning};
  }
  if (options.view_given && options.picture.view == View::planes && !setup.scenario.shape.flat()) {
    return {tr("The live view shows one plane at a time; < and > change it")};
  }
  return {setup.notes.empty() || options.quiet ? "" : setup.notes.front()};
}

int watch_history(const Options& options, History& history, const WatchStart& start) {
  const WatchView view(history.game(), options.picture, options.view_given, terminal_size(),
                       colours_of() != ColourDepth::none && locale_is_utf8());
  const Scenario scenario = history.game().scenario();
  const bool plays = history.game().figures().alive > 0 && start.turns != 0U;
  GameThreadHooks hooks{FullScreenTerminal::wake, std::nullopt};
  if (start.turns) hooks.pause_turn = history.turn() + *start.turns;
  GameThread game_thread(history, std::move(hooks));
  WatchSession session(options, start, scenario, view, game_thread);

  int status = 0;
  {
    WatchLoop loop(session);
    session.resize(terminal_size());
    game_thread.set_playing(plays);
    status = loop.run();
  }
  const bool stopped = game_thread.stop(kPatienceAtExit);
  for (Notice& notice : game_thread.take_notices()) session.tell(std::move(notice));
  for (const std::string& line : session.log()) print_to_error(line + '\n');
  // A turn cannot be interrupted, and if the program ends nobody will see the result of this one.
  const bool program_ends = start.is_command || (status != 0 && status != signal_status(SIGINT));
  if (!stopped && program_ends) std::_Exit(status);
  return status;
}

int watch_new_game(const Options& options, const Setup& setup, const std::optional<Preset>& preset, WatchStart start) {
  if (options.view_given) check_picture_flags(setup.scenario, options.picture);
  History history([&] { return start_game(setup, shown_game_options(options)); });
  start.saved = setup.saved != nullptr;
  if (preset && preset->is_story()) start.speed_level = kStorySpeedLevel;
  start.notice = opening_notice(options, setup, preset, history.game().figures().alive == 0);
  return watch_history(options, history, start);
}

}  // namespace

void require_full_screen() {
  if (!can_redraw(Channel::out)) throw no_full_screen();
}

GameOptions shown_game_options(const Options& options) {
  GameOptions chosen = options.game_options();
  chosen.remember_copies = true;
  return chosen;
}

int watch_command(const Options& options) {
  require_full_screen();
  SetupRequest request = options.setup;
  request.prefer_genes = true;
  WatchStart start;
  start.is_command = true;
  start.turns = options.turns;
  return watch_new_game(options, read_setup(request), find_preset(request.preset), start);
}

int watch_setup(const Options& options, const Setup& setup, const std::optional<Preset>& preset) {
  return watch_new_game(options, setup, preset, {});
}

int watch_game_in_play(const Options& options, History& history, bool saved) {
  require_full_screen();
  WatchStart start;
  start.saved = saved;
  start.in_text_game = true;
  start.speed_level = kStorySpeedLevel;
  start.notice = {tr("q goes back to the text game, at the turn that is shown")};
  return watch_history(options, history, start);
}

}  // namespace vida
