#include "formats/patterns/pattern_room.h"

#include <algorithm>

#include "model/box.h"
#include "model/geometry.h"

namespace vida {
namespace {

/// A place this far from the middle of Golly's endless board is an accident.
constexpr std::int64_t kFarFromMiddle = 1024;

/// Far beyond any board, yet safe to add to and to double.
std::int64_t bounded_offset(std::int64_t offset) { return std::clamp(offset, -(INT64_MAX / 8), INT64_MAX / 8); }

}  // namespace

Shape board_reaching(Position corner, Shape extent) {
  const auto side = [](std::int64_t at, std::int64_t size) {
    return std::max<std::int64_t>(bounded_offset(at) + bounded_offset(size), 1);
  };
  return {side(corner.row, extent.rows), side(corner.column, extent.columns), side(corner.plane, extent.planes)};
}

Shape board_around_middle(Position corner, Shape extent) {
  const auto side = [](std::int64_t at, std::int64_t size) {
    return std::max(-2 * bounded_offset(at), 2 * (bounded_offset(at) + bounded_offset(size)) - 1);
  };
  return {side(corner.row, extent.rows), side(corner.column, extent.columns), side(corner.plane, extent.planes)};
}

std::optional<Shape> board_near_middle(Position corner, Shape extent) {
  const Shape around = board_around_middle(corner, extent);
  const Shape most{2 * (bounded_offset(extent.rows) + kFarFromMiddle),
                   2 * (bounded_offset(extent.columns) + kFarFromMiddle), extent.planes};
  return fits_in(around, most) ? std::optional(around) : std::nullopt;
}

Shape ample_board(Shape held, bool flat) {
  const auto widen = [&](std::int64_t side) {
    return std::min(kMaxSide, std::min(side, kMaxSide) + 2 * std::max(least_room(flat), side / 8));
  };
  const Shape board{widen(held.rows), widen(held.columns), flat ? 1 : widen(held.planes)};
  const std::int64_t side = std::max({board.rows, board.columns, board.planes});
  return !flat && side <= kLargestGollyCube ? Shape{side, side, side} : board;
}

}  // namespace vida
