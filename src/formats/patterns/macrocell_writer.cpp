#include "formats/patterns/macrocell_writer.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <string>
#include <utility>

#include "formats/patterns/macrocell_nodes.h"
#include "formats/patterns/pattern_writers.h"
#include "text/numbers.h"
#include "vida/tree.h"

namespace vida {
namespace {

using Quarters = std::array<std::uint64_t, 4>;

/// Each square is a line, and is known by the line's number.
class MacrocellLines {
 public:
  explicit MacrocellLines(PatternText& out) : out_(out) {}

  std::uint64_t count() const { return count_; }

  void add_drawing(std::uint64_t cells) {
    std::string line;
    for (; cells != 0; cells >>= 8) {
      for (std::uint64_t row = cells & 0xFF; row != 0; row >>= 1) line += (row & 1) != 0 ? '*' : '.';
      line += '$';
    }
    out_.put(line += '\n');
    ++count_;
  }

  void add_square(int level, const Quarters& quarters) {
    out_.put_number(level, ' ');
    for (std::size_t i = 0; i < 4; ++i) out_.put_number(static_cast<std::int64_t>(quarters[i]), i < 3 ? ' ' : '\n');
    ++count_;
  }

 private:
  PatternText& out_;
  std::uint64_t count_ = 0;
};

void write_two_states(const TreeNodes& tree, MacrocellLines& lines) {
  for (const std::uint64_t leaf : tree.leaves) lines.add_drawing(leaf);
  std::uint64_t before_parts = 0;  // The lines before those of the level below.
  int level = kDrawnLeafLevel;
  for (const std::vector<std::uint32_t>& parts : tree.levels) {
    const std::uint64_t before = lines.count();
    ++level;
    for (std::size_t first = 0; first < parts.size(); first += 4) {
      Quarters quarters{};
      for (std::size_t i = 0; i < 4; ++i) quarters[i] = parts[first + i] == 0 ? 0 : before_parts + parts[first + i];
      lines.add_square(level, quarters);
    }
    before_parts = before;
  }
}

/// Such a game is never held as a tree, so one is built from its cells, a level at a time.
void write_many_states(const BoardView& board, Position centre, MacrocellLines& lines) {
  using Squares = std::map<std::pair<std::int64_t, std::int64_t>, Quarters>;
  Squares squares;
  Quarters root{};
  const auto put = [](Squares& into, std::int64_t row, std::int64_t column, std::uint64_t part) {
    into[{row >> 1, column >> 1}][(row & 1) * 2 + (column & 1)] = part;
  };
  board.for_each_run(board.scenario().space(), [&](const Pattern::Run& run) {
    const Position at = run.at - centre;
    for (std::int64_t i = 0; i < run.length; ++i) put(squares, at.row, at.column + i, run.age + 1U);
  });
  for (int level = 1; !squares.empty(); ++level) {
    Squares larger;
    std::map<Quarters, std::uint64_t> numbers;
    bool around_centre = true;
    root = {};
    for (const auto& [place, quarters] : squares) {
      const auto [number, is_new] = numbers.try_emplace(quarters, lines.count() + 1);
      if (is_new) lines.add_square(level, quarters);
      const auto [row, column] = place;
      put(larger, row, column, number->second);
      around_centre = around_centre && (row == -1 || row == 0) && (column == -1 || column == 0);
      if (around_centre) root[(row + 1) * 2 + column + 1] = number->second;
    }
    if (around_centre) return lines.add_square(level + 1, root);
    squares = std::move(larger);
  }
}

}  // namespace

void write_macrocell(const BoardView& board, const TextSink& write) {
  const Scenario& scenario = board.scenario();
  check_pattern_format(PatternFormat::rle, scenario);
  const Position centre = Position{scenario.shape.rows / 2, scenario.shape.columns / 2, 0} + kMacrocellCentre;
  PatternText out(write);
  out.put(fmt::format("[M2] (vida)\n#R {}\n", golly_rule_and_board(scenario)));
  if (scenario.edges == Edges::none) out.put(fmt::format("#C Home: {}\n", shape_text(scenario.shape)));
  MacrocellLines lines(out);
  if (scenario.rule.states == 2) {
    write_two_states(Tree(board).nodes(centre), lines);
  } else {
    write_many_states(board, centre, lines);
  }
  out.flush();
}

}  // namespace vida
