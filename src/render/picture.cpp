#include "render/picture.h"

#include <algorithm>
#include <cmath>

#include "render/caption.h"
#include "render/font.h"
#include "render/palette.h"
#include "render/planes/planes.h"
#include "text/numbers.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::int64_t kMaxPictureSide = 32'000;  // Many viewers stop at 32,767.
constexpr std::int64_t kMaxPicturePixels = 100'000'000;
constexpr int kLeastSheetWidth = 420;  // Room for the caption.
constexpr int kDefaultCubeSide = 1024;

/// What of the board the picture leaves out.
void add_view_facts(Notes& facts, Shape board, const PictureOptions& options) {
  // In the order of Cut.
  constexpr std::array<std::string_view, 4> kCutLabels{
      "", translatable("corner cut away"), translatable("wedge cut away"), translatable("front half cut away")};
  if (options.part) {
    const BoardPart& part = *options.part;
    facts.add(tr("showing rows {}", range_text(part.corner.row, part.shape.rows)));
    facts.add(tr("columns {}", range_text(part.corner.column, part.shape.columns)));
    if (!board.flat() && options.view != View::plane)
      facts.add(tr("planes {}", range_text(part.corner.plane, part.shape.planes)));
  }
  const bool has_cube = options.view == View::cube || (options.view == View::both && !board.flat());
  if (has_cube && options.cut != Cut::none && (options.cut != Cut::half || !board.flat())) {
    facts.add(tr(kCutLabels[static_cast<std::size_t>(options.cut)]));
  }
}

/// The caption, the legend and the room around them, in proportion to a picture's width.
struct Trimmings {
  Trimmings(const Scenario& scenario, const PictureOptions& options, std::int64_t width)
      : text_size(static_cast<int>(std::clamp<std::int64_t>((width + 600) / 800, 1, 8))),
        headline_size(width < 300 ? 1 : text_size + 1),
        margin(width < 300 ? 4 : 8 + 8 * text_size),
        facts(text_size),
        legend(text_size) {
    for (std::string& fact : game_facts(scenario)) facts.add(std::move(fact));
    add_view_facts(facts, scenario.shape, options);
  }

  /// `width` is what the margins leave.
  int above(int width) const { return margin + line_height(headline_size) + facts.height(width); }
  int below(int width) const { return legend.height(width) + margin; }

  void draw(Image& image, const Figures& figures) const {
    const int width = image.width() - 2 * margin;
    draw_headline(image, {margin, margin, width, 0}, figures, headline_size);
    facts.draw(image, margin, margin + line_height(headline_size), width);
    legend.draw(image, margin, image.height() - below(width), width);
  }

  int text_size;
  int headline_size;
  int margin;
  Notes facts;
  Notes legend;
};

Image cube_frame(const Voxels& voxels, const PictureOptions& options, std::uint64_t frame, int width, int height) {
  Camera camera = options.camera;
  camera.azimuth += options.spin * static_cast<double>(frame);
  return voxels.draw(camera, width, height, kPageColour, options.threads);
}

Voxels voxels_for(const BoardView& board, const PictureOptions& options, int side) {
  return Voxels(board, options.cut, std::clamp(side / 2, 32, 1024), options.part);
}

/// The planes, with the cube on their left if it is wanted.
struct Sheet {
  Sheet(const Scenario& scenario, const PictureOptions& options)
      : layout(lay_out_planes(scenario, options)),
        cube_side(options.view == View::both && !scenario.shape.flat()
                      ? options.image_size.value_or(std::clamp<std::int64_t>(layout.height(), 440, kDefaultCubeSide))
                      : 0),
        trimmings(scenario, options, std::max<std::int64_t>(cube_side + layout.width(), kLeastSheetWidth)) {
    add_planes_legend(trimmings.legend, scenario, layout);
  }

  std::int64_t planes_left() const { return cube_side == 0 ? 0 : cube_side + trimmings.margin; }
  std::int64_t board_width() const { return planes_left() + layout.width(); }
  std::int64_t board_height() const { return std::max<std::int64_t>(cube_side, layout.height()); }
  int text_room() const { return std::clamp<std::int64_t>(board_width(), kLeastSheetWidth, kMaxPictureSide); }
  int board_top() const { return trimmings.above(text_room()) + trimmings.margin; }
  std::int64_t width() const { return std::max<std::int64_t>(board_width(), kLeastSheetWidth) + 2 * trimmings.margin; }
  std::int64_t height() const { return board_top() + board_height() + trimmings.margin + trimmings.below(text_room()); }
  bool absurd() const {
    return std::max(width(), height()) > kMaxPictureSide || width() * height() > kMaxPicturePixels;
  }

  PlaneLayout layout;
  int cube_side;
  Trimmings trimmings;
};

