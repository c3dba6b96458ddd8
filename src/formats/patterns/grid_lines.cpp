#include "formats/patterns/grid_lines.h"

#include <algorithm>
#include <utility>

#include "formats/patterns/table_fields.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "text/utf8.h"
#include "text/words.h"

namespace vida {
namespace {

constexpr std::size_t kLongestGridLine = 64'000'000;
constexpr std::u32string_view kDeadSymbols = U".-_·□░○◯◻⬜⚪";
constexpr std::string_view kEmojiStyle = "\uFE0F";

/// The symbol that a field shows, and whether it is a live cell's; nothing if it is no cell.
std::optional<std::pair<std::string_view, bool>> grid_symbol(std::string_view field) {
  if (field == "0" || field == "1") return std::pair(field, field == "1");
  const Utf8Character first = first_character(field);
  if (first.bytes == field.size() && (first.code < '0' || first.code > '9')) {
    return std::pair(field, kDeadSymbols.find(first.code) == std::u32string_view::npos);
  }
  const std::optional<bool> truth = field_truth(field);
  const std::optional<double> number = truth ? (*truth ? 1 : 0) : field_number(field);
  if (!number || (*number != 0 && *number != 1)) return std::nullopt;
  return std::pair(std::string_view(number == 1 ? "1" : "0"), number == 1);
}

bool same_grid_symbol(std::string_view a, std::string_view b) {
  return a.empty() || b.empty() || a == b || (a.size() == 1 && ascii_lower(a) == ascii_lower(b));
}

}  // namespace

std::optional<GridLine> GridLines::next() {
  while (ready_.empty()) {
    if (!text_.next_line()) return std::nullopt;
    std::string line = text_.joined_line(kLongestGridLine);
    if (line.size() + list_.size() >= kLongestGridLine) {
      text_.fail(tr("the line is longer than the limit of {} characters", grouped(kLongestGridLine)));
    }
    replace_all(line, kEmojiStyle, "");
    const std::string_view start = trim_blanks(line);
    if (depth_ == 0 && !start.starts_with('[') && start.find("([") == std::string_view::npos) {
      return GridLine{text_.line_number(), std::move(line)};
    }
    split_lists(line);
  }
  GridLine line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

void GridLines::split_lists(std::string_view line) {
  for (const char letter : line) {
    if (letter == '[') {
      ++depth_;
      list_.clear();
    } else if (letter == ']' && depth_ > 0) {
      --depth_;
      const bool closes_plane = list_.find_first_not_of(", \t") == std::string::npos;
      ready_.push_back({text_.line_number(), closes_plane ? "" : list_});
      list_.clear();
    } else if (depth_ > 0) {
      list_ += letter;
    }
  }
  list_ += ' ';
}

GridRow::GridRow(std::string_view line) {
  const auto add = [&](std::string_view field) {
    if (field.empty()) return cells.push_back(GridCell::blank);
    const auto symbol = grid_symbol(field);
    std::string& known = symbol && symbol->second ? alive : dead;
    if (!symbol || !same_grid_symbol(known, symbol->first)) {
      if (wrong.empty()) wrong = field;
      return cells.push_back(GridCell::wrong);
    }
    if (known.empty()) known = symbol->first;
    cells.push_back(symbol->second ? GridCell::alive : GridCell::dead);
  };
  std::string_view bare = trim_blanks(line);
  // In "0,0 1,0" the commas are decimal ones.
  const bool decimal_commas = bare.find(",0") == 1 && bare.find(' ') < bare.find(',', 2);
  for (const char separator : kFieldSeparators) {
    if ((separator == '\t' ? line : bare).find(separator) == std::string_view::npos) continue;
    if (separator == ',' && decimal_commas) continue;
    // Tabs around a packed row only lay it out.
    if (separator == '\t' && bare.find('\t') == std::string_view::npos && bare.size() > 1) continue;
    const TableFields fields = split_fields(line, separator);
    std::for_each(fields.begin(), fields.end(), add);
    const auto columns = static_cast<std::size_t>(std::count(line.begin(), line.end(), separator)) + 1;
    if (separator != ' ' && line.find('"') == std::string_view::npos) cells.resize(columns, GridCell::blank);
    return;
  }
  packed = true;
  while (!bare.empty()) {
    const std::size_t bytes = first_character(bare).bytes;
    add(bare.substr(0, bytes));
    bare.remove_prefix(bytes);
  }
}

std::size_t GridRow::count(GridCell kind) const {
  return static_cast<std::size_t>(std::count(cells.begin(), cells.end(), kind));
}

bool GridRow::resembles(const GridRow& other) const {
  return 2 * count(GridCell::wrong) < cells.size() - count(GridCell::blank) + (wrong.empty() ? 1 : 0) &&
         same_grid_symbol(dead, other.dead) && same_grid_symbol(alive, other.alive);
}

bool GridRow::agrees_with(const GridRow& other) const { return wrong.empty() && resembles(other); }

void GridRow::trim() {
  while (!cells.empty() && cells.back() == GridCell::blank) cells.pop_back();
  cells.erase(cells.begin(), std::find_if(cells.begin(), cells.end(), [](GridCell c) { return c != GridCell::blank; }));
}

}  // namespace vida
