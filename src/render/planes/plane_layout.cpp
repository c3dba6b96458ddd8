#include "render/planes/plane_layout.h"

#include <algorithm>
#include <cmath>

#include "model/sites.h"
#include "render/lettering/font.h"
#include "render/planes/cell_painter.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr Extent kHandyRoom{1060, 1060};  // Fits a screen.
constexpr Extent kRoomBesideCube{840, 640};
constexpr Extent kLargeRoom{2100, 2100};  // Worth it to show every mark, or every cell.
constexpr int kHandyScale = 32;
constexpr int kLeastTileSide = 24;  // A smaller tile would take no less room, because of its label.
constexpr int kLeastRuledSide = 80;
constexpr std::int64_t kFarTooManyPixels = std::int64_t{1} << 40;  // Sizes stop here, short of an overflow.

std::int64_t capped_product(std::int64_t a, std::int64_t b) {
  return a > kFarTooManyPixels / b ? kFarTooManyPixels : a * b;
}

bool needs_marks(const Scenario& scenario, const PictureOptions& options) {
  return scenario.has_genes() || !scenario.start.inert.empty() || any_can_appear(scenario.sites) ||
         options.mark != Mark::none;
}

}  // namespace

PlaneLayout::PlaneLayout(const Scenario& scenario, const PictureOptions& options, const Box& shown,
                         std::optional<Extent> room)
    : scenario_(scenario),
      shown_(shown),
      captioned_(options.caption),
      labelled_(!scenario.shape.flat()),
      grid_(scenario, shown, 1) {
  if (options.scale && !room) {
    scale_ = *options.scale;
    arrange(1.4);
  } else if (room || options.image_size) {
    const int side = options.image_size.value_or(0);
    const Extent within = room.value_or(Extent{side, side});
    if (!magnify_within(within, 1, options.scale.value_or(options.image_size ? kMaxScale : kHandyScale)))
      reduce_within(within);
  } else {
    const int wanted = needs_marks(scenario, options) ? kMarkedScale : 1;
    const bool beside_cube = options.view == View::both && !scenario.shape.flat();
    if (magnify_within(beside_cube ? kRoomBesideCube : kHandyRoom, wanted, kHandyScale)) return;
    // Open space is mostly empty, and a pixel of it is easier to see in a small picture.
    if (!magnify_within(kLargeRoom, 1, wanted))
      reduce_within(scenario.edges == Edges::none ? Extent{1400, 1400} : kLargeRoom);
  }
}

Extent PlaneLayout::tile_extent() const {
  const Shape blocks = grid_.blocks();
  return {capped_product(blocks.columns, scale_), capped_product(blocks.rows, scale_)};
}

Box PlaneLayout::box_of(std::int64_t tile) const {
  Box box = grid_.box;
  box.corner.plane += tile * planes_per_tile_;
  box.shape.planes = std::min(planes_per_tile_, box.shape.planes - tile * planes_per_tile_);
  return box;
}

std::string PlaneLayout::label(std::int64_t tile) const {
  const Box box = box_of(tile);
  std::string numbers = span_text(scenario_, box, kPlaneAxis);
  if (tile_extent().width < 64 && tiles() > 1) return numbers;
  return tr_n("plane {}", "planes {}", box.shape.planes, numbers);
}

Ruler PlaneLayout::ruler(BoardAxis axis) const {
  return {scenario_, grid_.box, axis, scale_ / static_cast<double>(grid_.side), ruler_size_};
}

