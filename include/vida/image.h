// Pixels in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#pragma GCC visibility push(default)
namespace vida {

/// In sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};
static_assert(sizeof(Colour) == 3, "rows of pixels go to the encoders as bytes");

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Pixel (0, 0) is the top left one, and the rows follow each other without gaps.
class Image {
 public:
  Image() = default;
  Image(int width, int height, Colour colour = {});

  int width() const { return width_; }
  int height() const { return height_; }
  Colour& at(int x, int y) { return pixels_[index(x, y)]; }
  const Colour& at(int x, int y) const { return pixels_[index(x, y)]; }
  std::span<const Colour> row(int y) const { return pixels().subspan(index(0, y), static_cast<std::size_t>(width_)); }
  std::span<const Colour> pixels() const { return pixels_; }

  /// These two leave out whatever falls off the image.
  void fill(Rectangle area, Colour colour);
  void paste(const Image& other, int x, int y);

  friend bool operator==(const Image&, const Image&) = default;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<Colour> pixels_;
};

}  // namespace vida
#pragma GCC visibility pop
