// The board as a sheet of planes.
#pragma once

#include "render/caption.h"
#include "render/image.h"
#include "render/planes/plane_layout.h"
#include "vida/game.h"

namespace vida {

/// Draws the tiles and their labels from (x, y) on. They must fit in the image.
void draw_planes(Image& image, int x, int y, const BoardView& board, const PlaneLayout& layout);

/// Explains all that the planes of this game can show.
void add_planes_legend(Notes& legend, const Scenario& scenario, const PlaneLayout& layout);

}  // namespace vida
