#include "engine/dense/bands/packed.h"

#include <algorithm>
#include <utility>

namespace vida {
namespace {

/// With its sums, a board of so many rows in all fits in the second-level cache.
constexpr std::int64_t kMostPackedRows = 1 << 13;

}  // namespace

bool PackedBoard::suits(const Scenario& scenario) {
  const Shape shape = scenario.shape;
  return !shape.flat() && shape.columns <= 32 && has_only_rule(scenario) && scenario.start.inert.empty() &&
         scenario.rule.neighbourhood == Neighbourhood::full &&
         round_up(shape.rows, PackedCells::kVectorRows) * shape.planes <= kMostPackedRows;
}

PackedBoard::PackedBoard(const Plan& plan) : kernel_(packed_kernel(plan)) {
  const Shape shape = cells_.shape = plan.scenario.shape;
  cells_.edges = plan.scenario.edges;
  cells_.pitch = round_up(shape.rows, PackedCells::kVectorRows);
  const std::int64_t rows = shape.planes * cells_.pitch;
  // One more plane of sums, which stays 0, is what lies behind a wall.
  memory_ = {2 * rows + cells_.pitch + 2 * (shape.planes + 1) * cells_.sums_pitch(), 0};
  cells_.alive = memory_.data();
  cells_.next = cells_.alive + rows;
  cells_.columns = cells_.next + rows;
  cells_.sums = cells_.columns + cells_.pitch;
  std::fill_n(cells_.columns, shape.rows, static_cast<std::uint32_t>(bit_range(0, shape.columns)));
}

std::span<const Tally> PackedBoard::play(const Turn& turn, int turns) {
  const Shape shape = cells_.shape;
  const auto in_grid = [&](std::int64_t plane) { return turn.grid.alive + turn.grid.layout.word_index(plane, 0); };
  for (std::int64_t plane = 0; plane < shape.planes; ++plane) {
    std::copy_n(in_grid(plane), shape.rows, cells_.alive + plane * cells_.pitch);
  }
  tallies_.resize(turns);
  for (Tally& tally : tallies_) {
    tally.changes = kernel_(turn.plan, cells_);
    tally.words = shape.planes * shape.rows;
    std::swap(cells_.alive, cells_.next);
  }
  for (std::int64_t plane = 0; plane < shape.planes; ++plane) {
    std::copy_n(cells_.alive + plane * cells_.pitch, shape.rows, in_grid(plane));
  }
  return tallies_;
}

}  // namespace vida
