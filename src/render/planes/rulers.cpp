#include "render/planes/rulers.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/geometry.h"
#include "render/lettering/font.h"

namespace vida {
namespace {

struct RulerMark {
  int pixel;  // The cell's middle.
  std::string number;
};

/// 1, 2 or 5 times a power of ten.
std::int64_t round_step(double at_least) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const std::int64_t step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) >= at_least || step > kFarthest / 4) return step;
    }
  }
}

std::vector<RulerMark> ruler_marks(const Ruler& ruler, int room) {
  // Every cell is numbered if it can be. Otherwise the numbers stand well apart.
  const double length = static_cast<double>(ruler.box.shape.*ruler.axis.side) * ruler.pixels_per_cell;
  const double wanted = ruler.pixels_per_cell >= room ? room : std::max(1.6 * room, length / 16);
  const std::int64_t step = round_step(wanted / ruler.pixels_per_cell);
  const std::int64_t cells = ruler.box.shape.*ruler.axis.side;
  std::vector<RulerMark> marks;
  for (std::int64_t offset = 0; offset < cells;) {
    Position at = ruler.box.corner;
    at.*ruler.axis.place += offset;
    const std::int64_t number = on_board(ruler.scenario, at).*ruler.axis.place + 1;
    const int pixel = static_cast<int>((static_cast<double>(offset) + 0.5) * ruler.pixels_per_cell);
    const bool first_of_board = number == 1 && ruler.scenario.edges != Edges::none;
    if (number % step == 0 || first_of_board) {
      if (!marks.empty() && pixel - marks.back().pixel < room - 1) marks.pop_back();
      marks.push_back({pixel, std::to_string(number)});
    }
    std::int64_t ahead = step - wrap(number, step);
    if (ruler.scenario.edges == Edges::wrap)
      ahead = std::min(ahead, ruler.scenario.shape.*ruler.axis.side + 1 - number);
    offset += std::min(ahead, cells - offset);
  }
  return marks;
}

}  // namespace

int Ruler::width() const {
  // On a torus it does not depend on where the box is, so that a moving picture keeps its size.
  const std::array ends = scenario.edges == Edges::none
                              ? std::array{box.corner.*axis.place + 1, box.last().*axis.place + 1}
                              : std::array{std::int64_t{1}, scenario.shape.*axis.side};
  return std::max(text_width(std::to_string(ends[0]), text_size), text_width(std::to_string(ends[1]), text_size));
}

void Ruler::draw_across(Image& image, Rectangle area, Colour colour) const {
  for (const RulerMark& mark : ruler_marks(*this, width() + 4)) {
    const int half = text_width(mark.number, text_size) / 2;
    const int x = area.x + mark.pixel;
    if (x + half > area.x + area.width + 8 || x < half) continue;
    draw_text(image, x - half, area.y - kRulerGap - baseline(text_size), mark.number, text_size, colour);
    if (pixels_per_cell < 10) image.fill({x, area.y - 2, 1, 2}, colour);
  }
}

void Ruler::draw_down(Image& image, Rectangle area, Colour colour) const {
  for (const RulerMark& mark : ruler_marks(*this, baseline(text_size) + 1)) {
    const int y = area.y + mark.pixel;
    draw_text(image, area.x - kRulerGap - text_width(mark.number, text_size), y - line_height(text_size) / 2 - 1,
              mark.number, text_size, colour);
    if (pixels_per_cell < 10) image.fill({area.x - 2, y, 2, 1}, colour);
  }
}

}  // namespace vida
