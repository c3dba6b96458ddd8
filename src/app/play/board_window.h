// Which part of the board is printed.
#pragma once

#include <cstdint>
#include <string_view>

#include "app/play/dialogue.h"
#include "terminal/text_board.h"
#include "vida/game.h"

namespace vida {

/// Its size follows the terminal's. It starts where the live cells are, and follows those that fit in it until the
/// player chooses a part.
class BoardWindow {
 public:
  explicit BoardWindow(const Game& game);

  /// Finds the cells of a game that has started again, unless the player has chosen a part.
  void restart(const Game& game) {
    if (following_) find_cells(game);
  }

  /// What follows "view": "all", a position for the first corner, a plane, or nothing to find the live cells again.
  /// Throws InputError for anything else.
  void choose(std::string_view answer, const Game& game, Dialogue& dialogue);

  /// Prints the part and its legend, and which part it is unless it is the whole board. A signal cuts it short.
  void show(const Game& game);

 private:
  /// As large as the terminal allows now, and within the board.
  BoardPart part_of(Shape board) const;
  void find_cells(const Game& game);
  void follow_cells(const Game& game);

  Position corner_;
  std::int64_t most_columns_ = INT64_MAX;  // Fewer columns leave room for more planes.
  bool following_ = true;
  bool whole_ = false;
};

}  // namespace vida
