// A box of the board as the bytes that the page draws. Scene, in web/src/protocol.ts, has their layout.
#pragma once

#include "vida/game.h"
#include "vida/palette.h"
#include "wire.h"

namespace vida::web {

struct Sight {
  const Game& game;
  const Palette& palette;
  Box box;             ///< Its sides are multiples of `side`, but for the single plane of a plane's.
  std::int64_t side;   ///< Of a block, in cells.
  const Game* before;  ///< The game one turn earlier, if births and deaths are to be marked.
};

Bytes plane_scene(const Sight& sight);
Bytes cube_scene(const Sight& sight);

}  // namespace vida::web
