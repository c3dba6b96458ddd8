#include "formats/patterns/pattern_writers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "formats/patterns/pattern_room.h"
#include "model/box.h"
#include "model/geometry.h"
#include "model/row_runs.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::int64_t kLongestGollyLine = 20'000;

/// Gathers text into large pieces.
class PatternText {
 public:
  explicit PatternText(const std::function<void(std::string_view)>& write) : write_(write) {}

  void put(std::string_view text) {
    text_ += text;
    if (text_.size() >= kPiece) flush();
  }
  void put_number(std::int64_t number, char after) {
    std::array<char, 24> digits{};
    char* end = std::to_chars(digits.data(), &digits.back(), number).ptr;
    *end++ = after;
    put({digits.data(), end});
  }
  void repeat(char letter, std::int64_t count) {
    for (auto left = static_cast<std::size_t>(count); left > 0; left -= std::min(left, kPiece)) {
      text_.append(std::min(left, kPiece), letter);
      if (text_.size() >= kPiece) flush();
    }
  }
  void flush() {
    if (!text_.empty()) write_(text_);
    text_.clear();
  }

 private:
  static constexpr std::size_t kPiece = 1 << 16;

  const std::function<void(std::string_view)>& write_;
  std::string text_;
};

/// Calls visit(first cell, length, state, row) for the whole board, in the order of files.
template <class Visit>
void for_each_run_on_board(const BoardView& board, Visit visit) {
  const Shape shape = board.scenario().shape;
  Row cells;
  for (std::int64_t plane = 0; plane < shape.planes; ++plane) {
    for (std::int64_t row = 0; row < shape.rows; ++row) {
      board.read_row(plane, row, cells);
      for_each_run_in(cells, shape.columns, [&](std::int64_t column, std::int64_t length, int state) {
        visit(Position{row, column, plane}, length, state, cells);
      });
    }
  }
}

void write_cell_list(const BoardView& board, PatternText& out) {
  const bool genes = board.scenario().has_genes();
  out.put(genes ? "row,column,plane,gene1,gene2,gene3\n" : "row,column,plane\n");
  for_each_run_on_board(board, [&](Position at, std::int64_t length, int state, const Row& cells) {
    for (std::int64_t column = at.column; state == 1 && column < at.column + length; ++column) {
      out.put_number(at.row + 1, ',');
      out.put_number(column + 1, ',');
      out.put_number(at.plane + 1, genes ? ',' : '\n');
      for (std::size_t gene = 0; genes && gene < 3; ++gene) {
        out.put_number(cells.genes[gene][static_cast<std::size_t>(column)], gene < 2 ? ',' : '\n');
      }
    }
  });
}

/// Golly has no lettered spelling for fading states in 2D, and none at all in 3D, where vida's own has to do.
std::string rule_as_golly_spells_it(const Rule& rule, Shape shape) {
  if (shape.flat() == (rule.states == 2)) return to_string(rule, shape);
  const auto list = [&](Counts set) {
    std::string text;
    for (int count = 0; count < 32; ++count) {
      if ((set >> count & 1) != 0) text.append(text.empty() || shape.flat() ? "" : ",").append(std::to_string(count));
    }
    return text;
  };
  const std::string own = to_string(rule, shape);
  const std::string letter = rule.neighbourhood == Neighbourhood::full ? "" : own.substr(own.size() - 1);
  return shape.flat() ? fmt::format("{}/{}/{}{}", list(rule.survival), list(rule.birth), rule.states, letter)
                      : fmt::format("3D{}/{}{}", list(rule.survival), list(rule.birth), letter);
}

struct WrittenBox {
  Position corner;
  Shape sides{0, 0, 0};
  bool states_board = true;
};

WrittenBox box_around_cells(const BoardView& board) {
  Position first{kMaxSide, kMaxSide, kMaxSide};
  Position end;
  for_each_run_on_board(board, [&](Position at, std::int64_t length, int, const Row&) {
    first = {std::min(first.row, at.row), std::min(first.column, at.column), std::min(first.plane, at.plane)};
    end = {std::max(end.row, at.row + 1), std::max(end.column, at.column + length), at.plane + 1};
  });
  if (end.plane == 0) return {};
  return {first, {end.row - first.row, end.column - first.column, end.plane - first.plane}};
}

Position flat_corner_from_middle(const WrittenBox& box, Shape board) {
  return box.corner - Position{board.rows / 2, board.columns / 2, 0};
}

