// Text in pictures. `size` is a magnification: capitals are 9 pixels high at size 1.
#pragma once

#include <string>
#include <string_view>

#include "vida/image.h"

namespace vida {

/// A line of text with the room for its accents and tails.
constexpr int line_height(float size) { return static_cast<int>(15 * size); }
/// From the top of the line.
constexpr int baseline(float size) { return static_cast<int>(12 * size); }

/// "10¹²". The exponent is not negative.
std::string power_of_ten(int exponent);

int text_width(std::string_view text, float size);

/// (x, y) is the top left corner of the line. The text is UTF-8, and a character without a glyph is drawn as `?`.
void draw_text(Image& image, int x, int y, std::string_view text, float size, Colour colour);

/// The same turned a quarter to the left around (x, y), to be read from the bottom up.
void draw_text_upwards(Image& image, int x, int y, std::string_view text, float size, Colour colour);

}  // namespace vida
