// The formats that draw a character for each cell: .cells and Life 1.05, with its twin of coordinates, Life 1.06.
#include <algorithm>
#include <utility>

#include "formats/patterns/pattern_readers.h"
#include "formats/patterns/stated_rule.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr bool is_drawn_alive(char letter) { return letter == 'O' || letter == 'o' || letter == '*'; }

class DrawnRows {
 public:
  DrawnRows(LineReader& text, const RunVisitor& visit) : text_(text), visit_(visit) {}

  /// Reads the current line as the row whose first cell is `at`, and returns its number of cells.
  std::int64_t read(Position at) {
    Pattern::Run run{at, 0, 0, std::nullopt};
    std::int64_t blanks = 0;
    do {
      const std::string_view piece = text_.piece();
      for (std::size_t i = 0; i < piece.size(); ++i) {
        if (piece[i] == ' ' || piece[i] == '\t') {
          ++blanks;
          continue;
        }
        note_blanks(std::exchange(blanks, 0), run.at.column + run.length == at.column);
        if (is_drawn_alive(piece[i])) {
          ++run.length;
        } else if (piece[i] == '.') {
          end_run(run);
          ++run.at.column;
          has_dots_ = true;
        } else {
          text_.fail_at(i,
                        tr("\"{}\" is not a cell; a dot is a dead one, and O or * a live one", text_.character_at(i)));
        }
      }
    } while (text_.next_piece());
    end_run(run);
    const std::int64_t width = run.at.column - at.column;
    if (first_width_ == kUnseen) first_width_ = width;
    same_widths_ = same_widths_ && width == first_width_;
    return width;
  }

  /// Some people draw dead cells as spaces and others only lay the rows out with them. It is layout for certain if
  /// all rows have the same indentation, or if dots make them all equally long.
  void check_blanks(const std::string& name) const {
    if (line_of_odd_blanks_ == 0 || (has_dots_ && same_widths_)) return;
    throw InputError(
        at_line(name, line_of_odd_blanks_, tr("the spaces here may or may not be dead cells; draw those as dots")));
  }

 private:
  static constexpr std::int64_t kUnseen = -1;

  void note_blanks(std::int64_t blanks, bool at_start) {
    if (at_start && indentation_ == kUnseen) indentation_ = blanks;
    if (blanks != (at_start ? indentation_ : 0) && line_of_odd_blanks_ == 0) line_of_odd_blanks_ = text_.line_number();
  }

  void end_run(Pattern::Run& run) const {
    if (run.length > 0) visit_(run);
    run.at.column += std::exchange(run.length, 0);
  }

  LineReader& text_;
  const RunVisitor& visit_;
  std::int64_t indentation_ = kUnseen;
  std::int64_t first_width_ = kUnseen;
  bool same_widths_ = true;
  bool has_dots_ = false;
  std::uint64_t line_of_odd_blanks_ = 0;
};

/// vida writes "!Rule:", "!Board:", "!Edges:" and "!At:", for which the format has no other place.
void read_cells_comment(std::string_view line, const LineReader& text, PatternFile& file) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return;
  const std::string key = ascii_lower(trim_blanks(line.substr(1, colon - 1)));
  const std::string_view value = line.substr(colon + 1);
  if (key == "edges") state_edges(value, file);
  if (const auto at = to_coordinates(value); key == "at" && file.edges && at && at->size() == 2)
    file.corner = Position{(*at)[0] - 1, (*at)[1] - 1, 0};
  if (key == "rule") state_rule_in_comment(value, text, file);
  if (const std::optional<Shape> board = to_shape(value); key == "board" && board && board->flat()) file.board = board;
}

/// A row drawn with # for live cells must not pass for a comment.
bool is_cells_comment(std::string_view line, bool among_rows) {
  if (line[0] != '#') return line[0] == '!';
  return line.find_first_not_of("#.") != std::string_view::npos ||
         (!among_rows && line.find('.') == std::string_view::npos);
}