/// The box of the pattern that the game began with, if it holds all of `cells`, and a file of it that states no board
/// is read back onto this very board and place. Golly would put an RLE3 without a board in a corner.
std::optional<WrittenBox> plain_pattern_box(PatternFormat format, const Scenario& scenario, const WrittenBox& cells) {
  const Start& start = scenario.start;
  if (!scenario.shape.flat() || !start.pattern || !start.at) return std::nullopt;
  const WrittenBox box{*start.at, start.pattern->extent(), false};
  const Position inset = cells.corner - box.corner;
  if (cells.sides.rows > 0 && (!box.sides.contains(inset) || !fits_in(board_reaching(inset, cells.sides), box.sides)))
    return std::nullopt;
  if (format == PatternFormat::cells && box.corner != centred_corner(scenario.shape, box.sides)) return std::nullopt;
  const std::optional<Shape> held = board_near_middle(flat_corner_from_middle(box, scenario.shape), box.sides);
  return held && ample_board(*held, true) == scenario.shape ? std::optional(box) : std::nullopt;
}

/// The part of the board that the file spells out.
WrittenBox written_box(PatternFormat format, const BoardView& board, bool ample_room) {
  const bool may_be_plain = ample_room && board.figures().turn == 0;
  const WrittenBox whole{{}, board.scenario().shape};
  if (format == PatternFormat::cells && !may_be_plain) return whole;
  const WrittenBox cells = box_around_cells(board);
  const std::optional<WrittenBox> plain =
      may_be_plain ? plain_pattern_box(format, board.scenario(), cells) : std::nullopt;
  return plain.value_or(format == PatternFormat::cells ? whole : cells);
}

void write_drawn_cells(const BoardView& board, const WrittenBox& box, PatternText& out) {
  const Scenario& scenario = board.scenario();
  const Shape shape = scenario.shape;
  if (box.states_board) out.put(fmt::format("!Board: {}\n", shape_text(shape)));
  out.put(fmt::format("!Rule: {}\n", rule_as_golly_spells_it(scenario.rule, shape)));
  Row cells;
  for (std::int64_t row = box.corner.row; row < box.corner.row + box.sides.rows; ++row) {
    board.read_row(0, row, cells);
    std::int64_t written = box.corner.column;
    for_each_run_in(cells, shape.columns, [&](std::int64_t column, std::int64_t length, int state) {
      out.repeat('.', column - written);
      out.repeat(state == 1 ? 'O' : '.', length);
      written = column + length;
    });
    out.repeat('.', box.corner.column + box.sides.columns - written);
    out.put("\n");
  }
}

std::string rle_heading(const Scenario& scenario, const WrittenBox& box) {
  const Shape shape = scenario.shape;
  const std::string rule = rule_as_golly_spells_it(scenario.rule, shape);
  if (shape.flat()) {
    const Position corner = flat_corner_from_middle(box, shape);
    const std::string torus = box.states_board ? fmt::format(":T{},{}", shape.columns, shape.rows) : "";
    return fmt::format("#CXRLE Pos={},{}\nx = {}, y = {}, rule = {}{}\n", corner.column, corner.row, box.sides.columns,
                       box.sides.rows, rule, torus);
  }
  const std::int64_t side = std::max({shape.rows, shape.columns, shape.planes});
  // Golly ignores the keys that it does not know.
  const std::string board = shape == Shape{side, side, side} ? "" : fmt::format(" board={}", shape_text(shape));
  return fmt::format("3D version=1 size={} pos={},{},{}{}\nx={} y={} z={} rule={}\n", side, box.corner.column,
                     box.corner.row, box.corner.plane, board, box.sides.columns, box.sides.rows, box.sides.planes,
                     rule);
}

/// Lines of at most 70 characters, broken only between runs.
class RleRunWriter {
 public:
  RleRunWriter(PatternText& out, bool many_states) : out_(out), many_states_(many_states) {}

  /// Runs come in the order of files, from the pattern's corner.
  void put_cells(Position at, std::int64_t length, int state) {
    if (at.plane > next_.plane) put(at.plane - std::exchange(next_, {0, 0, at.plane}).plane, "/");
    if (at.row > next_.row) put(at.row - std::exchange(next_, {at.row, 0, at.plane}).row, "$");
    if (at.column > next_.column) put(at.column - next_.column, many_states_ ? "." : "b");
    const std::array<char, 2> letters{static_cast<char>('p' - 1 + (state - 1) / 24),
                                      static_cast<char>('A' + (state - 1) % 24)};
    put(length, many_states_ ? std::string_view(letters.data(), 2).substr(state > 24 ? 0 : 1) : "o");
    next_.column = at.column + length;
  }

