// The page of keys.
#pragma once

#include "terminal/screen.h"

namespace vida {

constexpr Colour kWatchAccentColour{255, 200, 87};
constexpr Colour kWatchBarColour{33, 41, 56};

/// The top and the bottom line of a page that covers the screen.
void draw_page_bars(Screen& screen, std::string_view title, std::string_view hint);

/// Covers the screen, from that line of the page on.
void draw_help(Screen& screen, int first_line);

/// How far the page can scroll on a screen of that size.
int help_lines_hidden(int columns, int rows);

}  // namespace vida
