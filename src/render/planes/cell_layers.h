// The planes cell by cell: the sites, then the links from portals to their copies, and the cells over both.
#pragma once

#include "render/planes/plane_layout.h"
#include "render/scene.h"

namespace vida {

/// Paints over tiles of dead cells, from (x, y) on. Without sites, its time follows the cells that are not dead.
void paint_cell_layers(Image& image, int x, int y, const PlaneLayout& layout, const Palette& palette,
                       const Moment& moment, Painted& painted);

}  // namespace vida
