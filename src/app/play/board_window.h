// Which part of the board is printed.
#pragma once

#include <cstdint>
#include <optional>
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

  /// Prints the part and its legend, and which part it is if it leaves any out. A signal cuts it short. Changes are
  /// marked if there is `before`, the game one turn earlier.
  void show(const Game& game, const Game* before = nullptr);

 private:
  /// As large as the terminal allows now, and within the board.
  Box part_of(const Game& game) const;
  void find_cells(const Game& game);
  void follow_cells(const Game& game);
  void centre_on(const Box& cells, const Game& game);

  Position corner_;
  std::int64_t most_columns_ = INT64_MAX;  // Fewer columns leave room for more planes, or for square cells.
  bool whole_planes_ = true;
  bool at_home_ = true;  // Without edges, the home is shown for as long as it holds the cells.
  bool following_ = true;
  bool whole_ = false;
};

}  // namespace vida
