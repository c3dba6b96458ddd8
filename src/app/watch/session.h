// What each key and each action of the mouse does.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/options.h"
#include "app/watch/game_thread.h"
#include "app/watch/picker.h"
#include "app/watch/watch_view.h"

namespace vida {

/// How a game came to be watched.
struct WatchStart {
  bool saved = false;         ///< It goes on from a saved game.
  bool in_text_game = false;  ///< The text game takes it back, so quitting loses nothing.
  bool is_command = false;    ///< The program ends with it.
  int speed_level = kOpeningSpeedLevel;
  std::optional<std::uint64_t> turns;  ///< To play before it pauses.
  Notice notice;
};

class WatchSession {
 public:
  WatchSession(const Options& options, const WatchStart& start, const Scenario& scenario, WatchView view,
               GameThread& game_thread);

  void handle(const Keystroke& keystroke);
  void resize(TerminalSize size) { view_.resize(size); }
  void tell(Notice notice);
  /// Takes in the game thread's notices and the time that has passed, and tells the game thread what to show.
  GameStatus update();

  /// The user has quit, and no save is under way.
  bool finished() const { return finished_; }
  bool cube_is_turning() const;
  /// What is worth repeating once the screen is gone: the files saved, and those that could not be.
  const std::vector<std::string>& log() const { return log_; }

  const Scenario& scenario() const { return *scenario_; }
  const WatchView& view() const { return view_; }
  const Notice& notice() const { return notice_; }
  std::uint64_t speed() const { return speed_at(speed_level_, view_.viewport().has_edges()); }
  /// Whether the pen draws or erases, if it is down.
  std::optional<bool> pen() const { return pen_ ? std::optional(pen_draws_) : std::nullopt; }
  /// The first line of the help that is shown, if it is open.
  std::optional<int> help_line() const { return help_line_; }
  const std::optional<Picker>& picker() const { return picker_; }

 private:
  struct Drag {
    enum class Kind : std::uint8_t { draw, pan, turn };
    Kind kind;
    Keystroke last;
    bool moved = false;
    std::shared_ptr<Stroke> stroke;
  };

  void on_help_key(const Keystroke& keystroke);
  void on_picker_key(const Keystroke& keystroke);
  void on_key(const Keystroke& keystroke);
  void on_character(char character);
  void on_arrow(int right, int down, bool pans);
  void on_mouse(const Keystroke& action);
  void on_press(const Keystroke& action);
  void on_drag(const Keystroke& action);

  void pause_and(Task task);
  void change_speed(bool faster);
  void restart_with_new_seed();
  void change_rule(const std::string& text);
  void change_plane(int by);
  void cube_command(char character);
  void draw(const std::shared_ptr<Stroke>& stroke, std::vector<Position> cells);
  void draw_at_cursor(std::optional<bool> draws);
  void toggle_pen(bool draws);
  void next_brush();
  std::shared_ptr<Stroke> new_stroke(std::optional<bool> draws) const;
  void save_game();
  void save_picture();
  void quit();

  const Options& options_;
  bool keeps_seed_;
  bool in_text_game_;
  std::shared_ptr<const Scenario> scenario_;
  WatchView view_;
  GameThread& game_thread_;
  int speed_level_;
  std::size_t brush_ = 0;
  std::shared_ptr<Stroke> pen_;
  bool pen_draws_ = true;
  std::optional<Drag> drag_;
  std::optional<int> help_line_;
  std::optional<Picker> picker_;
  Notice notice_;
  WatchClock::time_point notice_time_;
  WatchClock::time_point last_update_ = WatchClock::now();
  std::vector<std::string> log_;
  std::shared_ptr<KeyRun> run_ = std::make_shared<KeyRun>();
  std::optional<std::uint64_t> followed_turn_;
  bool quitting_ = false;
  bool finished_ = false;
};

}  // namespace vida
