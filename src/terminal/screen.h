// A grid of coloured characters. With half blocks, each shows two pixels, one above the other, which makes them square.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "render/image.h"
#include "render/palette.h"

namespace vida {

constexpr char32_t kUpperHalfBlock = U'▀';

/// One character, one column wide.
struct Glyph {
  char32_t symbol = U' ';
  Colour ink = kTextColour;
  Colour paper = kPageColour;
  bool highlighted = false;  ///< Shown in reverse video, and only where there are no colours to make it stand out.

  friend constexpr bool operator==(const Glyph&, const Glyph&) = default;
};

/// Two pixels as one character.
constexpr Glyph half_blocks(Colour upper, Colour lower) {
  return {upper == lower ? U' ' : kUpperHalfBlock, upper, lower};
}

/// A plain character that is about `share` full: blank only for 0.
char32_t shade_symbol(float share);

class Screen {
 public:
  Screen() = default;
  Screen(int columns, int rows, Glyph glyph = {});

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  bool contains(int column, int row) const { return column >= 0 && column < columns_ && row >= 0 && row < rows_; }
  Glyph& at(int column, int row) { return glyphs_[index(column, row)]; }
  const Glyph& at(int column, int row) const { return glyphs_[index(column, row)]; }

  // These three leave out whatever falls off the screen.
  void fill(Rectangle area, Glyph glyph);
  void paste(const Screen& other, int column, int row);
  /// Writes UTF-8 text, made printable, on the paper that is there, and returns the column after it.
  /// A wide character becomes a question mark in each of its columns.
  int write(int column, int row, std::string_view text, Colour ink = kTextColour);

  friend bool operator==(const Screen&, const Screen&) = default;

 private:
  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(column);
  }

  int columns_ = 0;
  int rows_ = 0;
  std::vector<Glyph> glyphs_;
};

/// An image on kPageColour, as half blocks or else as plain characters that are denser where it is brighter.
Screen to_screen(const Image& image, bool blocks);

}  // namespace vida
