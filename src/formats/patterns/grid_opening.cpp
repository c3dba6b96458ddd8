#include "formats/patterns/grid_opening.h"

#include <algorithm>
#include <set>

#include "formats/patterns/list_headings.h"
#include "formats/patterns/pattern_readers.h"
#include "formats/patterns/table_fields.h"
#include "text/numbers.h"
#include "text/words.h"

namespace vida {
namespace {

constexpr std::size_t kMostGridBytesAhead = 8'000'000;

/// `6 7`, `6x7` or `6` as its numbers, and none for any other line.
std::vector<std::int64_t> stated_sides(std::string_view line) {
  line = trim_blanks(line.substr(0, line.find_last_not_of(",;\t ") + 1));
  if (const std::optional<Shape> shape = to_shape(line)) return {shape->rows, shape->columns, shape->planes};
  const std::vector<std::int64_t> numbers = to_integers(line).value_or(std::vector<std::int64_t>());
  const bool sizes = !line.starts_with('0') && numbers.size() <= 4 &&
                     std::all_of(numbers.begin(), numbers.end(), [](std::int64_t n) { return n > 0 && n < 100'000; });
  return sizes ? numbers : std::vector<std::int64_t>();
}

/// How many columns the line numbers in turn, as in `,0,1,2` or `"V1","V2","V3"`; 0 if it does not.
std::size_t numbered_columns(std::string_view line) {
  for (const char separator : kFieldSeparators) {
    TableFields fields = split_fields(line, separator);
    if (!fields.empty() && fields[0].empty()) fields.erase(fields.begin());
    std::int64_t next = !fields.empty() && fields[0] == "0" ? 0 : 1;
    const auto counts_on = [&](std::string_view field) {
      return to_integer(field.substr(field.starts_with('V') ? 1 : 0)) == next++;
    };
    if (fields.size() >= 3 && std::all_of(fields.begin(), fields.end(), counts_on)) return fields.size();
  }
  return 0;
}

/// What follows a row's number.
std::string_view without_row_label(std::string_view line) {
  line = trim_blanks(line);
  return line.substr(std::min(line.find_first_of(",;\t| "), line.size() - 1) + 1);
}

constexpr bool is_list_width(std::size_t values) { return values == 2 || values == 3 || values == 5 || values == 6; }

}  // namespace

bool is_grid_filler(const GridLine& line) { return is_table_filler(trim_blanks(line.text)); }

GridOpening::GridOpening(GridLines& text) {
  read_ahead(text);
  // Numbered columns make a header only if what follows is as wide, or one wider and numbered too.
  const auto header =
      std::find_if(lines.begin(), lines.end(), [](const GridLine& line) { return numbered_columns(line.text) > 0; });
  if (lines.end() - header > 2) {
    GridRow below(header[1].text);
    labelled = below.cells.size() == numbered_columns(header->text) + 1 &&
               header[1].text.substr(0, header[1].text.find_first_of(",;\t|", 1)) !=
                   header[2].text.substr(0, header[2].text.find_first_of(",;\t|", 1));
  }
  find_model();
  for (; first < lines.size() && !is_first_row(lines[first]); ++first) {
    const std::vector<std::int64_t> numbers = stated_sides(lines[first].text);
    if (is_grid_filler(lines[first]) || numbered_columns(lines[first].text) + 1 > model.cells.size()) continue;
    sides.insert(sides.end(), numbers.begin(), numbers.end());
    if (numbers.empty()) titles.push_back(lines[first]);
  }
}

/// Equal lines count once, so that a margin of dead rows cannot hide what the live cells look like.
void GridOpening::read_ahead(GridLines& text) {
  for (std::size_t different = 0, bytes = 0; different < kLinesThatDecide && bytes < kMostGridBytesAhead;) {
    std::optional<GridLine> line = text.next();
    if (!line) return;
    if (lines.empty() || line->text != lines.back().text) ++different;
    bytes += line->text.size() + sizeof(GridLine);
    lines.push_back(std::move(*line));
  }
}

void GridOpening::find_model() {
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (line != lines.rbegin() && line->text == line[-1].text) continue;
    const GridRow row = row_of(*line);
    if (row.cells.size() < 2 || row.count(GridCell::blank) == row.cells.size()) continue;
    if (model.cells.empty() && row.resembles(model)) model = row;
    const bool same_layout =
        row.packed == model.packed && (model.dead.empty() || row.cells.size() == model.cells.size());
    if (!row.agrees_with(model) || !same_layout) continue;
    if (model.dead.empty() && row.cells.size() == model.cells.size()) model.dead = row.dead;
    if (model.alive.empty() && (model.dead != "0" || !row.packed || row.alive == "1" || !row.dead.empty()))
      model.alive = row.alive;
  }
  if (!model.dead.empty()) model.trim();
}

GridRow GridOpening::row_of(const GridLine& line) const {
  GridRow row(labelled && !trim_blanks(line.text).empty() ? without_row_label(line.text) : line.text);
  if (!model.dead.empty()) row.trim();
  return row;
}

bool GridOpening::is_banner(const GridLine& line, const GridRow& row) const {
  return row.dead.empty() && line.text.starts_with('#') && row.cells.size() != model.cells.size();
}

/// A damaged first row must be an error rather than a title.
bool GridOpening::is_first_row(const GridLine& line) const {
  if (numbered_columns(line.text) > 0) return false;
  const GridRow row = row_of(line);
  if (row.cells.empty() || row.packed != model.packed) return false;
  if (!row.resembles(model))
    return !row.packed && row.wrong.empty() && row.count(GridCell::alive) == model.cells.size() &&
           !is_grid_filler(line);
  if (row.cells.size() == model.cells.size()) return row.wrong.empty() || stated_sides(line.text).empty();
  return row.wrong.empty() && !is_banner(line, row) && (model.dead.empty() || stated_sides(line.text).empty());
}

bool GridOpening::is_grid() const {
  if (model.cells.empty() || first == lines.size()) return false;
  std::size_t rows = 0;
  std::size_t others = 0;
  bool like_row = false;
  for (std::size_t i = first; i < lines.size(); ++i) {
    if (i == first || lines[i].text != lines[i - 1].text) like_row = row_of(lines[i]).resembles(model);
    if (like_row && !trim_blanks(lines[i].text).empty()) {
      ++rows;
    } else if (!is_grid_filler(lines[i])) {
      ++others;
    }
  }
  if (others >= rows) return false;
  const bool digits = model.dead == "0" || model.alive == "1";
  if (digits) return model.packed ? rows > 1 || model.cells.size() > 2 : !is_cell_list();
  if (model.dead.empty())
    return model.count(GridCell::blank) > 0 ||
           (!model.packed && model.alive != "O" && model.alive != "o" && model.alive != "*" && rows > 1);
  // Dots with O or * are a .cells file, which states no size and whose comments start with "!".
  const bool as_cells = model.dead == "." && std::string_view("Oo*").find(model.alive) != std::string_view::npos;
  const auto is_cells_remark = [](const GridLine& line) { return line.text.starts_with('!'); };
  if (model.dead == "." && std::any_of(titles.begin(), titles.end(), is_cells_remark)) return false;
  const auto width = static_cast<std::int64_t>(model.cells.size());
  return as_cells ? std::count(sides.begin(), sides.end(), width) > 0 : rows > 1 || !model.alive.empty();
}

/// A header makes it a list, and so does a row of other numbers that is as long as a cell's. So do pairs that all
/// differ, or one cell's row alone.
bool GridOpening::is_cell_list() const {
  const auto width = static_cast<std::int64_t>(model.cells.size());
  std::set<std::string_view> rows;
  bool different_rows = true;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view text = trim_blanks(lines[i].text);
    if (i < first && list_headings(text.substr(text.starts_with('#') ? 1 : 0))) return true;
    const std::optional<NumberRow> numbers = as_number_row(text);
    if (!numbers || (labelled && i >= first)) {
      different_rows = different_rows && (i < first || is_grid_filler(lines[i]));
      continue;
    }
    const std::size_t values = filled_fields(split_fields(text, numbers->separator));
    const std::vector<std::int64_t> stated = stated_sides(text);
    const bool heads_grid = i < first && !model.dead.empty() &&
                            (std::count(stated.begin(), stated.end(), width) > 0 || numbered_columns(text) > 0);
    if (is_list_width(values) && !heads_grid && (i < first || !GridRow(text).wrong.empty())) return true;
    if (i >= first) different_rows = different_rows && values == model.cells.size() && rows.insert(text).second;
  }
  return different_rows && (width == 2 || (rows.size() == 1 && is_list_width(model.cells.size())));
}

}  // namespace vida
