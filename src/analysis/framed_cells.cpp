#include "analysis/framed_cells.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/objects/survey.h"
#include "model/geometry.h"

namespace vida {
namespace {

/// Where the longest gap on an axis ends. If no gap is the longest, as in an agar, the pattern has no place of its own.
std::int64_t end_of_longest_gap(const std::vector<bool>& used) {
  const auto side = static_cast<std::int64_t>(used.size());
  const std::int64_t start = std::find(used.begin(), used.end(), true) - used.begin();
  std::int64_t end = 0;
  std::int64_t longest = 0;
  for (std::int64_t i = start + 1, gap = 0; start < side && i <= start + side; ++i) {
    if (!used[static_cast<std::size_t>(i % side)]) {
      ++gap;
      continue;
    }
    if (gap >= longest) end = gap > longest ? i % side : 0;
    longest = std::max(longest, std::exchange(gap, 0));
  }
  return end;
}

Position corner_on_torus(const std::vector<Pattern::Run>& runs, Shape torus) {
  std::vector<bool> rows(static_cast<std::size_t>(torus.rows));
  std::vector<bool> columns(static_cast<std::size_t>(torus.columns));
  std::vector<bool> planes(static_cast<std::size_t>(torus.planes));
  for (const Pattern::Run& run : runs) {
    planes[static_cast<std::size_t>(run.at.plane)] = true;
    rows[static_cast<std::size_t>(run.at.row)] = true;
    std::fill_n(columns.begin() + run.at.column, run.length, true);
  }
  return {end_of_longest_gap(rows), end_of_longest_gap(columns), end_of_longest_gap(planes)};
}

}  // namespace

FramedCells::FramedCells(const Game& game) : cells(game) {
  const Scenario& scenario = game.scenario();
  if (scenario.edges == Edges::walls || position_matters(scenario)) return;
  if (scenario.edges == Edges::none) {
    corner = cells.box().corner;
    cells = cells.moved(Position{} - corner);
    return;
  }
  std::vector<Pattern::Run> runs = cells.runs();
  for (Pattern::Run& run : runs) run.at = run.at + cells.box().corner;
  corner = corner_on_torus(runs, scenario.shape);
  // The corner follows a gap or is the board's, so no run is cut.
  for (Pattern::Run& run : runs) run.at = wrap(run.at - corner, scenario.shape);
  cells = Cells(std::move(runs));
}

}  // namespace vida
