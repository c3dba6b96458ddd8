#include "render/cube/cube.h"

#include "model/geometry.h"
#include "render/cube/cube_outline.h"
#include "render/cube/projection.h"
#include "render/cube/voxel_grid.h"
#include "render/cube/voxel_tile.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "vida/framing.h"

namespace vida {
namespace {

/// The box's floor, with the voxels' shadow: it tells how high and how far back a lone object is.
void draw_floor(Image& image, const VoxelGrid& grid, const Projection& view) {
  const GridPoint size = grid.voxels.size;
  const float drop = size[1] - view.eye[1];
  if (drop <= 0) return;
  // The lines' colour is lighter than a dark page and darker than a light one.
  const auto ink_of = [dark = luminance(grid.palette.page) < 128](float shadow) {
    return dark ? 0.36F - 0.3F * shadow : 0.16F + 0.5F * shadow;
  };
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Vector3 ray = view.ray({x + 0.5F, y + 0.5F});
      if (ray[1] <= 0) continue;
      const Vector3 point = moved(view.eye, ray, drop / ray[1]);
      if (point[0] < 0 || point[0] > size[0] || point[2] < 0 || point[2] > size[2]) continue;
      image.at(x, y) = mix(image.at(x, y), grid.palette.line, ink_of(grid.shadow_at(point[0], point[2])));
    }
  }
}

}  // namespace

Voxels::Voxels(const BoardView& board, const Box& box, const VoxelOptions& options)
    : grid_(std::make_shared<VoxelGrid>(board, box, options)) {}

Voxels::Voxels(const BoardView& board, Cut cut, int most_per_side, const std::optional<Box>& box)
    : Voxels(board, box ? *box : shown_box(board), {cut, most_per_side}) {}

void Voxels::label_axes(Image& image, Rectangle area, Rectangle room, Camera camera, const Scenario& scenario,
                        float text_size) const {
  Projection view(grid_->voxels.size, camera, area.width, area.height);
  view.centre = {view.centre.x + area.x, view.centre.y + area.y};
  draw_axis_labels(image, room, *grid_, view, scenario, text_size);
}

std::int64_t Voxels::cells_per_voxel() const { return grid_->blocks.side; }

Image Voxels::draw(Camera camera, int width, int height, Colour background, int threads) const {
  const GridPoint size = grid_->voxels.size;
  const Projection view(size, camera, width, height);
  Image image(width, height, background);
  draw_floor(image, *grid_, view);
  draw_outline(image, *grid_, view, false);
  const std::int64_t across = ceil_div(width, kVoxelTileSide);
  const std::int64_t tiles = across * ceil_div(height, kVoxelTileSide);
  parallel_for(tiles, threads > 0 ? threads : usable_cores(), [&](std::int64_t tile, int) {
    draw_voxel_tile(image, tile % across * kVoxelTileSide, tile / across * kVoxelTileSide, *grid_, view);
  });
  draw_outline(image, *grid_, view, true);
  return image;
}

}  // namespace vida