Image draw_sheet(const BoardView& board, const PictureOptions& options, std::uint64_t frame) {
  const Sheet sheet(board.scenario(), options);
  Image image(sheet.width(), sheet.height(), kPageColour);
  const int left = (image.width() - sheet.board_width()) / 2;
  const auto centred = [&](std::int64_t height) { return sheet.board_top() + (sheet.board_height() - height) / 2; };
  if (const int side = sheet.cube_side; side != 0) {
    image.paste(cube_frame(voxels_for(board, options, side), options, frame, side, side), left, centred(side));
  }
  draw_planes(image, left + sheet.planes_left(), centred(sheet.layout.height()), board, sheet.layout);
  sheet.trimmings.draw(image, board.figures());
  return image;
}

void check_sheet(const Scenario& scenario, const PictureOptions& options) {
  const Sheet sheet(scenario, options);
  if (!sheet.absurd()) return;
  const std::string width = grouped(sheet.width());
  const std::string height = grouped(sheet.height());
  if (!options.scale) {
    throw InputError(
        tr("the picture would be {} by {} pixels, which is too large; use a smaller --image-size", width, height));
  }
  for (PictureOptions smaller = options; smaller.scale > 1;) {
    smaller.scale = smaller.scale.value_or(1) - 1;
    if (Sheet(scenario, smaller).absurd()) continue;
    throw InputError(tr("the picture would be {} by {} pixels, which is too large; use --scale {} or less", width,
                        height, smaller.scale.value_or(1)));
  }
  throw InputError(
      tr("the picture would be {} by {} pixels, which is too large; leave out --scale, and the board is scaled down to "
         "fit",
         width, height));
}

/// With a scale alone, a cell's edge takes about that many pixels.
int cube_picture_side(Shape board, const PictureOptions& options) {
  if (options.image_size || !options.scale) return options.image_size.value_or(kDefaultCubeSide);
  const Shape shape = shown_part(board, options).shape;
  const double side = *options.scale * std::hypot(shape.rows, shape.columns, shape.planes);
  if (side > kMaxImageSize) {
    throw InputError(tr("at --scale {} the cube would be {} pixels wide, which is too large; use --image-size instead",
                        *options.scale, grouped(std::llround(side))));
  }
  return std::max(static_cast<int>(side), kLeastSheetWidth);
}

void add_cube_legend(Notes& legend, const Scenario& scenario, std::int64_t cells_per_voxel) {
  const auto ages = [states = scenario.rule.states](Image& image, Rectangle square) {
    for (int x = 0; x < square.width; ++x) {
      image.fill({square.x + x, square.y, 1, square.height},
                 fading_colour(1 + x * (states - 2) / square.width, states));
    }
  };
  if (scenario.rule.states > 2) legend.add(tr("fading"), ages);
  if (!scenario.start.inert.empty()) {
    legend.add(tr("inert"), [](Image& image, Rectangle square) { image.fill(square, kInertColour); });
  }
  if (cells_per_voxel == 1) return;
  const Shape board = scenario.shape;
  const Shape block{std::min(cells_per_voxel, board.rows), std::min(cells_per_voxel, board.columns),
                    std::min(cells_per_voxel, board.planes)};
  legend.add(tr("a block is {} cells, larger where they are denser", shape_text(block)));
}

Image draw_cube_picture(const BoardView& board, const PictureOptions& options, std::uint64_t frame) {
  const int side = cube_picture_side(board.scenario().shape, options);
  const Voxels voxels = voxels_for(board, options, side);
  Trimmings trimmings(board.scenario(), options, side);
  if (side < 300) {
    trimmings.facts = Notes(1);  // A thumbnail has room for the headline alone.
  } else {
    add_cube_legend(trimmings.legend, board.scenario(), voxels.cells_per_voxel());
  }
  const int top = trimmings.above(side - 2 * trimmings.margin);
  const int bottom = side - trimmings.below(side - 2 * trimmings.margin);
  Image image(side, side, kPageColour);
  image.paste(cube_frame(voxels, options, frame, side, bottom - top), 0, top);
  trimmings.draw(image, board.figures());
  return image;
}

}  // namespace

BoardPart shown_part(Shape board, const PictureOptions& options) {
  BoardPart part = options.part.value_or(BoardPart{{}, board});
  if (options.view == View::plane) {
    part.corner.plane = options.plane;
    part.shape.planes = 1;
  }
  return part;
}

void check_picture(const Scenario& scenario, const PictureOptions& options) {
  const std::int64_t planes = scenario.shape.planes;
  if (options.view == View::plane && (options.plane < 0 || options.plane >= planes)) {
    throw InputError(tr_n("--view plane={0} is off the board, which is flat; use plane=1",
                          "--view plane={0} is off the board; use a plane from 1 to {1}", planes, options.plane + 1,
                          planes));
  }
  if (options.view == View::cube) {
    cube_picture_side(scenario.shape, options);
  } else {
    check_sheet(scenario, options);
  }
}

Image draw_picture(const BoardView& board, const PictureOptions& options, std::uint64_t frame) {
  check_picture(board.scenario(), options);
  return options.view == View::cube ? draw_cube_picture(board, options, frame) : draw_sheet(board, options, frame);
}

}  // namespace vida
