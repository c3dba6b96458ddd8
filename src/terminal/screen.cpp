#include "terminal/screen.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "text/printable.h"
#include "text/utf8.h"

namespace vida {
namespace {

Glyph shaded_glyph(Colour upper, Colour lower) {
  constexpr int kDarkest = luminance(kPageColour) + 4;
  constexpr int kBrightest = 190;
  const Colour both = mix(upper, lower, 0.5F);
  const float share = static_cast<float>(luminance(both) - kDarkest) / (kBrightest - kDarkest);
  return {shade_symbol(share), luminance(upper) > luminance(lower) ? upper : lower};
}

}  // namespace

char32_t shade_symbol(float share) {
  constexpr std::u32string_view kShades = U" .:-=+*%#";
  return kShades[static_cast<std::size_t>(std::ceil(std::clamp(share, 0.0F, 1.0F) * (kShades.size() - 1)))];
}

Screen::Screen(int columns, int rows, Glyph glyph) : columns_(columns), rows_(rows), glyphs_(index(0, rows), glyph) {}

void Screen::fill(Rectangle area, Glyph glyph) {
  for (int row = std::max(area.y, 0); row < std::min(area.y + area.height, rows_); ++row) {
    for (int column = std::max(area.x, 0); column < std::min(area.x + area.width, columns_); ++column) {
      at(column, row) = glyph;
    }
  }
}

void Screen::paste(const Screen& other, int column, int row) {
  for (int y = std::max(row, 0); y < std::min(row + other.rows_, rows_); ++y) {
    for (int x = std::max(column, 0); x < std::min(column + other.columns_, columns_); ++x) {
      at(x, y) = other.at(x - column, y - row);
    }
  }
}

int Screen::write(int column, int row, std::string_view text, Colour ink) {
  const std::string safe = printable(text);
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t symbol = take_character(rest).code;
    const std::size_t width = display_width(before.substr(0, before.size() - rest.size()));
    for (std::size_t i = 0; i < width; ++i, ++column) {
      if (!contains(column, row)) continue;
      at(column, row).symbol = width == 1 ? symbol : U'?';
      at(column, row).ink = ink;
    }
  }
  return column;
}

Screen to_screen(const Image& image, bool blocks) {
  Screen screen(image.width(), (image.height() + 1) / 2);
  for (int row = 0; row < screen.rows(); ++row) {
    for (int column = 0; column < screen.columns(); ++column) {
      const Colour upper = image.at(column, 2 * row);
      const Colour lower = 2 * row + 1 < image.height() ? image.at(column, 2 * row + 1) : kPageColour;
      screen.at(column, row) = blocks ? half_blocks(upper, lower) : shaded_glyph(upper, lower);
    }
  }
  return screen;
}

}  // namespace vida
