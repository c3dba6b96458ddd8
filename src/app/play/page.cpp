#include "app/play/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/console.h"
#include "terminal/screen_codes.h"
#include "text/accents.h"
#include "text/printable.h"
#include "text/words.h"

namespace vida {
namespace {

constexpr int kLinesAroundBoard = 10;
constexpr std::size_t kNarrowestPage = 20;

std::size_t page_width() { return std::max(static_cast<std::size_t>(terminal_size().columns), kNarrowestPage); }

std::size_t painted_width(std::string_view text) {
  std::size_t width = 0;
  for (const std::string_view piece : split_at(text, "\x1b")) {
    width += display_width(piece.data() == text.data() ? piece : piece.substr(piece.find('m') + 1));
  }
  return width;
}

/// The pieces after `start`, continued on lines that are indented as far.
template <class Pieces>
std::string flowed(std::string start, const Pieces& pieces, std::string_view separator) {
  const std::size_t width = page_width();
  const std::size_t indent = display_width(start);
  std::size_t used = indent;
  for (const std::string_view piece : pieces) {
    const std::size_t needed = painted_width(piece);
    if (used > indent) {
      const bool fits = used + separator.size() + needed <= width;
      start += fits ? std::string(separator) : '\n' + std::string(indent, ' ');
      used = fits ? used + separator.size() : indent;
    }
    start += piece;
    used += needed;
  }
  return start;
}

std::string paragraph(std::string start, std::string_view text) {
  return flowed(std::move(start), split_at(text, " "), " ");
}

std::string styled(std::string_view code, const std::string& text) {
  return colours_of() == ColourDepth::none ? text : "\x1b[" + std::string(code) + 'm' + text + "\x1b[0m";
}

void print_line(const std::string& text) { print(showable(text) + '\n'); }

template <ColourDepth depth>
std::string paint_text(std::string_view text, std::optional<Colour> ink, std::optional<Colour> paper) {
  const auto code = [](int layer, std::optional<Colour> colour) {
    if (!colour) return std::string();
    if (depth == ColourDepth::indexed256) return fmt::format("\x1b[{};5;{}m", layer, indexed_colour(*colour));
    return fmt::format("\x1b[{};2;{};{};{}m", layer, int{colour->red}, int{colour->green}, int{colour->blue});
  };
  return code(38, ink) + code(48, paper) + std::string(text) + "\x1b[0m";
}

TextPainter terminal_painter() {
  const ColourDepth depth = colours_of();
  if (depth == ColourDepth::none) return nullptr;
  return depth == ColourDepth::true_colour ? paint_text<ColourDepth::true_colour> : paint_text<ColourDepth::indexed256>;
}

}  // namespace

TextPage board_page() {
  return {static_cast<int>(page_width()), terminal_size().rows - kLinesAroundBoard, terminal_painter()};
}

std::string showable(std::string_view text) {
  return is_terminal(Channel::out) && !locale_is_utf8() ? without_accents(text) : std::string(text);
}

void say(std::string_view text) { print_line(paragraph("", text)); }

void say_heading(std::string_view text) { print_line('\n' + styled("1", paragraph("", text))); }

void say_problem(std::string_view message) { print_line(styled("31", paragraph("  ! ", printable(message)))); }

void say_path(std::string_view label, std::string_view path) { print(showable(label) + ' ' + printable(path) + '\n'); }

void say_items(const std::vector<std::string>& items, std::string_view separator) {
  print_line(flowed("", items, separator));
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
