// The edges of the cube's box and of its cut, and the labels of its axes.
#pragma once

#include "render/cube/projection.h"
#include "render/cube/voxel_grid.h"
#include "render/image.h"

namespace vida {

/// Draws the edges that are behind the voxels, or those that are in front of them.
void draw_outline(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front);

/// Beside an edge along each axis: its name, and the numbers of its first and last cells, as far as they fit the room.
void draw_axis_labels(Image& image, Rectangle room, const VoxelGrid& grid, const Projection& view,
                      const Scenario& scenario, float text_size);

}  // namespace vida
