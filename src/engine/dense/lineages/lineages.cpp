#include "engine/dense/lineages/lineages.h"

#include <algorithm>

#include "model/geometry.h"
#include "system/machine.h"
#include "system/parallel.h"

namespace vida {
namespace {

/// Margins weigh less on a larger plot, but its kept turns, 16 MB, would leave the last cache.
constexpr std::int64_t kPlotRows = 512;
constexpr std::int64_t kPlotWords = 16;
static_assert((kPlotRows + 2 * kPlotMargin) * (64 * kPlotWords + 2 * kPlotMargin) <= 1 << (32 - Copy::kDistanceBits));
static_assert(64 * kPlotWords + 2 * kPlotMargin + 1 < Copy::kNoDistance);
/// Along a shorter side, the margins would be most of a plot.
constexpr std::int64_t kShortestSide = 4 * kPlotMargin;
/// So that few threads are idle while the last ones end.
constexpr std::int64_t kPlotsPerThread = 4;

/// A leap takes as long as so many single turns, and one more for every kTurnsForOne of its own.
constexpr std::uint64_t kFixedTurns = 21;
constexpr std::uint64_t kTurnsForOne = 3;
/// A thread's kept turns, copies and share of the rims take about 30 MB, and more if most cells are newborns.
constexpr double kBytesOfThread = 128 << 20;

Layout plot_layout_for(const Layout& board) {
  const std::int64_t rows = ceil_div(board.rows, ceil_div(board.rows, kPlotRows));
  const std::int64_t words = ceil_div(board.words, ceil_div(board.words, kPlotWords));
  const Shape shape{round_up(rows, kWidestVector) + 2 * kPlotMargin, 64 * words + 2 * kPlotMargin, 1};
  return {shape, Edges::wrap, {0, shape.rows}};
}

}  // namespace

bool Lineages::suits(const Plan& plan) {
  const Scenario& scenario = plan.scenario;
  const Shape shape = scenario.shape;
  const bool by_chance_alone = scenario.inheritance == Inheritance::crossover ||
                               (scenario.inheritance == Inheritance::clone && scenario.selection == 0);
  return by_chance_alone && shape.flat() && std::min(shape.rows, shape.columns) >= kShortestSide &&
         scenario.rule.states == 2 && !plan.has_sites && (plan.birth_counts & counts(0)) == 0;
}

std::uint64_t Lineages::turns_in_time_of(std::uint64_t single_turns) {
  return (std::max(single_turns, kFixedTurns) - kFixedTurns) * kTurnsForOne;
}

Lineages::Lineages(const Plan& plan, const Kernels& kernels, const Layout& layout)
    : kernels_(kernels),
      down_(ceil_div(layout.rows, kPlotRows)),
      across_(ceil_div(layout.words, kPlotWords)),
      plot_layout_(plot_layout_for(layout)),
      plot_plan_(plan.scenario, plot_layout_, kernels.strips.lanes) {
  plot_plan_.seams.are_dead = true;  // They are not, but what is wrong there never crosses the margin.
}

bool Lineages::pays(std::uint64_t turns, int threads) const {
  turns = std::min<std::uint64_t>(turns, kPlotMargin);
  if (turns_in_time_of(turns) <= turns || turns <= wasted_turns_ || down_ * across_ < threads) return false;
  const double rims = static_cast<double>(3 * across_) * (3 * kPlotRows * 64 * kPlotWords);
  return std::ssize(players_) >= threads || threads * kBytesOfThread + rims < static_cast<double>(usable_memory());
}

Box Lineages::plot_at(std::int64_t number, const Layout& layout) const {
  const auto corner = [&](std::int64_t down, std::int64_t across) {
    return Position{layout.rows * down / down_, std::min(layout.words * across / across_ * 64, layout.shape.columns),
                    0};
  };
  const Position first = corner(number / across_, number % across_);
  const Position size = corner(number / across_ + 1, number % across_ + 1) - first;
  return {first, {size.row, size.column, 1}};
}

std::span<Tally> Lineages::play(const Turn& turn, Grid& grid, int turns, int threads) {
  const std::int64_t plots = down_ * across_;
  while (std::ssize(players_) < threads) players_.emplace_back(plot_plan_, kernels_, plot_layout_);

  const std::int64_t wave = round_up(kPlotsPerThread * threads, across_);
  // The first row of plots keeps its rims to the end. The others' are written once the next row has been played.
  rims_.resize(wave + 2 * across_);
  const auto rim_of = [&](std::int64_t plot) -> Rim& {
    return rims_[plot < across_ ? plot : across_ + plot % (wave + across_)];
  };
  const auto settle = [&](std::int64_t first, std::int64_t end) {
    parallel_for(end - first, threads, [&](std::int64_t job, int /*thread*/) { rim_of(first + job).write(); });
  };
  for (std::int64_t first = 0; first < plots; first += wave) {
    const std::int64_t end = std::min(first + wave, plots);
    parallel_for(end - first, threads, [&](std::int64_t job, int thread) {
      players_[thread].play(turn, plot_at(first + job, grid.layout), turns, rim_of(first + job));
    });
    settle(std::max(first - across_, across_), end == plots ? plots : std::max(end - across_, across_));
  }
  settle(0, across_);
  std::swap(grid.alive, grid.next);
  return take_tallies(turns, grid.layout);
}

std::span<Tally> Lineages::take_tallies(int turns, const Layout& layout) {
  tallies_.assign(turns, {});
  std::uint64_t born = 0;
  for (int step = 0; step < turns; ++step) {
    for (PlotPlayer& player : players_) tallies_[step].changes = tallies_[step].changes + player.take_changes(step);
    tallies_[step].words = layout.rows * layout.words;
    born += tallies_[step].changes.born;
  }
  // Tracing one gene through a birth takes about as long as copying all three in a single turn. Under some rules
  // lineages hardly merge, as in oscillators whose cells are all newborns.
  std::uint64_t traced = 0;
  for (PlotPlayer& player : players_) traced += player.take_traced();
  if (traced > born) wasted_turns_ = turns;
  return tallies_;
}

}  // namespace vida