  void end() {
    put(1, "!");
    out_.put("\n");
  }

 private:
  void put(std::int64_t count, std::string_view letters) {
    std::array<char, 24> run{};
    char* end = count == 1 ? run.data() : std::to_chars(run.data(), &run[20], count).ptr;
    const std::string_view text(run.data(), std::copy(letters.begin(), letters.end(), end));
    if (width_ + text.size() > 70) {
      out_.put("\n");
      width_ = 0;
    }
    out_.put(text);
    width_ += text.size();
  }

  PatternText& out_;
  bool many_states_;
  Position next_;
  std::size_t width_ = 0;
};

void write_rle(const BoardView& board, const WrittenBox& box, PatternText& out) {
  out.put(rle_heading(board.scenario(), box));
  RleRunWriter runs(out, board.scenario().rule.states > 2);
  for_each_run_on_board(board, [&](Position at, std::int64_t length, int state, const Row&) {
    runs.put_cells(at - box.corner, length, state);
  });
  runs.end();
}

std::vector<std::string> left_out_by_format(PatternFormat format, const Scenario& scenario) {
  const bool list = format == PatternFormat::csv;
  std::vector<std::string> parts;
  if (scenario.has_genes() && !list) parts.push_back(tr("the genes"));
  if (!scenario.start.inert.empty()) parts.push_back(tr("the inert cells"));
  if (scenario.rule.states > 2 && (list || format == PatternFormat::cells)) parts.push_back(tr("the fading cells"));
  // A cell list never holds the rule, so nobody expects the sites there either.
  if (!list && any_can_appear(scenario.sites)) parts.push_back(tr("the sites"));
  return parts;
}

std::optional<std::string> trouble_in_golly(PatternFormat format, const Scenario& scenario) {
  const Shape shape = scenario.shape;
  const bool birth_on_0 = (scenario.rule.birth & counts(0)) != 0;
  if (format == PatternFormat::rle && birth_on_0) return tr("Golly plays birth on 0 in its own way");
  if (format == PatternFormat::cells) {
    if (shape.columns >= kLongestGollyLine) return tr("Golly misreads rows this long, so give it an .rle file");
    if (scenario.rule != Rule{}) return tr("Golly will not find the rule in it");
  }
  if (format != PatternFormat::rle3) return std::nullopt;
  if (birth_on_0 || scenario.rule.states > 2) return tr("Golly has neither fading states nor birth on 0 in 3D");
  if (shape.rows == shape.columns && shape.rows == shape.planes && shape.rows >= kSmallestGollyCube &&
      shape.rows <= kLargestGollyCube) {
    return std::nullopt;
  }
  return tr("Golly's board is a cube of {} to {} cells a side, not {}", kSmallestGollyCube, kLargestGollyCube,
            shape_text(shape));
}

}  // namespace

std::optional<std::string> check_pattern_format(PatternFormat format, const Scenario& scenario) {
  if (format == PatternFormat::rle3 && scenario.shape.flat()) {
    throw InputError(tr("this format is for 3D boards; for a flat one use .rle"));
  }
  if ((format == PatternFormat::rle || format == PatternFormat::cells) && !scenario.shape.flat()) {
    throw InputError(tr("this format is for flat boards; for a 3D one use .rle3"));
  }
  std::optional<std::string> golly = trouble_in_golly(format, scenario);
  const std::vector<std::string> parts = left_out_by_format(format, scenario);
  if (parts.empty()) return golly;
  std::string list = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    list = i + 1 < parts.size() ? fmt::format("{}, {}", list, parts[i]) : tr("{} and {}", list, parts[i]);
  }
  const std::string loss = tr("this format leaves out {}, which a .vida file keeps", list);
  return golly ? fmt::format("{}; {}", loss, *golly) : loss;
}

void write_pattern(PatternFormat format, const BoardView& board, const std::function<void(std::string_view)>& write,
                   bool ample_room) {
  check_pattern_format(format, board.scenario());
  PatternText out(write);
  switch (format) {
    case PatternFormat::csv: write_cell_list(board, out); break;
    case PatternFormat::cells: write_drawn_cells(board, written_box(format, board, ample_room), out); break;
    case PatternFormat::rle:
    case PatternFormat::rle3: write_rle(board, written_box(format, board, ample_room), out); break;
  }
  out.flush();
}

std::string pattern_text(PatternFormat format, const BoardView& board) {
  std::string text;
  write_pattern(format, board, [&text](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace vida
