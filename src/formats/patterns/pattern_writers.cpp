#include "formats/patterns/pattern_writers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/patterns/pattern_room.h"
#include "model/geometry.h"
#include "model/rule_text.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::int64_t kLongestGollyLine = 20'000;

/// Text in memory is for boards that a person can look through.
constexpr std::uint64_t kMostCellsAsText = 100'000'000;

void write_cell_list(const BoardView& board, PatternText& out) {
  const bool genes = board.scenario().has_genes();
  out.put(genes ? "row,column,plane,gene1,gene2,gene3\n" : "row,column,plane\n");
  board.for_each_run(board.scenario().space(), [&](const Pattern::Run& run) {
    for (std::int64_t column = run.at.column; run.age == 0 && column < run.at.column + run.length; ++column) {
      out.put_number(run.at.row + 1, ',');
      out.put_number(column + 1, ',');
      out.put_number(run.at.plane + 1, genes ? ',' : '\n');
      for (std::size_t gene = 0; genes && gene < 3; ++gene)
        out.put_number(run.genes.value_or(Genes{})[gene], gene < 2 ? ',' : '\n');
    }
  });
}

/// The part of the board that a file spells out.
struct WrittenBox {
  Box box;
  bool states_board = true;
};

Position flat_corner_from_middle(const Box& box, Shape board) {
  return box.corner - Position{board.rows / 2, board.columns / 2, 0};
}

/// The box of the pattern that the game began with, if it holds all of `cells`, and a file of it that states no home
/// is read back onto this very home and place. Golly would put an RLE3 without a board in a corner.
std::optional<Box> plain_pattern_box(PatternFormat format, const Scenario& scenario, const Box& cells) {
  const Start& start = scenario.start;
  if (!scenario.shape.flat() || !start.pattern || !start.at) return std::nullopt;
  const Box box{*start.at, start.pattern->extent()};
  if (!box.contains(cells)) return std::nullopt;
  if (format == PatternFormat::cells && box.corner != centred_corner(scenario.shape, box.shape)) return std::nullopt;
  const std::optional<Shape> held = board_near_middle(flat_corner_from_middle(box, scenario.shape), box.shape);
  return held && ample_board(*held, true) == scenario.shape ? std::optional(box) : std::nullopt;
}

WrittenBox written_box(PatternFormat format, const BoardView& board) {
  const Scenario& scenario = board.scenario();
  const bool open = scenario.edges == Edges::none;
  if (format == PatternFormat::cells && !open) return {{{}, scenario.shape}};
  const Box cells = board.bounds().value_or(Box());
  const std::optional<Box> plain =
      open && board.figures().turn == 0 ? plain_pattern_box(format, scenario, cells) : std::nullopt;
  return {plain.value_or(cells), !plain};
}

std::string_view edges_name(const Scenario& scenario) { return kEdgesNames[static_cast<std::size_t>(scenario.edges)]; }

void write_drawn_cells(const BoardView& board, const WrittenBox& written, PatternText& out) {
  const Scenario& scenario = board.scenario();
  const Box box = written.box.empty() ? Box{{}, Shape{}} : written.box;
  if (written.states_board) {
    out.put(fmt::format("!Board: {}\n", shape_text(scenario.shape)));
    if (scenario.edges != Edges::wrap) out.put(fmt::format("!Edges: {}\n", edges_name(scenario)));
    if (scenario.edges == Edges::none) out.put(fmt::format("!At: {}, {}\n", box.corner.row + 1, box.corner.column + 1));
  }
  out.put(fmt::format("!Rule: {}\n", rule_as_golly_spells_it(scenario.rule, scenario.shape)));
  Position next;
  const auto fill_up_to = [&](Position at) {
    for (; next.row < at.row; next = {next.row + 1, 0, 0}) {
      out.repeat('.', box.shape.columns - next.column);
      out.put("\n");
    }
    out.repeat('.', at.column - std::exchange(next, at).column);
  };
  board.for_each_run(box, [&](const Pattern::Run& run) {
    if (run.age != 0) return;
    fill_up_to(run.at - box.corner);
    out.repeat('O', run.length);
    next.column += run.length;
  });
  fill_up_to({box.shape.rows, 0, 0});
}

