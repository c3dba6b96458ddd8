#include "app/watch/frame.h"

#include <algorithm>

namespace vida {
namespace {

constexpr std::uint64_t kQuickFrameBudget = std::uint64_t{16} << 20;
constexpr std::uint64_t kMostFollowedCells = 1 << 16;
constexpr std::uint64_t kLargestFollowedBoard = 1 << 28;

/// The whole board or, without edges, the cells with room to move. It stays for as long as it suits them.
Box box_for_cube(const Scenario& scenario, const std::optional<Box>& cells, const Box& earlier) {
  if (scenario.edges != Edges::none || (!cells && earlier.empty())) return {{}, scenario.shape};
  if (!cells) return earlier;
  const auto longest = [](const Box& box) { return std::max({box.shape.rows, box.shape.columns, box.shape.planes}); };
  const std::int64_t margin = 3 + longest(*cells) / 4;
  const Position around{margin, margin, scenario.shape.flat() ? 0 : margin};
  const bool has_room = longest(*cells) < kFarthest / 2;
  const Box roomy = has_room ? Box::between(cells->corner - around, cells->last() + around) : *cells;
  return earlier.contains(*cells) && longest(earlier) / 3 < longest(roomy) ? earlier : roomy.overlap(scenario.space());
}

}  // namespace

Frame quick_frame(const History& history, const Game* before, const FrameRequest& wanted, const Frame* last,
                  bool same_board) {
  const Game& game = history.game();
  const Scenario& scenario = game.scenario();
  Frame frame;
  frame.wanted = wanted;
  frame.figures = game.figures();
  if (frame.figures.alive == UINT64_MAX) frame.vast_population = game.exact_alive();
  // These two are all that can change while it is watched, and a scenario may be large.
  const bool same_game =
      last != nullptr && last->scenario->seed == scenario.seed && last->scenario->rule == scenario.rule;
  frame.scenario = same_game ? last->scenario : std::make_shared<const Scenario>(scenario);
  frame.population.assign(history.population().begin(), history.population().end());
  if (scenario.edges == Edges::none ||
      (frame.figures.alive <= kMostFollowedCells && scenario.shape.cells() <= kLargestFollowedBoard)) {
    frame.cells = same_board ? last->cells : game.bounds();
  }
  frame.cube_box = box_for_cube(scenario, frame.cells, last != nullptr ? last->cube_box : Box{});
  if (wanted.cube && same_board && last->wanted.cube == wanted.cube) {
    frame.voxels = last->voxels;
    frame.sampled = last->sampled;
  } else if (wanted.cube) {
    frame.voxels = screen_voxels(game, frame.cube_box, wanted.cube->cut, wanted.cube->side, kQuickFrameBudget);
    frame.sampled = voxels_are_sampled(scenario, kQuickFrameBudget);
  }
  if (wanted.plane) {
    frame.plane = plane_screen(game, wanted.plane->viewport, wanted.plane->style, {kQuickFrameBudget, before});
    frame.sampled = frame.sampled || plane_is_sampled(scenario, wanted.plane->viewport, kQuickFrameBudget);
  }
  return frame;
}

std::optional<Frame> exact_frame(const Game& game, Frame frame, const std::function<bool()>& give_up) {
  const FrameRequest& wanted = frame.wanted;
  if (wanted.plane && plane_is_sampled(game.scenario(), wanted.plane->viewport, kQuickFrameBudget)) {
    frame.plane = plane_screen(game, wanted.plane->viewport, wanted.plane->style, {UINT64_MAX, nullptr, give_up});
  }
  if (wanted.cube)
    frame.voxels = screen_voxels(game, frame.cube_box, wanted.cube->cut, wanted.cube->side, UINT64_MAX, give_up);
  if (give_up()) return std::nullopt;
  frame.sampled = false;
  return frame;
}

}  // namespace vida
