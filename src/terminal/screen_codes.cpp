#include "terminal/screen_codes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "text/utf8.h"

namespace vida {
namespace {

constexpr int kNoColourCode = -1;

/// A glyph as it looks at some depth. What cannot be seen, such as the ink of a blank, is left out.
struct GlyphLook {
  char32_t symbol = U' ';
  int ink = kNoColourCode;
  int paper = kNoColourCode;
  bool reversed = false;

  friend bool operator==(const GlyphLook&, const GlyphLook&) = default;
};

GlyphLook glyph_look(const Glyph& glyph, ColourDepth depth) {
  if (depth == ColourDepth::none) return {glyph.symbol, kNoColourCode, kNoColourCode, glyph.highlighted};
  const auto code = [depth](Colour colour) {
    return depth == ColourDepth::indexed256 ? indexed_colour(colour)
                                            : colour.red << 16 | colour.green << 8 | colour.blue;
  };
  const int paper = code(glyph.paper);
  const int ink = glyph.symbol == U' ' ? paper : code(glyph.ink);
  return ink == paper ? GlyphLook{U' ', kNoColourCode, paper} : GlyphLook{glyph.symbol, ink, paper};
}

/// Collects the sequences, knowing where the cursor is and which colours are set.
class GlyphWriter {
 public:
  explicit GlyphWriter(ColourDepth depth) : depth_(depth) {}

  void put(int column, int row, const GlyphLook& look) {
    move_to(column, row);
    if (look.reversed != pen_.reversed) codes_ += look.reversed ? "\x1b[7m" : "\x1b[m";
    pen_.reversed = look.reversed;
    set_colour(38, look.ink, pen_.ink);
    set_colour(48, look.paper, pen_.paper);
    append_utf8(look.symbol, codes_);
    ++column_;
  }

  std::string finish() {
    if (pen_ != GlyphLook{}) codes_ += "\x1b[m";
    return std::move(codes_);
  }

 private:
  void move_to(int column, int row) {
    if (row != row_) {
      fmt::format_to(std::back_inserter(codes_), "\x1b[{};{}H", row + 1, column + 1);
    } else if (column != column_) {
      fmt::format_to(std::back_inserter(codes_), "\x1b[{}C", column - column_);
    }
    row_ = row;
    column_ = column;
  }

  void set_colour(int layer, int code, int& current) {
    if (code == kNoColourCode || code == current) return;
    current = code;
    if (depth_ == ColourDepth::indexed256) {
      fmt::format_to(std::back_inserter(codes_), "\x1b[{};5;{}m", layer, code);
    } else {
      fmt::format_to(std::back_inserter(codes_), "\x1b[{};2;{};{};{}m", layer, code >> 16, code >> 8 & 255, code & 255);
    }
  }

  ColourDepth depth_;
  std::string codes_;
  GlyphLook pen_;
  int column_ = -1;
  int row_ = -1;
};

/// Whether it should keep its hue though a grey is nearer, as the muted colours of averaged genes should.
bool has_hue(Colour colour) {
  constexpr int kMostGreySpread = 12;
  constexpr int kMostSlateSpread = 32;  // The page, its lines and its text are bluish greys, and stay grey.
  constexpr int kLeastBrightness = 96;
  const bool slate = colour.red < colour.green && colour.green < colour.blue;
  const int high = std::max({colour.red, colour.green, colour.blue});
  const int spread = high - std::min({colour.red, colour.green, colour.blue});
  return high >= kLeastBrightness && spread > (slate ? kMostSlateSpread : kMostGreySpread);
}

}  // namespace

int indexed_colour(Colour colour) {
  // Colours 16 to 231 are a cube with the levels 0, 95, 135, 175, 215 and 255; the rest are the greys 8, 18, ... 238.
  using Parts = std::array<int, 3>;
  const Parts parts{colour.red, colour.green, colour.blue};
  const auto distance = [&parts](Parts other) {
    const auto square = [](int x) { return x * x; };
    return square(parts[0] - other[0]) + square(parts[1] - other[1]) + square(parts[2] - other[2]);
  };
  const auto cube_distance = [&](Parts steps) {
    for (int& step : steps) step = step == 0 ? 0 : 55 + 40 * step;
    return distance(steps);
  };
  Parts steps = parts;
  for (int& part : steps) part = part < 48 ? 0 : part < 115 ? 1 : (part - 35) / 40;

  if (!has_hue(colour)) {
    const int grey_step = std::clamp((parts[0] + parts[1] + parts[2] - 9) / 30, 0, 23);
    const int grey = 8 + 10 * grey_step;
    if (distance({grey, grey, grey}) < cube_distance(steps)) return 232 + grey_step;
  } else if (steps[0] == steps[1] && steps[1] == steps[2]) {
    Parts raised = steps;
    Parts lowered = steps;
    ++raised[std::max_element(parts.begin(), parts.end()) - parts.begin()];
    --lowered[std::min_element(parts.begin(), parts.end()) - parts.begin()];
    steps = cube_distance(raised) < cube_distance(lowered) ? raised : lowered;
  }
  return 16 + 36 * steps[0] + 6 * steps[1] + steps[2];
}

std::string screen_changes(const Screen& shown, const Screen& wanted, ColourDepth depth) {
  const bool same_size = shown.columns() == wanted.columns() && shown.rows() == wanted.rows();
  GlyphWriter writer(depth);
  for (int row = 0; row < wanted.rows(); ++row) {
    for (int column = 0; column < wanted.columns(); ++column) {
      if (same_size && shown.at(column, row) == wanted.at(column, row)) continue;
      const GlyphLook look = glyph_look(wanted.at(column, row), depth);
      if (!same_size || look != glyph_look(shown.at(column, row), depth)) writer.put(column, row, look);
    }
  }
  return writer.finish();
}

}  // namespace vida
