#include "render/cube/cube_scene.h"

#include <algorithm>

#include "render/cube/voxel_grid.h"
#include "render/lettering/font.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr int kLeastLabelledCube = 240;
constexpr int kMostOpenVoxels = 160;  // A side. Open space is mostly empty, and smaller voxels would be lost in it.

Notes::Swatch plain_swatch(Colour colour) {
  return [colour](Image& image, Rectangle square) { image.fill(square, colour); };
}

}  // namespace

void add_change_notes(Notes& legend, const Palette& palette) {
  legend.add(tr("just born"), plain_swatch(palette.newborn));
  legend.add(tr("just died"), plain_swatch(palette.died));
}

CubeScene::CubeScene(const Scenario& scenario, const PictureOptions& options, const Box& shown, Extent extent,
                     bool alone)
    : scenario_(scenario), options_(options), shown_(shown), extent_(extent), alone_(alone) {
  const int most = scenario.edges == Edges::none ? kMostOpenVoxels : 1024;
  gathering_ = {options.cut, std::clamp(static_cast<int>(extent.width / 2), 32, most), options.theme};
}

void CubeScene::add_legend(Notes& legend) const {
  if (!alone_) return;
  const Palette& palette = palette_of(options_.theme);
  const auto ages = [&palette, states = scenario_.rule.states](Image& image, Rectangle square) {
    for (int x = 0; x < square.width; ++x) {
      image.fill({square.x + x, square.y, 1, square.height},
                 palette.fading(1 + x * (states - 2) / square.width, states));
    }
  };
  if (scenario_.rule.states > 2) legend.add(tr("fading"), ages);
  if (!scenario_.start.inert.empty()) legend.add(tr("inert"), plain_swatch(palette.inert));
  const BlockGrid grid = voxel_blocks(scenario_, shown_, gathering_.most_per_side);
  if (grid.side > 1) {
    const Shape shape = grid.box.shape;
    const Shape block{std::min(grid.side, shape.rows), std::min(grid.side, shape.columns),
                      std::min(grid.side, shape.planes)};
    legend.add(tr("a block is {} cells, larger where they are denser", shape_text(block)));
  } else if (options_.mark == Mark::changes) {
    add_change_notes(legend, palette);
  }
}

void CubeScene::paint(Image& image, int x, int y, const Moment& moment, Painted& painted) {
  VoxelOptions gathering = gathering_;
  gathering.before = moment.before;
  const Voxels voxels = still_ ? *still_ : Voxels(moment.board, shown_, gathering);
  if (options_.orbit > 0) still_ = voxels;
  Camera camera = options_.camera;
  camera.azimuth += options_.spin * static_cast<double>(moment.frame);

  const Rectangle area{x, y, static_cast<int>(extent_.width), static_cast<int>(extent_.height)};
  const int side = std::min(area.width, area.height);
  const bool labelled = options_.caption && side >= kLeastLabelledCube;
  const float size =
      side < 420 ? 1 : std::max(1.25F, static_cast<float>(side / 300) / 2);  // NOLINT(bugprone-integer-division)
  const Rectangle inner = shrunk_by(area, labelled ? line_height(size) + 4 : 0);
  image.paste(voxels.draw(camera, inner.width, inner.height, palette_of(options_.theme).page, options_.threads),
              inner.x, inner.y);
  if (labelled) voxels.label_axes(image, inner, area, camera, scenario_, size);
  painted.add(area);
}

}  // namespace vida
