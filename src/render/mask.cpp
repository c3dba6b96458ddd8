#include "render/mask.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "render/image.h"

namespace vida {
namespace {

int floor_of(float value) { return static_cast<int>(std::floor(value)); }

/// Calls `cover(x, y, share)` for the pixels of the area that lie near the stroke.
template <class Cover>
void for_stroke_pixels(Rectangle area, ScreenPoint from, ScreenPoint to, float thickness, Cover cover) {
  const float reach = thickness / 2 + 0.5F;
  const float dx = to.x - from.x;
  const float dy = to.y - from.y;
  const float length = std::max(dx * dx + dy * dy, 1e-12F);
  const int bottom = std::min(floor_of(std::max(from.y, to.y) + reach) + 1, area.y + area.height);
  for (int y = std::max(floor_of(std::min(from.y, to.y) - reach), area.y); y < bottom; ++y) {
    const float down = static_cast<float>(y) + 0.5F - from.y;
    const bool level = std::abs(dy) < 1e-3F;
    const float enters = from.x + dx * (level ? 0 : std::clamp((down - reach) / dy, 0.0F, 1.0F));
    const float leaves = from.x + dx * (level ? 1 : std::clamp((down + reach) / dy, 0.0F, 1.0F));
    const int right = std::min(floor_of(std::max(enters, leaves) + reach) + 1, area.x + area.width);
    for (int x = std::max(floor_of(std::min(enters, leaves) - reach), area.x); x < right; ++x) {
      const float across = static_cast<float>(x) + 0.5F - from.x;
      const float along = std::clamp((across * dx + down * dy) / length, 0.0F, 1.0F);
      const float off_x = across - along * dx;
      const float off_y = down - along * dy;
      const float share = reach - std::sqrt(off_x * off_x + off_y * off_y);
      if (share > 0) cover(x, y, std::min(share, 1.0F));
    }
  }
}

}  // namespace

Mask::Mask(std::span<const ScreenPoint> points, float reach) {
  if (points.empty()) return;
  ScreenPoint low = points[0];
  ScreenPoint high = low;
  for (const ScreenPoint point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  area_.x = floor_of(low.x - reach);
  area_.y = floor_of(low.y - reach);
  area_.width = floor_of(high.x + reach) + 1 - area_.x;
  area_.height = floor_of(high.y + reach) + 1 - area_.y;
  cover_.resize(static_cast<std::size_t>(area_.width) * area_.height);
}

void Mask::raise(int x, int y, float cover) {
  std::uint8_t& pixel = cover_[static_cast<std::size_t>(y - area_.y) * area_.width + (x - area_.x)];
  pixel = std::max(pixel, static_cast<std::uint8_t>(std::min(cover * 256, 255.0F)));
}

void Mask::add_stroke(ScreenPoint from, ScreenPoint to, float thickness) {
  for_stroke_pixels(area_, from, to, thickness, [this](int x, int y, float share) { raise(x, y, share); });
}

void Mask::add_polygon(std::span<const ScreenPoint> corners) {
  constexpr int kScansPerPixel = 4;
  std::vector<float> crossings;
  std::vector<float> steps;  // How the cover changes from one pixel of a line to the next.
  for (int y = area_.y; y < area_.y + area_.height; ++y) {
    steps.assign(area_.width + 2, 0);
    for (int scan = 0; scan < kScansPerPixel; ++scan) {
      const float level = static_cast<float>(y) + (static_cast<float>(scan) + 0.5F) / kScansPerPixel;
      crossings.clear();
      ScreenPoint from = corners.back();
      for (const ScreenPoint to : corners) {
        if ((from.y < level) != (to.y < level)) {
          crossings.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y) - area_.x);
        }
        from = to;
      }
      std::sort(crossings.begin(), crossings.end());
      float sign = 1.0F / kScansPerPixel;
      for (const float crossing : crossings) {
        const int x = std::clamp(floor_of(crossing), 0, area_.width);
        steps[x] += sign * (x + 1 - crossing);
        steps[x + 1] += sign * (crossing - x);
        sign = -sign;
      }
    }
    float cover = 0;
    for (int x = 0; x < area_.width; ++x) {
      cover += steps[x];
      if (cover > 0) raise(area_.x + x, y, cover);
    }
  }
}

void Mask::coarsen(int steps) {
  for (std::uint8_t& pixel : cover_) pixel = (pixel * steps + 127) / 255 * 255 / steps;
}

void Mask::paint(Image& image, Colour colour, float opacity, int x, int y) const {
  const int left = area_.x + x;
  const int top = area_.y + y;
  const int end = std::min(area_.width, image.width() - left);
  for (int line = std::max(0, -top); line < std::min(area_.height, image.height() - top); ++line) {
    const std::uint8_t* cover = &cover_[static_cast<std::size_t>(line) * area_.width];
    for (int column = std::max(0, -left); column < end; ++column) {
      if (cover[column] == 0) continue;
      Colour& pixel = image.at(left + column, top + line);
      pixel = mix(pixel, colour, opacity * cover[column] / 255);
    }
  }
}

void draw_line(Image& image, ScreenPoint from, ScreenPoint to, float thickness, Colour colour, float opacity) {
  for_stroke_pixels({0, 0, image.width(), image.height()}, from, to, thickness, [&](int x, int y, float share) {
    // A few levels of ink look as smooth as many, and leave a palette to the cells.
    image.at(x, y) = mix(image.at(x, y), colour, std::round(share * 4) / 4 * opacity);
  });
}

void draw_polygon(Image& image, std::span<const ScreenPoint> corners, Colour colour, float opacity) {
  Mask mask(corners, 0);
  mask.add_polygon(corners);
  mask.paint(image, colour, opacity);
}

}  // namespace vida