/// Breaks the tiles into even lines, so that the whole has about that ratio of width to height.
void PlaneLayout::arrange(double aspect) {
  const Extent tile = tile_extent();
  const std::int64_t side = std::max(tile.width, tile.height);
  const bool numbers_fit =
      side >= kLeastRuledSide && side >= std::int64_t{3} * Ruler{scenario_, grid_.box, kRowAxis, 1, 1}.width();
  const bool ruled = captioned_ && (numbers_fit || (tiles() == 1 && scale_ >= kMarkedScale));
  label_size_ = tile.width >= 600 ? 2 : tile.width >= 150 ? 1.5F : 1;
  ruler_size_ = !ruled ? 0 : side >= 1400 ? 2 : scale_ >= 26 ? 1.25F : 1;
  gap_ = static_cast<int>(std::clamp<std::int64_t>(side / 14, 6, 24));
  inset_ = ruled ? Extent{ruler(kRowAxis).width() + kRulerGap, baseline(ruler_size_) + kRulerGap} : Extent{};
  std::int64_t width = tile.width;
  if (labelled_) {
    inset_.height += line_height(label_size_) + 2;
    // Digits are all as wide, so the longest label is at an end, or is the last of a whole range.
    for (const std::int64_t number : {std::int64_t{0}, std::max<std::int64_t>(tiles() - 2, 0), tiles() - 1}) {
      width = std::max<std::int64_t>(width, text_width(label(number), label_size_));
    }
  }
  pitch_ = {inset_.width + width + gap_, inset_.height + tile.height + gap_};
  const auto count = static_cast<double>(tiles());
  const double lines =
      std::sqrt(count * static_cast<double>(pitch_.width) / static_cast<double>(pitch_.height) / aspect);
  tiles_per_line_ = (tiles() - 1) / std::max<std::int64_t>(std::llround(lines), 1) + 1;
}

Extent PlaneLayout::extent() const {
  return {capped_product(tiles_per_line_, pitch_.width) - gap_,
          capped_product((tiles() - 1) / tiles_per_line_ + 1, pitch_.height) - gap_};
}

/// As a landscape for choice.
bool PlaneLayout::fit_within(Extent room) {
  for (const double aspect : {1.4, static_cast<double>(room.width) / static_cast<double>(room.height)}) {
    arrange(aspect);
    if (extent().width <= room.width && extent().height <= room.height) return true;
  }
  return false;
}

bool PlaneLayout::magnify_within(Extent room, int least_scale, int most_scale) {
  const std::int64_t most = std::min(room.width / shown_.shape.columns, room.height / shown_.shape.rows);
  for (scale_ = static_cast<int>(std::min<std::int64_t>(most_scale, most)); scale_ >= least_scale; --scale_) {
    if (fit_within(room)) return true;
  }
  scale_ = 1;
  return false;
}

void PlaneLayout::reduce_within(Extent room) {
  room = {std::max<std::int64_t>(room.width, 1), std::max<std::int64_t>(room.height, 1)};
  grid_ = {scenario_, shown_,
           std::max((shown_.shape.columns - 1) / room.width, (shown_.shape.rows - 1) / room.height) + 1, false};
  while (!fit_within(room)) {
    const Extent tile = tile_extent();
    if (std::max(tile.width, tile.height) > (labelled_ ? kLeastTileSide : 2)) {
      grid_ = {scenario_, shown_, grid_.side + 1 + grid_.side / 64, false};
    } else if (tiles() > 1) {
      planes_per_tile_ += std::min(1 + planes_per_tile_ / 8, shown_.shape.planes - planes_per_tile_);
    } else if (labelled_) {
      labelled_ = false;
    } else {
      break;
    }
  }
}

Rectangle PlaneLayout::area_of(std::int64_t tile) const {
  const Extent cells = tile_extent();
  return {static_cast<int>(tile % tiles_per_line_ * pitch_.width + inset_.width),
          static_cast<int>(tile / tiles_per_line_ * pitch_.height + inset_.height), static_cast<int>(cells.width),
          static_cast<int>(cells.height)};
}

void PlaneLayout::draw_labels(Image& image, Rectangle area, std::int64_t tile, const Palette& palette) const {
  if (labelled_) {
    draw_text(image, area.x, area.y - static_cast<int>(inset_.height), label(tile), label_size_,
              ruler_size_ > 0 ? palette.text : palette.faint_text);
  }
  if (ruler_size_ == 0) return;
  ruler(kColumnAxis).draw_across(image, area, palette.faint_text);
  ruler(kRowAxis).draw_down(image, area, palette.faint_text);
}

}  // namespace vida
