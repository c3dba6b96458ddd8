// What the game prints, fitted to the terminal's width and to what it can show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "terminal/text_board.h"

namespace vida {

/// The terminal as it is now, less the lines that a turn's figures take.
TextPage board_page();

/// The text as the terminal can show it: without accents if its locale is not UTF-8.
std::string showable(std::string_view text);

/// A paragraph, broken between words.
void say(std::string_view text);
/// The same in bold.
void say_emphasised(std::string_view text);
/// In bold, after an empty line.
void say_heading(std::string_view text);
/// Why an answer was not taken.
void say_problem(std::string_view message);
/// A label and a path on one line however long, so that it can be copied or clicked.
void say_path(std::string_view label, std::string_view path);

/// Items in a row, as many to a line as fit. They may be painted.
void say_items(const std::vector<std::string>& items, std::string_view separator);

struct TableRow {
  std::string key;
  std::string text;
};
/// Indented keys, each with its text beside it.
void say_table(const std::vector<TableRow>& rows);

}  // namespace vida
