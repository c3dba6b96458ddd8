#include "render/framing.h"

#include <algorithm>

#include "render/reading.h"

namespace vida {
namespace {

constexpr std::int64_t kFlatMargin = 5;
constexpr std::int64_t kDeepMargin = 2;

// Looking ahead plays a game twice, which pays only while that is quick.
constexpr std::uint64_t kMostFramesAhead = 20'000;
constexpr std::uint64_t kMostCellsAhead = 1 << 20;
constexpr std::uint64_t kMostWorkAhead = std::uint64_t{1} << 30;  // Live cells times turns.
constexpr std::uint64_t kMostTurnsCounted = 4096;  // Of one step, as HashLife takes a longer one as fast.

/// Along each axis of a torus, the cells lie closer together either as they are or across the edge.
Box closest_on_torus(const BoardView& board, Box cells) {
  const Shape shape = board.scenario().shape;
  const auto is_wide = [&](const BoardAxis& axis) { return 2 * cells.shape.*axis.side > shape.*axis.side + 1; };
  if (std::none_of(kBoardAxes.begin(), kBoardAxes.end(), is_wide)) return cells;
  Position low_end{};  // The last of the first half, and the first of the second.
  Position high_start{shape.rows, shape.columns, shape.planes};
  board.for_each_run(cells, [&](const Pattern::Run& run) {
    const Position last = run.at + Position{0, run.length - 1, 0};
    for (const BoardAxis& axis : kBoardAxes) {
      const std::int64_t half = shape.*axis.side / 2;
      if (run.at.*axis.place < half)
        low_end.*axis.place = std::max(low_end.*axis.place, std::min(last.*axis.place, half));
      if (last.*axis.place >= half) high_start.*axis.place = std::min(high_start.*axis.place, run.at.*axis.place);
    }
  });
  for (const BoardAxis& axis : kBoardAxes) {
    const std::int64_t across = shape.*axis.side - high_start.*axis.place + low_end.*axis.place + 1;
    if (!is_wide(axis) || across >= cells.shape.*axis.side) continue;
    cells.corner.*axis.place = high_start.*axis.place;
    cells.shape.*axis.side = across;
  }
  return cells;
}

/// What the scenario places by hand belongs in the picture too.
Box cells_box(const BoardView& board) {
  const Scenario& scenario = board.scenario();
  Box cells = board.bounds().value_or(Box{});
  if (scenario.edges == Edges::wrap && !cells.empty()) return closest_on_torus(board, cells);
  for (const Position at : scenario.start.inert) cells = cells.joined({at, {}});
  for (const PinnedSite& site : scenario.sites.pinned) cells = cells.joined({site.at, {}});
  return cells;
}

/// A box of that shape with the same middle, moved onto the board unless that is a torus, and no larger than the board.
Box centred_on(const Scenario& scenario, const Box& cells, Shape shape) {
  const Box space = scenario.space();
  Box box;
  for (const BoardAxis& axis : kBoardAxes) {
    const std::int64_t side = box.shape.*axis.side = std::min(shape.*axis.side, space.shape.*axis.side);
    const std::int64_t first = cells.corner.*axis.place - (side - cells.shape.*axis.side) / 2;
    const bool free = scenario.edges == Edges::wrap && side < space.shape.*axis.side;
    box.corner.*axis.place =
        free ? first : std::clamp(first, space.corner.*axis.place, space.last().*axis.place - side + 1);
  }
  return box;
}

/// With a margin of at least that share of each side.
Shape with_margin(const Scenario& scenario, Shape cells, std::int64_t parts) {
  for (const BoardAxis& axis : kBoardAxes) {
    std::int64_t& side = cells.*axis.side;
    const std::int64_t margin = std::max(scenario.shape.flat() ? kFlatMargin : kDeepMargin, side / parts);
    side += std::min(2 * margin, INT64_MAX - side);
  }
  return cells;
}

Box framed(const Scenario& scenario, const Box& cells) {
  return cells.empty() ? Box{{}, scenario.shape} : centred_on(scenario, cells, with_margin(scenario, cells.shape, 16));
}

Shape shape_around(Shape a, Shape b) { return Box{{}, a}.joined({{}, b}).shape; }

/// `frame` is what would be shown but for the region and the plane.
Box as_asked(const Scenario& scenario, Box frame, const PictureOptions& options) {
  if (options.region) {
    Box region = *options.region;
    if (region.shape.planes == 0) {
      region.corner.plane = frame.corner.plane;
      region.shape.planes = frame.shape.planes;
    }
    frame = options.follow ? centred_on(scenario, frame, region.shape) : region;
  }
  if (options.view == View::plane) {
    frame.corner.plane = options.plane;
    frame.shape.planes = 1;
  }
  return frame;
}

}  // namespace

Box frame_cells(const BoardView& board) { return framed(board.scenario(), cells_box(board)); }

std::optional<Box> settled_box(const Scenario& scenario, const PictureOptions& options) {
  const bool planes_known =
      scenario.shape.flat() || options.view == View::plane || (options.region && options.region->shape.planes > 0);
  if (options.follow || (scenario.edges == Edges::none && !(options.region && planes_known))) return std::nullopt;
  return as_asked(scenario, {{}, scenario.shape}, options);
}

Box shown_box(const BoardView& board, const PictureOptions& options) { return Tracker(options).next(board); }

void Tracker::look_ahead(const Game& game, std::uint64_t last_turn, std::uint64_t every,
                         const std::function<bool()>& stop) {
  const Scenario& scenario = game.scenario();
  if (scenario.edges != Edges::none || settled_box(scenario, options_) || game.figures().alive > kMostCellsAhead)
    return;
  Game ahead = game.clone();
  Box path = cells_box(ahead);
  Shape largest = path.shape;
  Stop early{.when_frozen = true};
  if (stop) early.asked = [&stop](std::uint64_t /*played*/) { return stop(); };
  std::uint64_t work = 0;
  for (std::uint64_t frame = 0; frame < kMostFramesAhead && ahead.figures().turn < last_turn; ++frame) {
    const Figures now = ahead.figures();
    const std::uint64_t turns = std::min(every - now.turn % every, last_turn - now.turn);
    if (now.alive > kMostCellsAhead || (work += now.alive * std::min(turns, kMostTurnsCounted)) > kMostWorkAhead) break;
    const bool whole = ahead.advance_until(turns, early) == turns;
    const Box cells = cells_box(ahead);
    path = path.joined(cells);
    largest = shape_around(largest, cells.shape);
    if (!whole) break;
  }
  if (!path.empty()) frame_ = framed(scenario, options_.follow ? Box{path.corner, largest} : path);
}

Box Tracker::next(const BoardView& board) {
  const Scenario& scenario = board.scenario();
  if (const std::optional<Box> settled = settled_box(scenario, options_)) return *settled;
  const Box cells = cells_box(board);
  if (!frame_) {
    frame_ = framed(scenario, cells);
  } else if (!cells.empty() && (options_.follow || !frame_->contains(cells))) {
    Shape shape = frame_->shape;
    // It grows by more than it must, so that it seldom does.
    if (shape_around(shape, cells.shape) != shape) shape = shape_around(shape, with_margin(scenario, cells.shape, 4));
    frame_ = centred_on(scenario, cells, shape);
  }
  return as_asked(scenario, *frame_, options_);
}

}  // namespace vida
