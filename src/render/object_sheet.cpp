// Each object's picture is that of a small game that holds it alone.
#include <algorithm>
#include <cmath>

#include "render/lettering/font.h"
#include "render/palette.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/picture.h"

namespace vida {
namespace {

constexpr std::size_t kMostSheetEntries = 400;
constexpr int kSheetGap = 16;

/// Small objects share one scale, so that their sizes can be compared.
Image draw_object(const Cells& cells, bool in_3d, const PictureOptions& options, int side) {
  const Shape extent = cells.empty() ? Shape{} : cells.extent();
  const std::int64_t longest = std::max({extent.rows, extent.columns, extent.planes});
  const std::int64_t room = in_3d ? std::max<std::int64_t>(longest, 4) : std::max<std::int64_t>(longest + 2, 9);
  Scenario scenario({room, room, in_3d ? room : extent.planes});
  if (room > 64) scenario = Scenario(extent);
  for (const Pattern::Run& run : cells.runs()) scenario.rule.states = std::max(scenario.rule.states, run.age + 2);
  Game game(scenario, {.threads = 1});
  const Shape board = scenario.shape;
  if (!cells.empty()) {
    game.write(cells.without_genes(), {(board.rows - extent.rows) / 2, (board.columns - extent.columns) / 2,
                                       (board.planes - extent.planes) / 2});
  }
  PictureOptions bare;
  bare.view = in_3d || !board.flat() ? View::cube : View::planes;
  bare.image_size = side;
  bare.camera = options.camera;
  bare.theme = options.theme;
  bare.caption = false;
  bare.threads = 1;
  return draw_picture(game, bare);
}

/// In the middle of the area's top line: smaller if it would not fit, and cut short as a last resort.
void draw_object_label(Image& image, Rectangle area, std::string_view label, float size, Colour colour) {
  std::string text = printable(label);
  while (size > 1 && text_width(text, size) > area.width) size = std::max(size - 0.25F, 1.0F);
  for (std::size_t letters = std::min<std::size_t>(text.size(), 200);
       letters > 4 && text_width(text, size) > area.width; --letters) {
    text = excerpt(label, letters);
  }
  draw_text(image, area.x + (area.width - text_width(text, size)) / 2, area.y + area.height - baseline(size), text,
            size, colour);
}

}  // namespace

Image draw_sheet(const std::vector<SheetEntry>& entries, const std::string& title, bool in_3d,
                 const PictureOptions& options) {
  check_picture(Scenario(Shape{}), {.image_size = options.image_size, .camera = options.camera});
  const Palette& palette = palette_of(options.theme);
  const int count = static_cast<int>(std::min(entries.size(), kMostSheetEntries));
  const int across = count <= 4 ? std::max(count, options.caption || count == 0 ? 3 : 1)
                                : static_cast<int>(std::ceil(std::sqrt(count * 1.6)));
  const int usual = in_3d ? 200 : 144;
  const int side =
      std::max(options.image_size ? (*options.image_size - kSheetGap) / across - kSheetGap : usual, kMinImageSize);
  const float size = std::clamp(std::floor(static_cast<float>(side) / 48) / 2, 1.0F, 4.0F);
  const int line = line_height(size) + 2;
  const int top = kSheetGap + (options.caption && !title.empty() ? line_height(size + 0.5F) + kSheetGap : 0);
  const int pitch = side + 2 * line + kSheetGap;
  const std::size_t left_out = entries.size() - count;
  const std::string footer = entries.empty() ? tr("no objects")
                             : left_out > 0  ? tr("and {} more", grouped(left_out))
                                             : "";
  const int bottom = top + (count + across - 1) / across * pitch;
  Image image(kSheetGap + across * (side + kSheetGap), bottom + (footer.empty() ? 0 : line + kSheetGap), palette.page);
  const int width = image.width() - 2 * kSheetGap;
  if (options.caption)
    draw_object_label(image, {kSheetGap, kSheetGap, width, baseline(size + 0.5F)}, title, size + 0.5F, palette.text);
  for (int i = 0; i < count; ++i) {
    const int x = kSheetGap + i % across * (side + kSheetGap);
    const int y = top + i / across * pitch;
    const Image object = draw_object(entries[i].cells, in_3d, options, side);
    image.paste(object, x + (side - object.width()) / 2, y + (side - object.height()) / 2);
    draw_object_label(image, {x - 4, y + side, side + 8, line}, entries[i].name, size, palette.text);
    draw_object_label(image, {x - 4, y + side + line, side + 8, line}, entries[i].note, size, palette.faint_text);
  }
  draw_object_label(image, {kSheetGap, bottom, width, line}, footer, size, palette.faint_text);
  return image;
}

}  // namespace vida
