// Smooth lines and polygons.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vida/image.h"

namespace vida {

/// From the image's top left corner: the first pixel's middle is 0.5, 0.5.
struct ScreenPoint {
  float x = 0;
  float y = 0;
};

/// How much of each pixel a shape covers. Overlapping parts of one shape are no darker than the rest.
class Mask {
 public:
  Mask() = default;
  /// Empty, with room for `reach` pixels around the points.
  Mask(std::span<const ScreenPoint> points, float reach);

  /// With round ends.
  void add_stroke(ScreenPoint from, ScreenPoint to, float thickness);
  void add_polygon(std::span<const ScreenPoint> corners);
  /// Rounds each pixel's cover to that many steps above 0.
  void coarsen(int steps);

  /// Moved by (x, y). It leaves out whatever falls off the image.
  void paint(Image& image, Colour colour, float opacity = 1, int x = 0, int y = 0) const;

 private:
  void raise(int x, int y, float cover);

  Rectangle area_;
  std::vector<std::uint8_t> cover_;
};

void draw_line(Image& image, ScreenPoint from, ScreenPoint to, float thickness, Colour colour, float opacity = 1);
void draw_polygon(Image& image, std::span<const ScreenPoint> corners, Colour colour, float opacity = 1);

}  // namespace vida
