#include "analysis/space.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "engine/access.h"
#include "model/geometry.h"
#include "model/row_runs.h"
#include "model/sites.h"
#include "system/machine.h"

namespace vida {
namespace {

/// A pattern that starts larger may still grow to 8 times its first board.
constexpr std::uint64_t kMostSpaceCells = 250'000'000;

Scenario cells_alone(const Scenario& scenario, Shape shape, bool wraps) {
  Scenario plain(shape);
  plain.rule = scenario.rule;
  if (wraps && position_matters(scenario)) {
    plain.seed = scenario.seed;
    plain.sites = scenario.sites;
    plain.start.inert = scenario.start.inert;
  }
  return plain;
}

Box bounds_or_corner(const Game& game) { return game.bounds().value_or(Box{{}, {}}); }

Shape sides_of_bounds(const Box& bounds) {
  const Position sides = bounds.last() - bounds.corner + Position{1, 1, 1};
  return {sides.row, sides.column, sides.plane};
}

/// A share of the side, so that the boards of a growing pattern cost little more than the last one.
Position margins_around(Shape pattern, bool flat) {
  const auto margin = [&](std::int64_t side) { return std::max<std::int64_t>(flat ? 24 : 8, side / 8); };
  return {margin(pattern.rows), margin(pattern.columns), flat ? 0 : margin(pattern.planes)};
}

Shape with_margins(Shape pattern, Position margins) {
  return {pattern.rows + 2 * margins.row, pattern.columns + 2 * margins.column, pattern.planes + 2 * margins.plane};
}

/// A new game with the cells of `from`, each moved by `shift`.
Game with_cells_moved(const Game& from, Scenario scenario, Position shift, int threads) {
  const Box bounds = bounds_or_corner(from);
  const std::int64_t columns = from.scenario().shape.columns;
  Game game = blank_game(std::move(scenario), {threads});
  Row old_cells;
  Row cells;
  for (std::int64_t plane = bounds.corner.plane; plane <= bounds.last().plane; ++plane) {
    for (std::int64_t row = bounds.corner.row; row <= bounds.last().row; ++row) {
      from.read_row(plane, row, old_cells);
      game.read_row(plane + shift.plane, row + shift.row, cells);
      for_each_run_in(old_cells, columns, [&](std::int64_t column, std::int64_t length, int state) {
        const auto first = static_cast<std::size_t>(column + shift.column);
        for (std::size_t i = first; i < first + static_cast<std::size_t>(length); ++i) {
          if (state == 1) cells.alive[i / 64] |= std::uint64_t{1} << i % 64;
          if (state > 1) cells.ages[i] = static_cast<std::uint8_t>(state - 1);
        }
      });
      game.write_part({row + shift.row, 0, plane + shift.plane}, game.scenario().shape.columns, cells);
    }
  }
  Figures figures;
  figures.alive = from.figures().alive;
  resume(game, figures);
  return game;
}

/// Moves `origin` to the new board's.
Game first_space_game(const Game& start, bool wraps, int threads, Position& origin) {
  Shape shape = start.scenario().shape;
  if (!wraps) {
    const Box bounds = bounds_or_corner(start);
    const Position margins = margins_around(sides_of_bounds(bounds), shape.flat());
    shape = with_margins(sides_of_bounds(bounds), margins);
    origin = bounds.corner - margins;
  }
  return with_cells_moved(start, cells_alone(start.scenario(), shape, wraps), Position{} - origin, threads);
}

struct TorusStretch {
  std::int64_t first = 0;
  std::int64_t length = 0;
};

/// What the longest gap leaves of an axis. If no gap is the longest, as in an agar, the pattern has no place of its own
/// on that axis, and takes it all.
TorusStretch stretch_in_use(const std::vector<bool>& used) {
  const auto side = static_cast<std::int64_t>(used.size());
  const std::int64_t start = std::find(used.begin(), used.end(), true) - used.begin();
  TorusStretch stretch{0, side};
  std::int64_t longest = 0;
  for (std::int64_t i = start + 1, gap = 0; start < side && i <= start + side; ++i) {
    if (!used[static_cast<std::size_t>(i % side)]) {
      ++gap;
      continue;
    }
    if (gap >= longest) stretch = gap > longest ? TorusStretch{i % side, side - gap} : TorusStretch{0, side};
    longest = std::max(longest, std::exchange(gap, 0));
  }
  return stretch;
}

}  // namespace

bool position_matters(const Scenario& scenario) {
  return !scenario.start.inert.empty() || can_appear(scenario.sites, Site::contaminated) ||
         can_appear(scenario.sites, Site::fertile) || can_appear(scenario.sites, Site::portal);
}

Space::Space(const Game& start, bool wraps, int threads)
    : wraps_(wraps),
      threads_(threads),
      game_(first_space_game(start, wraps, threads, origin_)),
      most_cells_(std::max(kMostSpaceCells, 8 * game_.scenario().shape.cells())) {}

bool Space::step() {
  if (!wraps_) {
    if (safe_turns_ == 0 && !make_room()) return false;
    --safe_turns_;
  }
  game_.advance();
  ++turn_;
  return true;
}

// A pattern grows by at most one cell a turn, so the narrowest margin is a number of turns.
bool Space::make_room() {
  const Shape board = game_.scenario().shape;
  const Box bounds = bounds_or_corner(game_);
  const auto narrowest = [&](Position margins) {
    return std::min({margins.row, margins.column, board.flat() ? kMaxSide : margins.plane});
  };
  const Position wanted = margins_around(sides_of_bounds(bounds), board.flat());
  const Position last{board.rows - 1, board.columns - 1, board.planes - 1};
  safe_turns_ = std::min(narrowest(bounds.corner), narrowest(last - bounds.last()));
  if (safe_turns_ > narrowest(wanted) / 4) return true;

  const Shape shape = with_margins(sides_of_bounds(bounds), wanted);
  Scenario scenario = cells_alone(game_.scenario(), shape, false);
  if (shape.cells() > most_cells_ || memory_needed(scenario, {threads_}) > static_cast<double>(usable_memory())) {
    return safe_turns_ > 0;
  }
  const Position shift = wanted - bounds.corner;
  game_ = with_cells_moved(game_, std::move(scenario), shift, threads_);
  origin_ = origin_ - shift;
  safe_turns_ = narrowest(wanted);
  return true;
}

PatternFrame Space::frame() const {
  if (wraps_) return frame_on_torus();
  const Box bounds = bounds_or_corner(game_);
  return {origin_ + bounds.corner, sides_of_bounds(bounds)};
}

PatternFrame Space::frame_on_torus() const {
  const Shape shape = game_.scenario().shape;
  if (position_matters(game_.scenario())) return {{}, shape};
  std::vector<bool> rows(static_cast<std::size_t>(shape.rows));
  std::vector<bool> columns(static_cast<std::size_t>(shape.columns));
  std::vector<bool> planes(static_cast<std::size_t>(shape.planes));
  Row cells;
  for (std::int64_t plane = 0; plane < shape.planes; ++plane) {
    for (std::int64_t row = 0; row < shape.rows; ++row) {
      game_.read_row(plane, row, cells);
      for_each_run_in(cells, shape.columns, [&](std::int64_t column, std::int64_t length, int) {
        planes[static_cast<std::size_t>(plane)] = true;
        rows[static_cast<std::size_t>(row)] = true;
        std::fill_n(columns.begin() + column, length, true);
      });
    }
  }
  const TorusStretch down = stretch_in_use(rows);
  const TorusStretch across = stretch_in_use(columns);
  const TorusStretch deep = stretch_in_use(planes);
  return {{down.first, across.first, deep.first}, {down.length, across.length, deep.length}};
}

void Space::read_states(const PatternFrame& frame, std::int64_t plane, std::int64_t row, Row& scratch,
                        std::vector<std::uint8_t>& states) const {
  const Shape shape = game_.scenario().shape;
  const Position first = wrap(frame.corner - origin_ + Position{row, 0, plane}, shape);
  game_.read_row(first.plane, first.row, scratch);
  states.clear();
  for_each_run_in(scratch, shape.columns, [&](std::int64_t column, std::int64_t length, int state) {
    // A frame starts after a gap or at column 0, so no run crosses its edge.
    states.resize(static_cast<std::size_t>(frame.extent.columns));
    const std::int64_t start = column - first.column + (column < first.column ? shape.columns : 0);
    std::fill_n(states.begin() + start, length, static_cast<std::uint8_t>(state));
  });
}

std::uint64_t Space::hash(const PatternFrame& frame) const {
  Row scratch;
  std::vector<std::uint8_t> states;
  std::uint64_t hash = 0;
  for (std::int64_t plane = 0; plane < frame.extent.planes; ++plane) {
    for (std::int64_t row = 0; row < frame.extent.rows; ++row) {
      read_states(frame, plane, row, scratch, states);
      hash = states.empty() ? hash + 1 : XXH3_64bits_withSeed(states.data(), states.size(), hash);
    }
  }
  return hash;
}

bool Space::same_cells(const PatternFrame& frame, const Space& other, const PatternFrame& other_frame) const {
  if (frame.extent != other_frame.extent) return false;
  Row scratch;
  std::vector<std::uint8_t> states;
  std::vector<std::uint8_t> other_states;
  for (std::int64_t plane = 0; plane < frame.extent.planes; ++plane) {
    for (std::int64_t row = 0; row < frame.extent.rows; ++row) {
      read_states(frame, plane, row, scratch, states);
      other.read_states(other_frame, plane, row, scratch, other_states);
      if (states != other_states) return false;
    }
  }
  return true;
}

}  // namespace vida
