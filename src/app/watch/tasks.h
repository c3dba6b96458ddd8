// What the user can ask of the game. Tasks are carried out in turn, on the thread that plays it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/board_file.h"
#include "vida/history.h"

namespace vida {

/// A line for the user.
struct Notice {
  /// A note fades after a while; the others stay until a key is pressed.
  enum class Kind : std::uint8_t { note, warning, saved, not_saved };

  std::string text;  ///< Empty if there is nothing to say.
  Kind kind = Kind::note;
};

struct Task {
  enum class Kind : std::uint8_t {
    rewind,  ///< Needs no board, so it does not wait for an earlier one to finish.
    step,    ///< Can be called off while it waits.
    edit,
    save,  ///< Is never cut short by quitting.
  };

  Kind kind;
  std::function<Notice(History&)> carry_out;
  std::optional<bool> leaves_unsaved = {};  ///< Whether it is meant to leave a drawing unsaved, if it bears on that.
};

/// Presses of one key in a row. If the key would lose a drawing, one press warns and the next goes ahead.
struct KeyRun {
  char key = 0;
  bool warned = false;
};

Task step_task();
// From now on only the game thread may touch the run's `warned`.
Task step_back_task(std::shared_ptr<KeyRun> run);
Task restart_task(std::shared_ptr<KeyRun> run);
Task reopen_task(std::shared_ptr<KeyRun> run, History::Opening opening, std::uint64_t seed);
Task undo_task();
Task clear_task();
/// Lays a pattern, found by its name, around a cell and within the board.
Task pattern_task(std::string name, Position middle, std::optional<Genes> genes);
/// The cells start a new game at turn 0, under another rule.
Task rule_task(Rule rule, GameOptions options);

/// The cells of one drag of the mouse or one run of the pen, which are undone together.
struct Stroke {
  std::optional<bool> draws;   ///< Or erases. If left out, it does the opposite of what its first cell is.
  std::optional<Genes> genes;  ///< If left out, each cell gets those that it would have had at the start.
  bool begun = false;
};

/// From now on only the game thread may touch the stroke.
Task stroke_task(std::shared_ptr<Stroke> stroke, std::vector<Position> cells);

/// Writes `folder`/turn-T`extension`, or turn-T-2 and so on if that exists: never over an earlier file.
Task save_task(std::string folder, std::string extension, BoardFileOptions options);

}  // namespace vida
