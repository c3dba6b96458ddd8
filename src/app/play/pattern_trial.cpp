#include "app/play/pattern_trial.h"

#include <algorithm>
#include <memory>

#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::uint64_t kTrialTurns = 32;
constexpr std::uint64_t kLargestTrialBoard = 1 << 22;

/// How far the cells have come out of a box, on any side.
std::int64_t growth(const Box& start, const Box& reached) {
  const Position before = start.corner - reached.corner;
  const Position after = reached.last() - start.last();
  return std::max({before.row, before.column, before.plane, after.row, after.column, after.plane});
}

}  // namespace

std::string cramped_pattern_note(const std::string& name, const Cells& cells, const Scenario& scenario) try {
  if (scenario.edges == Edges::none || scenario.shape.cells() > kLargestTrialBoard || cells.empty()) return {};
  Scenario alone(scenario.shape);
  alone.rule = scenario.rule;
  alone.edges = scenario.edges;
  alone.start.pattern = std::make_shared<const Cells>(cells.without_genes());
  alone.start.at = cells.box().corner;
  Game bounded(alone);
  alone.edges = Edges::none;
  Game free(alone, {.stepper = Stepping::dense});
  Box reached = cells.box();
  std::uint64_t first_difference = 0;
  while (free.figures().turn < kTrialTurns) {
    bounded.advance();
    free.advance();
    reached = reached.joined(free.bounds().value_or(Box{}));
    if (first_difference == 0 && bounded.figures().alive != free.figures().alive)
      first_difference = free.figures().turn;
  }
  if (first_difference == 0) return {};
  return (scenario.edges == Edges::wrap
              ? tr("On this board {} touches itself across the edge, and that changes it from turn {} on.", name,
                   first_difference)
              : tr("On this board {} runs into a wall, and that changes it from turn {} on.", name, first_difference)) +
         ' ' + roomier_board_offer(cells.extent(), growth(cells.box(), reached) + 2, scenario.shape);
} catch (const InputError&) {
  // Some rules, such as those with birth on 0, have no game without edges to compare with.
  return {};
}

std::string roomier_board_offer(Shape pattern, std::int64_t room, Shape board) {
  const Shape roomy{std::max(board.rows, pattern.rows + 2 * room), std::max(board.columns, pattern.columns + 2 * room),
                    board.flat() ? 1 : std::max(board.planes, pattern.planes + 2 * room)};
  if (roomy == board) return tr("Type \"no edges\" for a board without end.");
  return tr("Type \"no edges\" for a board without end, or \"size {}\" for more room.", shape_text(roomy));
}

}  // namespace vida
