// What a game's turns leave behind: boards and figures in the terminal, and files in its folder.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "app/options.h"
#include "app/play/board_window.h"
#include "app/play/game_folder.h"
#include "vida/history.h"

namespace vida {

/// A file that cannot be written is told and sets `lost_a_file`, and the game goes on.
class TurnDisplay {
 public:
  TurnDisplay(const Options& options, const Game& game, bool& lost_a_file);

  BoardWindow& window() { return window_; }
  GameFolder& folder() { return folder_; }
  const PictureOptions& picture() const { return picture_; }
  void start_folder() { folder_ = GameFolder(parent_); }
  /// Returns whether births and deaths are marked from now on.
  bool toggle_marks();

  /// The heading, the cells if wanted, and the figures.
  void show_board(History& history, std::uint64_t limit, bool with_cells = true);
  /// The same with the turn's bitmap.
  void show_turn(History& history, std::uint64_t limit, bool with_cells = true);
  /// Returns its path, or nothing if it could not be written.
  std::string write_bitmap(History& history);

  void keep_setup(const Scenario& scenario);
  /// Only if those still to come will take much.
  void say_room_for_bitmaps(std::uint64_t turn, std::uint64_t limit) const;

 private:
  const Game* marked_before(History& history) const;
  void telling_failure(const std::function<void()>& write);

  std::string parent_;
  PictureOptions picture_;
  BoardWindow window_;
  GameFolder folder_;
  bool& lost_a_file_;
};

}  // namespace vida
