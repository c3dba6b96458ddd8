#include "app/run/edge_watch.h"

#include <algorithm>

#include "engine/access.h"
#include "model/geometry.h"
#include "model/sites.h"

namespace vida {
namespace {

/// The cells between this process's part of the pattern and the nearest edge.
std::int64_t room_to_edge(const Game& game) {
  const std::optional<Box> bounds = game.bounds();
  if (!bounds) return kMaxSide;
  const Shape shape = game.scenario().shape;
  const auto room = [](std::int64_t first, std::int64_t last, std::int64_t side) {
    return side == 1 ? kMaxSide : std::min(first, side - 1 - last);
  };
  return std::min({room(bounds->corner.row, bounds->last().row, shape.rows),
                   room(bounds->corner.column, bounds->last().column, shape.columns),
                   room(bounds->corner.plane, bounds->last().plane, shape.planes)});
}

/// Whether a cell can be born far from any other.
bool can_leap(const Scenario& scenario) {
  const Counts births = scenario.rule.birth | (can_appear(scenario.sites, Site::fertile) ? fertile_birth(scenario) : 0);
  return (births & counts(0)) != 0 || can_appear(scenario.sites, Site::portal);
}

}  // namespace

bool EdgeWatch::reached(const Game& game, const Team& team) {
  const std::uint64_t turn = game.figures().turn;
  if (turn < next_due_) return false;
  const std::uint64_t room = team.least(room_to_edge(game));
  next_due_ = room == 0 ? kNever : turn + (can_leap(game.scenario()) ? 1 : room);
  return room == 0;
}

}  // namespace vida
