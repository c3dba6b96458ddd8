// A board in characters, its planes side by side. Every glyph is ASCII and is told apart without colour.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "terminal/colour_depth.h"
#include "vida/game.h"

namespace vida {

/// Where the board is printed.
struct TextPage {
  int columns = 80;
  int lines = 16;  ///< How many the board can take without scrolling.
  ColourDepth colours = ColourDepth::none;
};

/// Whether a whole board fits the page's width, and needs only a little scrolling.
bool prints_whole(Shape board, const TextPage& page);

/// The sides of as much of a box as the page holds. With `whole_planes`, a plane may need a little scrolling.
Shape page_shape(const Box& box, bool flat, bool whole_planes, const TextPage& page);

/// Gives `take` each line, with its newline, until it returns false. No line is wider than the page: a part that is
/// comes in strips of columns. Changes are marked if there is `before`, the game one turn earlier.
void draw_text_board(const Game& game, const Game* before, const Box& part, const TextPage& page,
                     const std::function<bool(const std::string&)>& take);

/// A board's sides and edges, in a few words.
std::string board_text(const Scenario& scenario);

/// The glyphs that this game can show, each painted and followed by its meaning.
std::vector<std::string> text_legend(const Scenario& scenario, bool changes, const TextPage& page);

}  // namespace vida
