// Which part of a board its pictures show.
#pragma once

#include "vida/board.h"
#include "vida/game.h"
#include "vida/picture.h"

#pragma GCC visibility push(default)
namespace vida {

/// The cells and the pinned sites with a margin, or the whole board if there are none. On a torus it is the smallest
/// such box even if it crosses an edge, so it may reach beyond the board; it is never larger than the board.
Box frame_cells(const BoardView& board);

/// What draw_picture shows: the options' region, or else the whole board if it has edges and frame_cells if it has
/// none. With `follow` it is centred on the cells.
Box shown_box(const BoardView& board, const PictureOptions& options = {});

}  // namespace vida
#pragma GCC visibility pop
