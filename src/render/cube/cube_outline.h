// The edges of the cube's box and of its cut.
#pragma once

#include "render/cube/projection.h"
#include "render/cube/voxel_grid.h"
#include "render/image.h"

namespace vida {

/// Draws the edges that are behind the voxels, or those that are in front of them.
void draw_outline(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front);

}  // namespace vida
