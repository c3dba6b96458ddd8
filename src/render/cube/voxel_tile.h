// Draws the voxels in one small square of an image.
#pragma once

#include "render/cube/projection.h"

namespace vida {

constexpr int kVoxelTileSide = 21;

/// Draws over what the image holds, in the square from (left, top), and touches no other pixel.
void draw_voxel_tile(Image& image, int left, int top, const VoxelGrid& grid, const Projection& view);

}  // namespace vida
