#include "app/watch/watch.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "app/console.h"
#include "app/signals.h"
#include "app/watch/display.h"
#include "app/watch/terminal.h"
#include "engine/access.h"
#include "system/machine.h"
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
      const PlayerStatus status = session_.update();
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
Notice opening_notice(const Options& options, const Setup& setup, bool empty_board) {
  for (const std::string& warning : setup.warnings) warn(warning);
  if (!options.quiet) {
    for (const std::string& note : setup.notes) tell(note);
  }
  if (!setup.warnings.empty()) return {setup.warnings.front(), Notice::Kind::warning};
  if (empty_board)
    return {tr("Draw with the mouse, or with the arrows and Enter; then Space plays"), Notice::Kind::warning};
  if (options.view_given && options.picture.view == View::planes && !setup.scenario.shape.flat()) {
    return {tr("The live view shows one plane at a time; < and > change it")};
  }
  return {setup.notes.empty() || options.quiet ? "" : setup.notes.front()};
}

}  // namespace

int watch_command(const Options& options) {
  require_full_screen_terminal();
  SetupRequest request = options.setup;
  request.prefer_genes = true;
  const Setup setup = read_setup(request);
  if (options.view_given) check_picture(setup.scenario, options.picture);
  const GameOptions game_options{options.threads};
  History::Opening opening = [&setup, game_options] { return start_game(setup, game_options); };
  Game game = opening();

  const bool empty_board = game.figures().alive == 0;
  const Stage stage(game, options.picture, options.view_given, terminal_size(),
                    colours_of() != ColourDepth::none && locale_is_utf8());
  PlayerHooks hooks{FullScreenTerminal::wake, std::nullopt};
  if (setup.ample_room) hooks.edge_warning = [&setup](std::uint64_t turn) { return edge_warning(setup, turn); };
  if (options.turns) hooks.pause_turn = game.figures().turn + *options.turns;
  const SnapshotPolicy policy{
      snapshot_capacity(memory_needed(setup.scenario, game_options), static_cast<double>(usable_memory()))};
  Player player(History(std::move(game), std::move(opening), policy), std::move(hooks));
  WatchSession session(options, setup, stage, player);
  session.tell(opening_notice(options, setup, empty_board));

  int status = 0;
  {
    WatchLoop loop(session);
    session.resize(terminal_size());
    player.set_playing(!empty_board && options.turns != 0U);
    status = loop.run();
  }
  const bool stopped = player.stop(kPatienceAtExit);
  for (Notice& notice : player.take_notices()) session.tell(std::move(notice));
  for (const std::string& line : session.log()) print_to_error(line + '\n');
  // A turn cannot be interrupted, and nobody will see the result of this one.
  if (!stopped) std::_Exit(status);
  return status;
}

}  // namespace vida
