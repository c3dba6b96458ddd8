// A board's cells in a form that is equal wherever the pattern has travelled to.
#pragma once

#include <cstdint>

#include "vida/cells.h"
#include "vida/game.h"

namespace vida {

struct FramedCells {
  /// Along an axis on which the pattern cannot travel, as between walls, the corner is the board's own.
  explicit FramedCells(const Game& game);

  Position corner;
  Cells cells;  ///< From the corner. On a torus they may go on across the edges.
};

}  // namespace vida
