#include "app/play/page.h"

#include <algorithm>

#include "app/console.h"
#include "terminal/paint.h"
#include "terminal/wrap.h"
#include "text/accents.h"
#include "text/printable.h"

namespace vida {
namespace {

constexpr int kLinesAroundBoard = 10;
constexpr std::size_t kNarrowestPage = 20;

std::size_t page_width() { return std::max(static_cast<std::size_t>(terminal_size().columns), kNarrowestPage); }

/// Continued on lines that are indented as far as `start` goes.
std::string paragraph(const std::string& start, std::string_view text) {
  return wrapped(start, text, display_width(start), page_width());
}

void print_line(const std::string& text) { print(showable(text) + '\n'); }

}  // namespace

TextPage board_page() {
  return {static_cast<int>(page_width()), terminal_size().rows - kLinesAroundBoard, colours_of()};
}

std::string showable(std::string_view text) {
  return is_terminal(Channel::out) && !locale_is_utf8() ? without_accents(text) : std::string(text);
}

void say(std::string_view text) { print_line(paragraph("", text)); }

void say_emphasised(std::string_view text) {
  print_line(emphasised(paragraph("", text), Emphasis::heading, colours_of()));
}

void say_heading(std::string_view text) {
  print("\n");
  say_emphasised(text);
}

void say_problem(std::string_view message) {
  print_line(emphasised(paragraph("  ! ", printable(message)), Emphasis::problem, colours_of()));
}

void say_path(std::string_view label, std::string_view path) { print(showable(label) + ' ' + printable(path) + '\n'); }

void say_items(const std::vector<std::string>& items, std::string_view separator) {
  print_line(wrapped({}, {items.begin(), items.end()}, separator, 0, page_width()));
}

void say_table(const std::vector<TableRow>& rows) {
  std::size_t widest = 0;
  for (const TableRow& row : rows) widest = std::max(widest, display_width(row.key));
  for (const TableRow& row : rows) {
    if (widest > page_width() / 3) {
      print_line(paragraph("  ", row.key) + '\n' + paragraph("      ", row.text));
    } else {
      print_line(paragraph("  " + row.key + std::string(widest - display_width(row.key) + 2, ' '), row.text));
    }
  }
}

}  // namespace vida
