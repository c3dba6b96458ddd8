#include "vida/image.h"

#include <algorithm>

namespace vida {

Image::Image(int width, int height, Colour colour) : width_(width), height_(height), pixels_(index(0, height)) {
  fill({0, 0, width, height}, colour);
}

void Image::fill(Rectangle area, Colour colour) {
  const int left = std::max(area.x, 0);
  const int right = std::min(area.x + area.width, width_);
  const int top = std::max(area.y, 0);
  const int bottom = std::min(area.y + area.height, height_);
  if (left >= right || top >= bottom) return;
  // Three-byte pixels are slow to store one by one, so the first line is copied.
  std::fill_n(&at(left, top), right - left, colour);
  for (int y = top + 1; y < bottom; ++y) std::copy_n(&at(left, top), right - left, &at(left, y));
}

void Image::paste(const Image& other, int x, int y) {
  const int left = std::max(x, 0);
  const int right = std::min(x + other.width_, width_);
  if (left >= right) return;
  const int bottom = std::min(y + other.height_, height_);
  for (int line = std::max(y, 0); line < bottom; ++line) {
    std::copy_n(&other.at(left - x, line - y), right - left, &at(left, line));
  }
}

}  // namespace vida
