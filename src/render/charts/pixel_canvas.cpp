#include <array>
#include <cmath>
#include <vector>

#include "render/charts/canvas.h"
#include "render/lettering/font.h"
#include "text/printable.h"

namespace vida {
namespace {

constexpr float kFontSizePerMagnification = 12.5F;

std::vector<ScreenPoint> zoomed(std::span<const ScreenPoint> points, float zoom) {
  std::vector<ScreenPoint> pixels;
  for (const ScreenPoint point : points) pixels.push_back({point.x * zoom, point.y * zoom});
  return pixels;
}

int nearest_pixel(float place) { return static_cast<int>(std::lround(place)); }

}  // namespace

float room_for(std::string_view text, float size) {
  return 1.12F * static_cast<float>(text_width(printable(text), 4)) / 4 * size / kFontSizePerMagnification;
}

void PixelCanvas::rule(ScreenPoint from, ScreenPoint to, Pen pen) { polyline(std::array{from, to}, pen, {}); }

void PixelCanvas::polyline(std::span<const ScreenPoint> points, Pen pen, std::string_view /*id*/) {
  if (points.empty()) return;
  const std::vector<ScreenPoint> pixels = zoomed(points, zoom_);
  const float width = pen.width * zoom_;
  Mask mask(pixels, width);
  ScreenPoint from = pixels[0];
  float travelled = 0;
  for (const ScreenPoint to : pixels) {
    if (pen.gap == 0) mask.add_stroke(from, to, width);
    const float length = pen.gap == 0 ? 0 : std::hypot(to.x - from.x, to.y - from.y);
    for (int step = 0; static_cast<float>(step) < length; ++step) {
      if (std::fmod((travelled + step) / zoom_, pen.dash + pen.gap) > pen.dash) continue;
      const ScreenPoint dot{from.x + (to.x - from.x) * step / length, from.y + (to.y - from.y) * step / length};
      mask.add_stroke(dot, dot, width);
    }
    travelled += length;
    from = to;
  }
  mask.paint(image_, pen.colour, pen.opacity);
}

void PixelCanvas::polygon(std::span<const ScreenPoint> corners, Colour colour, std::string_view /*id*/) {
  draw_polygon(image_, zoomed(corners, zoom_), colour);
}

void PixelCanvas::tile(ScreenPoint low, ScreenPoint high, Colour colour) {
  const int left = nearest_pixel(low.x * zoom_);
  const int top = nearest_pixel(low.y * zoom_);
  image_.fill({left, top, nearest_pixel(high.x * zoom_) - left, nearest_pixel(high.y * zoom_) - top}, colour);
}

void PixelCanvas::text(ScreenPoint at, std::string_view text, TextStyle style) {
  const std::string shown = printable(text);
  const float size = style.size * zoom_ / kFontSizePerMagnification;
  const int back = text_width(shown, size) * static_cast<int>(style.anchor) / 2;
  const int x = nearest_pixel(at.x * zoom_);
  const int y = nearest_pixel(at.y * zoom_);
  if (style.upwards) return draw_text_upwards(image_, x - baseline(size), y + back, shown, size, style.colour);
  draw_text(image_, x - back, y - baseline(size), shown, size, style.colour);
}

}  // namespace vida
