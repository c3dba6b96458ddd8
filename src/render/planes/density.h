// Many cells as one pixel.
#pragma once

#include "render/caption.h"
#include "render/reading.h"

namespace vida {

/// The colour of a block in which `share` of the cells are not dead.
Colour density_colour(const Block& block, float share, const Scenario& scenario, const Palette& palette);

/// A pixel for each block of the grid's rows and columns, through all its planes. It leaves empty blocks as they are.
void paint_density(Image& image, Rectangle area, const BoardView& board, const BlockGrid& grid, const Palette& palette);

/// From the sparsest to the densest.
Notes::Swatch density_swatch(const Scenario& scenario, const Palette& palette);

}  // namespace vida