std::optional<Position> life_position(std::string_view numbers) {
  const std::optional<std::vector<std::int64_t>> pair = to_coordinates(numbers);
  if (!pair || pair->size() != 2) return std::nullopt;
  return Position{(*pair)[1], (*pair)[0], 0};
}

/// #N is Conway's rule, #R another one, and #P moves `at` to the corner of the next block of rows.
void read_life_comment(std::string_view line, const LineReader& text, PatternFile& file, Position& at) {
  const std::string mark = ascii_lower(line.substr(0, 2));
  const std::string_view rest = line.substr(mark.size());
  // A word such as "#Random" starts an ordinary comment.
  const bool has_value = !rest.empty() && std::string_view(" \t-+0123456789").find(rest[0]) != std::string_view::npos;
  if (mark == "#n" && rest.empty()) state_rule("B3/S23", text, file);
  if (mark == "#r" && has_value) state_rule(rest, text, file);
  if (mark != "#p" || !has_value) return;
  const std::optional<Position> corner = life_position(rest);
  if (!corner) text.fail(tr("#P needs two whole numbers, the column and the row, as in #P -3 0"));
  at = *corner;
  file.from_middle = Position{};
}

}  // namespace

std::optional<Shape> read_cells(LineReader& text, PatternFile& file, const RunVisitor& visit) {
  DrawnRows rows(text, visit);
  Shape box{0, 0, 1};
  std::int64_t row = 0;
  bool has_comments = false;  // Below one, a line that is no row is no title either.
  while (text.next_line()) {
    const std::string_view line = trim_blanks(text.piece());
    const bool among_rows = box.rows > 0;
    if (line.empty() && text.piece().size() <= LineReader::kLongestLine) {
      ++row;
    } else if (!line.empty() && is_cells_comment(line, among_rows)) {
      read_cells_comment(line, text, file);
      has_comments = true;
      if (!among_rows) row = 0;
    } else if (!among_rows && !has_comments && !line.starts_with('#') && !looks_like_drawn_row(line)) {
      warn_of_skipped_line(text, file);
      row = 0;
    } else {
      box.columns = std::max(box.columns, rows.read({row, 0, 0}));
      box.rows = ++row;
    }
  }
  rows.check_blanks(file.name);
  return Shape{std::max<std::int64_t>(box.rows, 1), std::max<std::int64_t>(box.columns, 1), 1};
}

std::optional<Shape> read_life(LineReader& text, PatternFile& file, const RunVisitor& visit) {
  DrawnRows rows(text, visit);
  Position at;
  bool opened = false;  // Only a title can stand above the first line with a #.
  while (text.next_line()) {
    const std::string_view line = trim_blanks(text.piece());
    opened = opened || line.starts_with('#');
    if (line.empty()) continue;
    if (!opened) {
      warn_of_skipped_line(text, file);
    } else if (line[0] == '#') {
      read_life_comment(line, text, file, at);
    } else if (const std::optional<Position> cell = life_position(line)) {
      visit({*cell, 1, 0, std::nullopt});
      file.from_middle = Position{};
    } else if (file.kind == FileKind::life106) {
      text.fail(tr("a cell in Life 1.06 is two whole numbers, its column and its row, as in -3 0"));
    } else {
      rows.read(at);
      ++at.row;
    }
  }
  rows.check_blanks(file.name);
  return std::nullopt;
}

bool looks_like_drawn_row(std::string_view line) {
  const auto cells = std::count_if(line.begin(), line.end(), [](char c) { return c == '.' || is_drawn_alive(c); });
  const auto blanks = std::count_if(line.begin(), line.end(), [](char c) { return c == ' ' || c == '\t'; });
  if (line.starts_with('.') && line.find_first_of("0123456789") == std::string_view::npos) return true;
  return static_cast<std::size_t>(cells * 2 + blanks) > line.size() &&
         line.find_first_of("0123456789b$") == std::string_view::npos;
}

}  // namespace vida
