// A board drawn as a grid: a line for each row, and a blank line between planes.
#include <algorithm>

#include "formats/patterns/grid_opening.h"
#include "formats/patterns/pattern_readers.h"
#include "text/accents.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// "Plane 2:", "z = 1" or "# New slice".
bool names_a_plane(std::string_view line) {
  const std::string lower = unaccented_lower(line.substr(0, 80));
  const std::vector<std::string_view> words = split_at(lower, " \t#:=,;-0123456789");
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    return is_word_among(word, "plane layer slice level z plano capa nivel");
  });
}

class GridReader {
 public:
  GridReader(LineReader& text, PatternFile& file, const RunVisitor& visit)
      : lines_(text), opening_(lines_), file_(file), visit_(visit) {}

  Shape read() {
    double_spaced_ = is_double_spaced();
    for (std::size_t i = opening_.first; i < opening_.lines.size(); ++i) read_line(opening_.lines[i]);
    while (const std::optional<GridLine> line = lines_.next()) read_line(*line);
    end_plane();
    board_.planes = at_.plane;
    warn_of_opening();
    return board_;
  }

 private:
  /// Planes of one row each are far less likely than a blank line after every row.
  bool is_double_spaced() const {
    const auto both_filled = [](const GridLine& a, const GridLine& b) {
      return !trim_blanks(a.text).empty() && !trim_blanks(b.text).empty();
    };
    const auto first = opening_.lines.begin() + static_cast<std::ptrdiff_t>(opening_.first);
    return std::adjacent_find(first, opening_.lines.end(), both_filled) == opening_.lines.end();
  }

  void read_line(const GridLine& line) {
    const GridRow& model = opening_.model;
    const GridRow row = opening_.row_of(line);
    const bool like_row = !row.cells.empty() && row.resembles(model) && !opening_.is_banner(line, row);
    if (like_row && row.wrong.empty()) return read_row(row, line.number);
    if (row.cells.empty() || (!like_row && names_a_plane(line.text))) {
      if (!double_spaced_) end_plane();
    } else if (like_row || !is_grid_filler(line)) {
      refuse_row(row, line);
    }
  }

  [[noreturn]] void refuse_row(const GridRow& row, const GridLine& line) const {
    line_failure(
        line.number,
        line.text.find(" ...") != std::string::npos && opening_.model.dead != "."
            ? tr("\"...\" stands for cells that were left out; save the whole array, with numpy.save, say")
            : tr("\"{}\" is not a cell of this grid, where a dead one is \"{}\" and a live one \"{}\"",
                 excerpt(row.resembles(opening_.model) ? row.wrong : trim_blanks(line.text)),
                 printable(opening_.model.dead), printable(opening_.model.alive.empty() ? "1" : opening_.model.alive)));
  }

  void read_row(const GridRow& row, std::uint64_t line) {
    const auto width = static_cast<std::int64_t>(row.cells.size());
    // Where dead cells are blank, a spreadsheet may leave out those at the end.
    if (board_.columns > 0 && width != board_.columns && !opening_.model.dead.empty()) {
      line_failure(line, tr("this row of the grid has {} cells, and those above it have {}", width, board_.columns));
    }
    board_.columns = std::max(board_.columns, width);
    for (auto cell = row.cells.begin();
         (cell = std::find(cell, row.cells.end(), GridCell::alive)) != row.cells.end();) {
      const auto end = std::find_if(cell, row.cells.end(), [](GridCell next) { return next != GridCell::alive; });
      visit_({{at_.row, cell - row.cells.begin(), at_.plane}, end - cell, 0, std::nullopt});
      cell = end;
    }
    ++at_.row;
    last_line_ = line;
  }

  void end_plane() {
    if (at_.row == 0) return;
    if (at_.plane > 0 && at_.row != board_.rows) {
      line_failure(last_line_, tr("blank lines part a grid's planes, but plane {} has {} rows and the first has {}",
                                  at_.plane + 1, at_.row, board_.rows));
    }
    board_.rows = at_.row;
    at_ = {0, 0, at_.plane + 1};
  }

  void warn_of_opening() const {
    const auto states = [&](std::int64_t side) {
      return std::count(opening_.sides.begin(), opening_.sides.end(), side) > 0;
    };
    if (states(board_.rows) && states(board_.columns)) return;
    if (!opening_.sides.empty()) {
      file_.warnings.push_back(
          fmt::format("{}: {}", file_.name, tr("the grid is {}, which is not the size above it", shape_text(board_))));
    } else if (!opening_.titles.empty() && !names_a_plane(opening_.titles[0].text)) {
      file_.warnings.push_back(at_line(file_.name, opening_.titles[0].number, skipped_title(opening_.titles[0].text)));
    }
  }

  [[noreturn]] void line_failure(std::uint64_t line, std::string_view message) const {
    throw InputError(at_line(file_.name, line, message));
  }

  GridLines lines_;
  GridOpening opening_;
  PatternFile& file_;
  const RunVisitor& visit_;
  bool double_spaced_ = false;
  Position at_;
  Shape board_{0, 0, 0};
  std::uint64_t last_line_ = 0;
};

}  // namespace

bool is_grid(const Source& source) {
  LineReader text(source);
  GridLines lines(text);
  return GridOpening(lines).is_grid();
}

std::optional<Shape> read_grid(LineReader& text, PatternFile& file, const RunVisitor& visit) {
  const Shape board = GridReader(text, file, visit).read();
  if (board.cells() == 0) throw InputError(tr("{}: it is empty", file.name));
  file.board = board;
  file.flat = board.flat();
  return board;
}

}  // namespace vida
