// A board in characters, its planes side by side. Every glyph is ASCII and is told apart without colour.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/board_part.h"
#include "render/image.h"
#include "vida/game.h"

namespace vida {

/// Returns the text in those colours; a colour that is left out stays the terminal's own.
using TextPainter = std::string (*)(std::string_view text, std::optional<Colour> ink, std::optional<Colour> paper);

/// Where the board is printed.
struct TextPage {
  int columns = 80;
  int lines = 16;               ///< How many the board can take without scrolling.
  TextPainter paint = nullptr;  ///< Null for no colour.
};

/// The sides of the part to print: the whole board if that needs only a little scrolling, else what fits the page.
Shape printable_shape(Shape board, const TextPage& page);

/// Gives `take` each line, with its newline, until it returns false. No line is wider than the page: a part that is
/// comes in strips of columns.
void draw_text_board(const BoardView& board, const BoardPart& part, const TextPage& page,
                     const std::function<bool(const std::string&)>& take);

struct TextLegendEntry {
  std::string glyph;  ///< One column, painted.
  std::string label;
};

/// The glyphs that this game can show. A site's is its small letter; the capital is a live cell on it.
std::vector<TextLegendEntry> cell_glyphs(const Scenario& scenario, const TextPage& page);
std::vector<TextLegendEntry> site_glyphs(const Scenario& scenario, const TextPage& page);

}  // namespace vida
