#include "app/watch/help.h"

#include <algorithm>
#include <array>

#include "terminal/wrap.h"
#include "text/translate.h"

namespace vida {
namespace {

struct HelpEntry {
  std::string_view keys;
  std::string_view action;
  std::string_view keys_in_words = {};  ///< Instead of `keys`, when they need translating.
};

constexpr std::array<HelpEntry, 22> kWatchHelp{{
    {"", translatable("play or pause"), translatable("Space")},
    {"n  b", translatable("one turn forward, one turn back")},
    {"+  -", translatable("faster, slower")},
    {"r  R", translatable("restart; restart with a new seed")},
    {"<  >", translatable("previous plane, next plane (also Page Up and Page Down)")},
    {"c", translatable("show the plane, the cube or both")},
    {"t  o", translatable("stop or turn the cube; cut it open")},
    {"z  x  f  a", translatable("zoom in, zoom out, show the whole board, follow the cells")},
    {"", translatable("move the cursor to read a cell, or turn the cube"), translatable("Arrows")},
    {"", translatable("pan (also H J K L)"), translatable("Shift+arrows")},
    {"w  v", translatable("say why that cell lives or dies; mark births and deaths")},
    {"", translatable("draw or erase the cell under the cursor"), translatable("Enter")},
    {"d  e", translatable("put the pen or the eraser down, or lift it")},
    {"u  g", translatable("undo a stroke; choose the genes to draw with")},
    {"P  C  /", translatable("lay a pattern; clear the board; change the rule")},
    {"Esc", translatable("lift the pen, hide the cursor")},
    {"", translatable("draw or erase; from afar, zoom in there"), translatable("Click")},
    {"", translatable("draw; from afar, or with Ctrl, pan; turn the cube"), translatable("Drag")},
    {"", translatable("zoom at the pointer; the right button erases"), translatable("Wheel")},
    {"i  m", translatable("show or hide all the figures and the legend; the sites")},
    {"s  p", translatable("save the game; save a picture")},
    {"q", translatable("quit")},
}};

constexpr int kHelpActionColumn = 17;

struct HelpLine {
  std::string_view keys;
  std::string action;
};

std::vector<HelpLine> help_page(int columns) {
  std::vector<HelpLine> page;
  for (const HelpEntry& entry : kWatchHelp) {
    std::string_view keys = entry.keys.empty() ? translated(entry.keys_in_words) : entry.keys;
    for (const std::string& line : wrapped_lines(translated(entry.action), columns - kHelpActionColumn)) {
      page.push_back({keys, line});
      keys = {};
    }
  }
  return page;
}

}  // namespace

int help_lines_hidden(int columns, int rows) {
  return std::max(static_cast<int>(help_page(columns).size()) - std::max(rows - 2, 1), 0);
}

void draw_help(Screen& screen, int first_line) {
  const int hidden = help_lines_hidden(screen.columns(), screen.rows());
  const std::vector<HelpLine> page = help_page(screen.columns());
  screen.fill({0, 0, screen.columns(), screen.rows()}, {});
  int row = 1 - std::min(first_line, hidden);
  for (const HelpLine& line : page) {
    screen.write(2, row, line.keys, kWatchAccentColour);
    screen.write(kHelpActionColumn, row++, line.action);
  }
  draw_page_bars(screen, tr("Keys and mouse"),
                 hidden > 0 ? tr("Arrows scroll; other keys go back") : tr("Any key goes back to the game"));
}

void draw_page_bars(Screen& screen, std::string_view title, std::string_view hint) {
  const auto bar = [&](int at, std::string_view text, Colour ink) {
    screen.fill({0, at, screen.columns(), 1}, {U' ', ink, kWatchBarColour});
    screen.write(2, at, text, ink);
  };
  bar(0, title, kTextColour);
  bar(screen.rows() - 1, hint, kFaintTextColour);
}

}  // namespace vida
