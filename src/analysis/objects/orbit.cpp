#include "analysis/objects/orbit.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "model/geometry.h"

namespace vida {

bool may_meet(const Course& a, const Course& b, std::int64_t turn) {
  constexpr double kReach = 2.001;  // Two cells share a neighbour if they are 2 apart. The rest is for rounding.
  auto earliest = static_cast<double>(turn);
  double latest = std::numeric_limits<double>::infinity();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    // They are close along this axis while `gain * t` is between these.
    const double least = b.low[axis] - a.high[axis] - kReach;
    const double most = b.high[axis] - a.low[axis] + kReach;
    const double gain = a.speed[axis] - b.speed[axis];
    if (gain == 0) {
      if (least > 0 || most < 0) return false;
    } else {
      earliest = std::max(earliest, (gain > 0 ? least : most) / gain);
      latest = std::min(latest, (gain > 0 ? most : least) / gain);
    }
  }
  return earliest <= latest;
}

Orbit::Orbit(std::vector<Points> all_phases, Point move_in_a_period)
    : phases(std::move(all_phases)), move(move_in_a_period) {
  for (std::int64_t phase = 0; phase < period(); ++phase) {
    const Points& cells = phases[phase];
    const Span box = span_of(cells);
    for (std::size_t i = 0; i < 3; ++i) {
      course.speed[i] = move.*kPointAxes[i] / static_cast<double>(period());
      const double drift = course.speed[i] * static_cast<double>(phase);
      course.low[i] = std::min(course.low[i], box.low.*kPointAxes[i] - drift);
      course.high[i] = std::max(course.high[i], box.high.*kPointAxes[i] - drift);
    }
    envelope.insert(envelope.end(), cells.begin(), cells.end());
  }
  sort_points(envelope);
  envelope.shrink_to_fit();
  span = span_of(envelope);
}

void Placed::add_cells(std::int64_t at_turn, Points& cells) const {
  const std::int64_t phase = wrap(at_turn - turn, orbit->period());
  const Point at = corner + orbit->move * static_cast<std::int32_t>((at_turn - turn - phase) / orbit->period());
  for (const Point cell : orbit->phases[phase]) cells.push_back(at + cell);
}

std::uint64_t Placed::alive(std::int64_t at_turn) const {
  return orbit->phases[wrap(at_turn - turn, orbit->period())].size();
}

Course Placed::course() const {
  Course placed = orbit->course;
  for (std::size_t i = 0; i < 3; ++i) {
    const double shift = corner.*kPointAxes[i] - placed.speed[i] * static_cast<double>(turn);
    placed.low[i] += shift;
    placed.high[i] += shift;
  }
  return placed;
}

}  // namespace vida
