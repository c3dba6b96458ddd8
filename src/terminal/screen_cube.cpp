#include "terminal/screen_cube.h"

#include <algorithm>

#include "model/box.h"
#include "model/geometry.h"

namespace vida {
namespace {

/// Gathering a voxel costs about as much as reading this many bytes.
constexpr double kBytesPerVoxel = 16;

std::int64_t thinning_stride(const Scenario& scenario, std::uint64_t budget) {
  if (scenario.edges == Edges::none) return 1;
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

struct ReadingStopped {};

/// Every `stride`th cell of a board along each axis, whose reader can be stopped between rows.
class ThinnedBoard final : public BoardView {
 public:
  ThinnedBoard(const BoardView& board, std::int64_t stride, const std::function<bool()>& stop)
      : board_(board), stride_(stride), stop_(stop), scenario_(in_blocks(board.scenario().shape, stride)) {
    scenario_.rule = board.scenario().rule;
    scenario_.inheritance = board.scenario().inheritance;
  }

  const Scenario& scenario() const override { return scenario_; }
  const Figures& figures() const override { return board_.figures(); }

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    if (stop_ && stop_()) throw ReadingStopped{};
    if (stride_ == 1) return board_.read_row(plane, row, out);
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
  const std::function<bool()>& stop_;
  Scenario scenario_;
  mutable Row whole_;  // Voxels reads from one thread.
};

}  // namespace

std::optional<Voxels> screen_voxels(const Game& game, const Box& box, Cut cut, int side, std::uint64_t budget,
                                    const std::function<bool()>& stop) {
  const std::int64_t stride = thinning_stride(game.scenario(), budget);
  if (stride == 1 && !stop) return Voxels(game, cut, side, box);
  try {
    return Voxels(ThinnedBoard(game, stride, stop), cut, side);
  } catch (const ReadingStopped&) {
    return std::nullopt;
  }
}

bool voxels_are_sampled(const Scenario& scenario, std::uint64_t budget) {
  return thinning_stride(scenario, budget) > 1;
}

}  // namespace vida
