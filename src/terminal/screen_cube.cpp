#include <algorithm>

#include "model/box.h"
#include "model/geometry.h"
#include "terminal/screen_board.h"

namespace vida {
namespace {

/// Gathering a voxel costs about as much as reading this many bytes.
constexpr double kBytesPerVoxel = 16;

std::int64_t thinning_stride(const Scenario& scenario, std::uint64_t budget) {
  const Shape shape = scenario.shape;
  const double row_bytes = static_cast<double>(shape.columns) * (scenario.has_genes() ? 3.125 : 0.125);
  const std::int64_t longest = std::max({shape.rows, shape.columns, shape.planes});
  std::int64_t stride = 1;
  for (; stride < longest; stride += 1 + stride / 8) {
    const Shape thinned = in_blocks(shape, stride);
    const double row_cost = row_bytes + kBytesPerVoxel * static_cast<double>(thinned.columns);
    if (static_cast<double>(thinned.rows * thinned.planes) * row_cost <= static_cast<double>(budget)) break;
  }
  return stride;
}

/// Every `stride`th cell of a board along each axis.
class ThinnedBoard final : public BoardView {
 public:
  ThinnedBoard(const BoardView& board, std::int64_t stride)
      : board_(board), stride_(stride), scenario_(in_blocks(board.scenario().shape, stride)) {
    scenario_.rule = board.scenario().rule;
    scenario_.inheritance = board.scenario().inheritance;
  }

  const Scenario& scenario() const override { return scenario_; }
  const Figures& figures() const override { return board_.figures(); }

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    board_.read_row(plane * stride_, row * stride_, whole_);
    thin_bits(whole_.alive, out.alive);
    thin_bits(whole_.inert, out.inert);
    out.copies.clear();
    thin_bytes(whole_.ages, out.ages);
    for (std::size_t i = 0; i < 3; ++i) thin_bytes(whole_.genes[i], out.genes[i]);
  }

 private:
  void thin_bits(const std::vector<std::uint64_t>& from, std::vector<std::uint64_t>& to) const {
    to.assign(from.empty() ? 0 : ceil_div(scenario_.shape.columns, 64), 0);
    if (from.empty()) return;
    for (std::int64_t column = 0; column < scenario_.shape.columns; ++column) {
      to[column / 64] |= std::uint64_t{Row::has(from, column * stride_)} << column % 64;
    }
  }

  void thin_bytes(const std::vector<std::uint8_t>& from, std::vector<std::uint8_t>& to) const {
    to.resize(from.empty() ? 0 : scenario_.shape.columns);
    for (std::size_t column = 0; column < to.size(); ++column) to[column] = from[column * stride_];
  }

  const BoardView& board_;
  std::int64_t stride_;
  Scenario scenario_;
  mutable Row whole_;  // Voxels reads from one thread.
};

}  // namespace

Voxels screen_voxels(const BoardView& board, Cut cut, int side, std::uint64_t budget) {
  const std::int64_t stride = thinning_stride(board.scenario(), budget);
  return stride == 1 ? Voxels(board, cut, side) : Voxels(ThinnedBoard(board, stride), cut, side);
}

bool voxels_are_sampled(const Scenario& scenario, std::uint64_t budget) {
  return thinning_stride(scenario, budget) > 1;
}

}  // namespace vida
