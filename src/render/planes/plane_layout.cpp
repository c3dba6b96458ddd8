#include "render/planes/plane_layout.h"

#include <algorithm>
#include <cmath>

#include "model/geometry.h"
#include "model/sites.h"
#include "render/font.h"
#include "render/planes/cell_art.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr int kHandyPlanesSide = 1024;  // Fits a screen.
constexpr int kPlayPlanesSide = 700;    // Leaves room for the cube, and a bitmap a turn does not fill a disk.
constexpr int kLargePlanesSide = 2048;  // Worth it to show every mark, or every cell.
constexpr int kHandyScale = 32;
constexpr int kLeastTileSide = 24;  // A smaller tile would take no less room, because of its label.

std::int64_t tile_pixels(const PlaneLayout& layout, std::int64_t cells) {
  return ceil_div(cells, layout.cells_per_pixel) * layout.scale;
}
std::int64_t tile_width(const PlaneLayout& layout) { return tile_pixels(layout, layout.shape.columns); }
std::int64_t tile_height(const PlaneLayout& layout) { return tile_pixels(layout, layout.shape.rows); }
std::int64_t tile_side(const PlaneLayout& layout) { return std::max(tile_width(layout), tile_height(layout)); }
int tile_gap(const PlaneLayout& layout) { return std::clamp<std::int64_t>(tile_side(layout) / 14, 6, 24); }
int label_height(const PlaneLayout& layout) { return layout.labelled ? line_height(layout.text_size) + 3 : 0; }

std::int64_t labelled_width(const PlaneLayout& layout) {
  if (!layout.labelled) return tile_width(layout);
  // Digits are all as wide, so the longest label is the last, or the last of a whole range.
  const int label = std::max(text_width(layout.label(layout.tiles() - 1), layout.text_size),
                             text_width(layout.label(std::max<std::int64_t>(layout.tiles() - 2, 0)), layout.text_size));
  return std::max<std::int64_t>(tile_width(layout), label);
}
std::int64_t pitch_across(const PlaneLayout& layout) { return labelled_width(layout) + tile_gap(layout); }
std::int64_t pitch_down(const PlaneLayout& layout) {
  return label_height(layout) + tile_height(layout) + tile_gap(layout);
}

/// Breaks the tiles into even lines, so that the whole has about that ratio of width to height.
PlaneLayout in_lines(PlaneLayout layout, double aspect) {
  layout.text_size = tile_width(layout) >= 200 ? 2 : 1;
  const double lines = std::sqrt(static_cast<double>(layout.tiles()) * static_cast<double>(pitch_across(layout)) /
                                 static_cast<double>(pitch_down(layout)) / aspect);
  layout.tiles_per_line = ceil_div(layout.tiles(), std::max<std::int64_t>(std::llround(lines), 1));
  return layout;
}

/// Arranges the layout to fit a square, if it can: as a landscape for choice.
bool fit_within(PlaneLayout& layout, int side) {
  for (const double aspect : {1.4, 1.0}) {
    layout = in_lines(layout, aspect);
    if (layout.width() <= side && layout.height() <= side) return true;
  }
  return false;
}

bool magnify_within(PlaneLayout& layout, int side, int least_scale, int most_scale) {
  for (layout.scale = most_scale; layout.scale >= least_scale; --layout.scale) {
    if (fit_within(layout, side)) return true;
  }
  layout.scale = 1;
  return false;
}

PlaneLayout reduced_within(PlaneLayout layout, int side) {
  const std::int64_t longest = std::max(layout.shape.rows, layout.shape.columns);
  layout.cells_per_pixel = ceil_div(longest, side);
  while (!fit_within(layout, side)) {
    if (tile_side(layout) > kLeastTileSide) {
      layout.cells_per_pixel += 1 + layout.cells_per_pixel / 64;
    } else if (layout.tiles() > 1) {
      layout.planes_per_tile += 1 + layout.planes_per_tile / 8;
    } else {
      break;
    }
  }
  return layout;
}

bool needs_marks(const Scenario& scenario) {
  return scenario.has_genes() || !scenario.start.inert.empty() || any_can_appear(scenario.sites);
}

}  // namespace

std::int64_t PlaneLayout::tiles() const { return ceil_div(shape.planes, planes_per_tile); }

std::int64_t PlaneLayout::width() const { return tiles_per_line * pitch_across(*this) - tile_gap(*this); }

std::int64_t PlaneLayout::height() const {
  return ceil_div(tiles(), tiles_per_line) * pitch_down(*this) - tile_gap(*this);
}

std::string PlaneLayout::label(std::int64_t tile) const {
  const std::int64_t planes = std::min(planes_per_tile, shape.planes - tile * planes_per_tile);
  std::string numbers = range_text(corner.plane + tile * planes_per_tile, planes);
  if (tile_width(*this) < 64 && tiles() > 1) return numbers;
  return tr_n("plane {}", "planes {}", planes, numbers);
}

Rectangle PlaneLayout::cells_of(std::int64_t tile) const {
  return {static_cast<int>(tile % tiles_per_line * pitch_across(*this)),
          static_cast<int>(tile / tiles_per_line * pitch_down(*this) + label_height(*this)),
          static_cast<int>(tile_width(*this)), static_cast<int>(tile_height(*this))};
}

PlaneLayout lay_out_planes(const Scenario& scenario, const PictureOptions& options) {
  const BoardPart part = shown_part(scenario.shape, options);
  PlaneLayout layout{part.shape, part.corner};
  layout.labelled = !scenario.shape.flat();
  if (options.scale) {
    layout.scale = *options.scale;
    return in_lines(layout, 1.4);
  }
  if (options.image_size) {
    const int side = *options.image_size;
    return magnify_within(layout, side, 1, kMaxScale) ? layout : reduced_within(layout, side);
  }
  const int wanted = needs_marks(scenario) ? kMarkedScale : 1;
  const int handy = options.view == View::both ? kPlayPlanesSide : kHandyPlanesSide;
  if (magnify_within(layout, handy, wanted, kHandyScale)) return layout;
  if (magnify_within(layout, kLargePlanesSide, 1, wanted)) return layout;
  return reduced_within(layout, kLargePlanesSide);
}

}  // namespace vida