std::string rle_heading(const Scenario& scenario, const WrittenBox& written) {
  const Shape shape = scenario.shape;
  const Box& box = written.box;
  if (shape.flat()) {
    const Position corner = flat_corner_from_middle(box, shape);
    const bool home = written.states_board && scenario.edges == Edges::none;
    return fmt::format("#CXRLE Pos={},{}\n{}x = {}, y = {}, rule = {}\n", corner.column, corner.row,
                       home ? fmt::format("#C Home: {}\n", shape_text(shape)) : "", box.shape.columns, box.shape.rows,
                       golly_rule_and_board(scenario));
  }
  const bool at_home = Box{{}, shape}.contains(box);
  const Shape held = at_home ? shape : Box{{}, shape}.joined({{}, box.shape}).shape;
  const std::int64_t side = std::min(kMaxSide, std::max({held.rows, held.columns, held.planes}));
  // Golly ignores the keys that it does not know. It takes no `pos` beyond its cube.
  std::string own = shape == Shape{side, side, side} ? "" : fmt::format(" board={}", shape_text(shape));
  if (scenario.edges != Edges::wrap) own += fmt::format(" edges={}", edges_name(scenario));
  return fmt::format("3D version=1 size={} {}={},{},{}{}\nx={} y={} z={} rule={}\n", side, at_home ? "pos" : "at",
                     box.corner.column, box.corner.row, box.corner.plane, own, box.shape.columns, box.shape.rows,
                     box.shape.planes, golly_rule_and_board(scenario));
}

void write_rle(const BoardView& board, const WrittenBox& written, PatternText& out) {
  out.put(rle_heading(board.scenario(), written));
  RleRunWriter runs(out, board.scenario().rule.states > 2);
  board.for_each_run(written.box,
                     [&](const Pattern::Run& run) { runs.put_run(run.at - written.box.corner, run.length, run.age); });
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
    if (shape.columns >= kLongestGollyLine && scenario.edges != Edges::none)
      return tr("Golly misreads rows this long, so give it an .rle file");
    if (scenario.rule != Rule{}) return tr("Golly will not find the rule in it");
  }
  if (format != PatternFormat::rle3) return std::nullopt;
  if (birth_on_0 || scenario.rule.states > 2) return tr("Golly has neither fading states nor birth on 0 in 3D");
  if (scenario.edges == Edges::walls) return tr("Golly has no walls in 3D");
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

std::string golly_rule_and_board(const Scenario& scenario) {
  const Shape shape = scenario.shape;
  std::string rule = rule_as_golly_spells_it(scenario.rule, shape);
  if (!shape.flat() || scenario.edges == Edges::none) return rule;
  return fmt::format("{}:{}{},{}", rule, scenario.edges == Edges::wrap ? 'T' : 'P', shape.columns, shape.rows);
}

void write_pattern(PatternFormat format, const BoardView& board, const TextSink& write) {
  check_pattern_format(format, board.scenario());
  check_cells_to_list(board);
  PatternText out(write);
  if (format == PatternFormat::csv) {
    write_cell_list(board, out);
  } else if (const WrittenBox written = written_box(format, board); format == PatternFormat::cells) {
    check_box_to_draw(board, written.box);
    write_drawn_cells(board, written, out);
  } else {
    write_rle(board, written, out);
  }
  out.flush();
}

std::string pattern_text(PatternFormat format, const BoardView& board) {
  check_cells_to_list(board, kMostCellsAsText);
  if (format == PatternFormat::cells) check_box_to_draw(board, written_box(format, board).box, kMostCellsAsText);
  std::string text;
  write_pattern(format, board, [&text](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace vida
