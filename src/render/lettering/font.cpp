#include "render/lettering/font.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "render/lettering/glyphs.h"
#include "render/mask.h"
#include "text/numbers.h"
#include "text/utf8.h"
#include "text/words.h"

namespace vida {
namespace {

struct FontGlyph {
  float width = 0;                // Between the middles of its outermost strokes.
  std::vector<ScreenPoint> ends;  // Two for each straight piece.
};

ScreenPoint glyph_point(std::string_view text) {
  const std::vector<std::string_view> parts = split_at(text.substr(text[0] == '~' ? 1 : 0), ",");
  return {static_cast<float>(to_decimal(parts[0]).value_or(0)), static_cast<float>(to_decimal(parts[1]).value_or(0))};
}

/// A conic arc, a little fuller than an ellipse's quarter.
void add_rounded_corner(FontGlyph& glyph, ScreenPoint from, ScreenPoint corner, ScreenPoint to) {
  constexpr int kPieces = 6;
  ScreenPoint pen = from;
  for (int piece = 1; piece <= kPieces; ++piece) {
    const float t = static_cast<float>(piece) / kPieces;
    const float a = (1 - t) * (1 - t);
    const float b = 1.5F * t * (1 - t);
    const float c = t * t;
    glyph.ends.push_back(pen);
    pen = {(a * from.x + b * corner.x + c * to.x) / (a + b + c), (a * from.y + b * corner.y + c * to.y) / (a + b + c)};
    glyph.ends.push_back(pen);
  }
}

FontGlyph traced_glyph(const GlyphPath& source) {
  FontGlyph glyph{source.path.empty() ? 1.0F : 0.0F, {}};
  if (source.path.empty()) return glyph;
  for (const std::string_view stroke : split_at(source.path, ";")) {
    const std::vector<std::string_view> words = split_at(trim_blanks(stroke), " ");
    ScreenPoint pen = glyph_point(words[0]);
    for (std::size_t i = 1; i < words.size(); ++i) {
      const ScreenPoint point = glyph_point(words[i]);
      if (words[i][0] == '~') {
        ScreenPoint to = glyph_point(words[i + 1]);
        if (words[i + 1][0] == '~') to = {(point.x + to.x) / 2, (point.y + to.y) / 2};
        add_rounded_corner(glyph, pen, point, to);
      } else {
        glyph.ends.insert(glyph.ends.end(), {pen, point});
      }
      pen = glyph.ends.back();
    }
  }
  for (const ScreenPoint end : glyph.ends) glyph.width = std::max(glyph.width, end.x);
  if (source.character >= U'0' && source.character <= U'9') glyph.width = 4;  // So that numbers line up.
  return glyph;
}

FontGlyph glyph_of(char32_t character) {
  for (const GlyphPath& source : kGlyphPaths) {
    if (source.character == character) return traced_glyph(source);
  }
  for (const AccentedLetters& group : kAccentedLetters) {
    const std::size_t place = group.letters.find(character);
    if (place == std::u32string_view::npos) continue;
    FontGlyph letter = glyph_of(group.bases[place]);
    const FontGlyph mark = glyph_of(group.mark);
    const float rise = group.bases[place] <= U'Z' ? 2.1F : 0;
    for (const ScreenPoint end : mark.ends)
      letter.ends.push_back({end.x + (letter.width - mark.width) / 2, end.y - rise});
    return letter;
  }
  const std::size_t digit = kSuperscripts.find(character);
  if (digit == std::u32string_view::npos) return glyph_of(U'?');
  FontGlyph raised = glyph_of(U'0' + digit);
  raised.width *= 0.6F;
  for (ScreenPoint& end : raised.ends) end = {end.x * 0.65F, end.y * 0.62F - 1.2F};
  return raised;
}

struct InkedGlyph {
  int advance;
  Mask ink;
};

int letter_gap(float size) { return size > 1 ? static_cast<int>(std::lround(size * 1.3F)) : 1; }

/// Takes the first character off the text.
const InkedGlyph& take_glyph(std::string_view& text, float size, bool upwards) {
  thread_local std::map<std::tuple<char32_t, float, bool>, InkedGlyph> inked;
  const char32_t character = take_character(text).code;
  const std::tuple key{character, size, upwards};
  if (const auto found = inked.find(key); found != inked.end()) return found->second;
  FontGlyph glyph = glyph_of(character);
  // The paths are narrow for the sake of the smallest size. Larger letters are widened to a whole number of pixels.
  const float width = size > 1 ? std::round(glyph.width * size * 1.12F) : glyph.width;
  const float stretch = glyph.width > 0 ? width / glyph.width : 0;
  for (ScreenPoint& end : glyph.ends) {
    end = {end.x * stretch + size / 2, static_cast<float>(baseline(size)) + (end.y - 8.5F) * size};
    if (upwards) end = {end.y, -end.x};
  }
  Mask ink(glyph.ends, size);
  for (std::size_t i = 0; i < glyph.ends.size(); i += 2) ink.add_stroke(glyph.ends[i], glyph.ends[i + 1], size);
  ink.coarsen(size < 2.5F ? 4 : 16);                          // A few levels of ink leave a palette to the cells.
  const int parting = character == U'.' && size < 2 ? 1 : 0;  // Or the two dots of a range would look like one.
  const int advance = static_cast<int>(std::lround(width + size)) + letter_gap(size) + parting;
  return inked.emplace(key, InkedGlyph{advance, std::move(ink)}).first->second;
}

}  // namespace

std::string power_of_ten(int exponent) {
  constexpr std::array<std::string_view, 10> kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char digit : std::to_string(exponent)) text += kRaised[digit - '0'];
  return text;
}

int text_width(std::string_view text, float size) {
  int width = 0;
  while (!text.empty()) width += take_glyph(text, size, false).advance;
  return std::max(0, width - letter_gap(size));
}

void draw_text(Image& image, int x, int y, std::string_view text, float size, Colour colour) {
  while (!text.empty()) {
    const InkedGlyph& glyph = take_glyph(text, size, false);
    glyph.ink.paint(image, colour, 1, x, y);
    x += glyph.advance;
  }
}

void draw_text_upwards(Image& image, int x, int y, std::string_view text, float size, Colour colour) {
  while (!text.empty()) {
    const InkedGlyph& glyph = take_glyph(text, size, true);
    glyph.ink.paint(image, colour, 1, x, y);
    y -= glyph.advance;
  }
}

}  // namespace vida
