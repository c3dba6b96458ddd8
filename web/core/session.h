// The game that is open in the page, and what was drawn on it.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "edits.h"
#include "vida/history.h"
#include "vida/setup.h"

namespace vida::web {

/// Edits that came with a link wait until the game reaches their turn. Going back forgets those of later turns.
class Session {
 public:
  /// From the page's Setup. Throws InputError if any part of it is wrong.
  explicit Session(const Json& request);

  const Setup& setup() const { return setup_; }
  /// As it was asked for; empty if the game is no preset.
  const std::string& preset() const { return preset_; }
  const Game& game() const { return history_.game(); }
  /// Null at turn 0, and if playing that turn again would take long.
  const Game* previous();
  std::size_t edits() const { return edits_.size(); }

  /// Plays at least one of those turns, and no more once the time is up.
  void advance(std::uint64_t turns, std::chrono::milliseconds time, bool until_frozen);
  void go_back_to(std::uint64_t turn);
  /// With `continues`, it is undone together with the last one.
  void draw(const Json& edit, bool continues);
  void undo();

  /// The scenario. If anything was drawn it starts from the board: that of turn 0, or after a later drawing this one.
  Scenario scenario_as_drawn() const;

 private:
  void apply_due_edits();

  Setup setup_;
  std::string preset_;
  History history_;
  std::vector<Edit> edits_;
  std::size_t applied_ = 0;
};

}  // namespace vida::web
