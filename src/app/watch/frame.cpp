#include "app/watch/frame.h"

namespace vida {
namespace {

constexpr std::uint64_t kQuickFrameBudget = std::uint64_t{16} << 20;
constexpr std::uint64_t kMostFollowedCells = 1 << 16;
constexpr std::uint64_t kLargestFollowedBoard = 1 << 28;

struct ReadingAbandoned {};

/// A board whose reader can be stopped between rows.
class AbandonableBoard final : public BoardView {
 public:
  AbandonableBoard(const BoardView& board, const std::atomic<bool>& give_up) : board_(board), give_up_(give_up) {}

  const Scenario& scenario() const override { return board_.scenario(); }
  const Figures& figures() const override { return board_.figures(); }
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    if (give_up_) throw ReadingAbandoned{};
    board_.read_row(plane, row, out);
  }

 private:
  const BoardView& board_;
  const std::atomic<bool>& give_up_;
};

}  // namespace

Frame quick_frame(const History& history, const Sight& sight, const Frame* previous) {
  const Game& game = history.game();
  Frame frame;
  frame.sight = sight;
  frame.figures = game.figures();
  frame.seed = game.scenario().seed;
  frame.population.assign(history.population().begin(), history.population().end());
  if (frame.figures.alive <= kMostFollowedCells && game.scenario().shape.cells() <= kLargestFollowedBoard) {
    frame.cells = previous != nullptr ? previous->cells : game.bounds();
  }
  if (sight.cube && previous != nullptr && previous->sight.cube == sight.cube) {
    frame.voxels = previous->voxels;
    frame.sampled = previous->sampled;
  } else if (sight.cube) {
    frame.voxels = screen_voxels(game, sight.cube->cut, sight.cube->side, kQuickFrameBudget);
    frame.sampled = voxels_are_sampled(game.scenario(), kQuickFrameBudget);
  }
  if (sight.plane) {
    frame.plane = plane_screen(game, sight.plane->viewport, sight.plane->style, kQuickFrameBudget);
    frame.sampled = frame.sampled || plane_is_sampled(game.scenario(), sight.plane->viewport, kQuickFrameBudget);
  }
  return frame;
}

std::optional<Frame> exact_frame(const Game& game, Frame frame, const std::atomic<bool>& give_up) {
  const AbandonableBoard board(game, give_up);
  const Sight& sight = frame.sight;
  try {
    if (sight.plane) frame.plane = plane_screen(board, sight.plane->viewport, sight.plane->style, kWholeBoardBudget);
    if (sight.cube) frame.voxels = screen_voxels(board, sight.cube->cut, sight.cube->side, kWholeBoardBudget);
  } catch (const ReadingAbandoned&) {
    return std::nullopt;
  }
  frame.sampled = false;
  return frame;
}

}  // namespace vida
