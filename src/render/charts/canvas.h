// What a chart is drawn on: SVG text or pixels, in the same units.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "render/mask.h"
#include "vida/image.h"

namespace vida {

struct Pen {
  Colour colour;
  float width = 1;
  float opacity = 1;
  float dash = 0;  ///< With `gap`, a broken line.
  float gap = 0;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct TextStyle {
  Colour colour;
  Anchor anchor = Anchor::start;
  float size = 14;  ///< As a font's size is given: capitals are 0.72 of it.
  bool upwards = false;
  std::string_view role{};  ///< The SVG class.
};

/// Enough for the text in any font that a viewer of SVG may pick.
float room_for(std::string_view text, float size = TextStyle{}.size);

class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void begin_group() {}
  virtual void end_group() {}
  virtual void rule(ScreenPoint from, ScreenPoint to, Pen pen) = 0;
  /// One point alone is a dot.
  virtual void polyline(std::span<const ScreenPoint> points, Pen pen, std::string_view id) = 0;
  virtual void polygon(std::span<const ScreenPoint> corners, Colour colour, std::string_view id) = 0;
  /// Tiles that touch show no seam.
  virtual void tile(ScreenPoint low, ScreenPoint high, Colour colour) = 0;
  /// `at` is on the baseline.
  virtual void text(ScreenPoint at, std::string_view text, TextStyle style) = 0;
};

class SvgCanvas final : public Canvas {
 public:
  SvgCanvas(float width, float height, Colour page, std::string_view title);

  void begin_group() override { svg_ += "<g>\n"; }
  void end_group() override { svg_ += "</g>\n"; }
  void rule(ScreenPoint from, ScreenPoint to, Pen pen) override;
  void polyline(std::span<const ScreenPoint> points, Pen pen, std::string_view id) override;
  void polygon(std::span<const ScreenPoint> corners, Colour colour, std::string_view id) override;
  void tile(ScreenPoint low, ScreenPoint high, Colour colour) override;
  void text(ScreenPoint at, std::string_view text, TextStyle style) override;

  std::string document() const { return svg_ + "</svg>\n"; }

 private:
  std::string svg_;
};

class PixelCanvas final : public Canvas {
 public:
  /// The image must outlive the canvas.
  PixelCanvas(Image& image, float pixels_per_unit) : image_(image), zoom_(pixels_per_unit) {}

  void rule(ScreenPoint from, ScreenPoint to, Pen pen) override;
  void polyline(std::span<const ScreenPoint> points, Pen pen, std::string_view id) override;
  void polygon(std::span<const ScreenPoint> corners, Colour colour, std::string_view id) override;
  void tile(ScreenPoint low, ScreenPoint high, Colour colour) override;
  void text(ScreenPoint at, std::string_view text, TextStyle style) override;

 private:
  Image& image_;
  float zoom_;
};

}  // namespace vida
