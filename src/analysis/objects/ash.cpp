#include "analysis/objects/ash.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/objects/partition.h"
#include "model/geometry.h"

namespace vida {
namespace {

/// Cells so far apart have a neighbour in common.
constexpr std::int32_t kTouchingReach = 2;
constexpr std::int64_t kLongestJointPeriod = 1 << 14;
/// How many times in all to look through the groups for those around one that does not repeat.
constexpr std::int64_t kMostGroupsScanned = 100'000'000;

struct OwnedPoint {
  Point at;
  std::uint32_t owner;
};

void sort_owned(std::vector<OwnedPoint>& points) {
  std::sort(points.begin(), points.end(), [](const OwnedPoint& a, const OwnedPoint& b) { return a.at < b.at; });
}

/// Wraps the points, and repeats those at each edge beyond the opposite one.
void wrap_with_images(std::vector<OwnedPoint>& points, Point torus, bool flat) {
  for (const auto axis : kPointAxes) {
    if (flat && axis == &Point::plane) continue;
    for (std::size_t i = 0, count = points.size(); i < count; ++i) {
      points[i].at.*axis = static_cast<std::int32_t>(wrap(points[i].at.*axis, torus.*axis));
      if (points[i].at.*axis >= kTouchingReach) continue;
      points.push_back(points[i]);
      points.back().at.*axis += torus.*axis;
    }
  }
}

/// Joins the owners of sorted points that have a neighbour in common. A second cursor follows in each nearby row.
void join_touching(const std::vector<OwnedPoint>& points, bool flat, Partition& owners) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i].at <= points[i - 1].at + Point{0, 0, kTouchingReach})
      owners.join(points[i - 1].owner, points[i].owner);
  }
  for (std::int32_t plane = 0; plane <= (flat ? 0 : kTouchingReach); ++plane) {
    for (std::int32_t row = plane == 0 ? 1 : -kTouchingReach; row <= kTouchingReach; ++row) {
      auto first = points.begin();
      for (const OwnedPoint& point : points) {
        const Point low = point.at + Point{plane, row, -kTouchingReach};
        const Point high = point.at + Point{plane, row, kTouchingReach};
        while (first != points.end() && first->at < low) ++first;
        for (auto near = first; near != points.end() && near->at <= high; ++near) owners.join(point.owner, near->owner);
      }
    }
  }
}

/// Brings together a group that lies across edges. Returns false if it goes all the way round.
bool unwrap_group(Points& cells, Point torus, bool flat) {
  const Span span = span_of(cells);
  for (const auto axis : kPointAxes) {
    if ((flat && axis == &Point::plane) || torus.*axis - span.high.*axis + span.low.*axis > kTouchingReach) continue;
    std::sort(cells.begin(), cells.end(), [&](Point a, Point b) { return a.*axis < b.*axis; });
    const auto gap = std::adjacent_find(cells.begin(), cells.end(),
                                        [&](Point a, Point b) { return b.*axis - a.*axis > kTouchingReach; });
    if (gap == cells.end()) return false;
    std::for_each(cells.begin(), gap + 1, [&](Point& cell) { cell.*axis += torus.*axis; });
    sort_points(cells);
  }
  return true;
}

class Division {
 public:
  Division(std::int64_t turn, Classifier& classifier, const AshOptions& options)
      : turn_(turn), classifier_(classifier), options_(options), flat_(classifier.rule().flat) {}

  Ash of(const Points& cells) {
    find_groups(cells);
    bool whole = place_groups();
    while ((whole || !options_.stop_at_rest) && join_close_groups(whole)) {
    }
    Ash ash;
    for (const Group& group : groups_) {
      if (group.placed) {
        ash.groups.push_back(*group.placed);
      } else {
        ash.rest.insert(ash.rest.end(), group.cells.begin(), group.cells.end());
      }
    }
    if (!options_.stop_at_rest) sort_points(ash.rest);
    return ash;
  }

 private:
  struct Group {
    Points cells;  // Empty once it has been joined to another.
    Span span;
    std::optional<Placed> placed;
    bool rings_the_torus = false;
  };

  void link(std::vector<OwnedPoint>& points, bool sorted, Partition& owners) const {
    if (options_.torus) wrap_with_images(points, *options_.torus, flat_);
    if (options_.torus || !sorted) sort_owned(points);
    join_touching(points, flat_, owners);
  }

  void find_groups(const Points& cells) {
    std::vector<OwnedPoint> points(cells.size());
    for (std::uint32_t i = 0; i < cells.size(); ++i) points[i] = {cells[i], i};
    Partition touching(cells.size());
    link(points, true, touching);
    const std::vector<std::uint32_t> numbers = touching.numbered();
    groups_.resize(touching.sets());
    for (Group& group : groups_) group.cells.reserve(12);
    for (std::size_t i = 0; i < cells.size(); ++i) groups_[numbers[i]].cells.push_back(cells[i]);
    for (Group& group : groups_) {
      group.rings_the_torus = options_.torus && !unwrap_group(group.cells, *options_.torus, flat_);
      group.span = span_of(group.cells);
    }
  }

  bool place_alone(Group& group) {
    if (!group.placed && !group.cells.empty() && !group.rings_the_torus) {
      group.placed = classifier_.place(group.cells, turn_, options_.longest_period);
    }
    return group.placed || group.cells.empty();
  }

  /// Returns whether every cell is in a group that repeats.
  bool place_groups() {
    bool whole = true;
    for (std::size_t i = 0; i < groups_.size() && (whole || !options_.stop_at_rest); ++i) {
      if (!place_alone(groups_[i]) && !place_with_surroundings(i)) whole = false;
    }
    return whole;
  }

  /// What takes a group to its image that is nearest to another.
  Point shift_towards(const Group& group, const Group& other) const {
    Point shift;
    if (!options_.torus) return shift;
    for (const auto axis : kPointAxes) {
      const std::int64_t side = (*options_.torus).*axis;
      const std::int64_t apart =
          (std::int64_t{group.span.low.*axis} + group.span.high.*axis - other.span.low.*axis - other.span.high.*axis) /
          2;
      shift.*axis = static_cast<std::int32_t>(wrap(apart + side / 2, side) - side / 2 - apart);
    }
    return shift;
  }

  Group joined(const std::vector<std::size_t>& members, std::int64_t longest_period) {
    Group all;
    for (const std::size_t member : members) {
      const Point shift = shift_towards(groups_[member], groups_[members[0]]);
      for (const Point cell : groups_[member].cells) all.cells.push_back(cell + shift);
    }
    sort_points(all.cells);
    all.span = span_of(all.cells);
    all.placed = classifier_.place(all.cells, turn_, longest_period);
    return all;
  }

  void replace(const std::vector<std::size_t>& members, Group by) {
    for (const std::size_t member : members) groups_[member] = {};
    groups_[members[0]] = std::move(by);
  }

  /// The halves of a pentadecathlon, or a queen bee and its blocks, stand apart. Bystanders are separated later.
  bool place_with_surroundings(std::size_t index) {
    if (groups_[index].rings_the_torus) return false;
    std::size_t tried = 1;
    for (std::int32_t reach = 4; reach <= options_.widest_reach && scanned_ < kMostGroupsScanned; reach *= 4) {
      std::vector<std::size_t> members{index};
      for (std::size_t i = 0; i < groups_.size(); ++i) {
        const Group& other = groups_[i];
        if (i == index || other.cells.empty() || other.rings_the_torus) continue;
        const Point shift = shift_towards(other, groups_[index]);
        if (groups_[index].span.within(reach, {other.span.low + shift, other.span.high + shift})) members.push_back(i);
      }
      scanned_ += static_cast<std::int64_t>(groups_.size());
      if (std::exchange(tried, members.size()) == members.size()) continue;
      Group all = joined(members, options_.longest_period);
      if (!all.placed) continue;
      replace(members, std::move(all));
      return true;
    }
    return false;
  }

  /// The groups' first phases are apart, so two that stay can come close only if one oscillates. A few are quicker to
  /// rule out by their boxes than cell by cell.
  bool may_come_close(std::size_t index) const {
    if (options_.torus || groups_.size() > 64) return true;
    const Placed& own = *groups_[index].placed;
    const Span span = own.envelope_span();
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const std::optional<Placed>& other = groups_[i].placed;
      if (i == index || !other || own.orbit->period() + other->orbit->period() == 2) continue;
      if (span.within(kTouchingReach, other->envelope_span())) return true;
    }
    return false;
  }

  /// Groups of one speed that come close in some phase.
  Partition close_groups() const {
    Partition close(groups_.size());
    std::vector<OwnedPoint> envelopes;
    std::vector<std::pair<std::uint32_t, Course>> ships;
    for (std::uint32_t i = 0; i < groups_.size(); ++i) {
      const std::optional<Placed>& placed = groups_[i].placed;
      if (!placed) continue;
      if (!placed->orbit->travels()) {
        if (!may_come_close(i)) continue;
        for (const Point cell : placed->orbit->envelope) envelopes.push_back({placed->corner + cell, i});
        continue;
      }
      const Course course = placed->course();
      for (const auto& [other, its] : ships) {
        if (its.speed == course.speed && may_meet(course, its, turn_)) close.join(i, other);
      }
      ships.emplace_back(i, course);
    }
    link(envelopes, false, close);
    return close;
  }

  /// Such groups must repeat together too. Returns whether there were any.
  bool join_close_groups(bool& whole) {
    Partition close = close_groups();
    if (close.sets() == groups_.size()) return false;
    std::vector<std::vector<std::size_t>> sets(groups_.size());
    for (std::size_t i = 0; i < groups_.size(); ++i) sets[close.find(i)].push_back(i);
    std::vector<std::size_t> failed;
    for (const std::vector<std::size_t>& members : sets) {
      if (members.size() < 2) continue;
      std::int64_t period = 1;
      for (const std::size_t member : members) {
        period = std::min(std::lcm(period, groups_[member].placed->orbit->period()), kLongestJointPeriod);
      }
      replace(members, joined(members, std::max(period, options_.longest_period)));
      if (!groups_[members[0]].placed) failed.push_back(members[0]);
    }
    for (const std::size_t index : failed) {
      if (!whole && options_.stop_at_rest) break;
      if (!groups_[index].cells.empty() && !place_with_surroundings(index)) whole = false;
    }
    return true;
  }

  std::int64_t turn_;
  Classifier& classifier_;
  const AshOptions& options_;
  bool flat_;
  std::vector<Group> groups_;
  std::int64_t scanned_ = 0;
};

}  // namespace

Points Ash::cells(std::int64_t turn) const {
  Points all;
  for (const Placed& group : groups) group.add_cells(turn, all);
  std::stable_sort(all.begin(), all.end());
  return all;
}

std::uint64_t Ash::alive(std::int64_t turn) const {
  std::uint64_t all = 0;
  for (const Placed& group : groups) all += group.alive(turn);
  return all;
}

bool Ash::moves_as_one() const {
  return std::all_of(groups.begin(), groups.end(),
                     [&](const Placed& group) { return group.orbit->course.speed == groups[0].orbit->course.speed; });
}

std::uint64_t Ash::period(std::uint64_t most) const {
  std::uint64_t all = 1;
  for (const Placed& group : groups) {
    const auto own = static_cast<std::uint64_t>(group.orbit->period());
    const std::uint64_t factor = own / std::gcd(all, own);
    if (all > most / factor) return most;
    all *= factor;
  }
  return all;
}

Ash divide_into_groups(const Points& cells, std::int64_t turn, Classifier& classifier, const AshOptions& options) {
  return Division(turn, classifier, options).of(cells);
}

bool never_meet(const std::vector<Placed>& groups, std::int64_t turn) {
  std::vector<Course> ships;
  std::vector<Course> standing;
  for (const Placed& group : groups) (group.orbit->travels() ? ships : standing).push_back(group.course());
  Course around = standing.empty() ? Course{} : standing[0];
  for (const Course& course : standing) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      around.low[axis] = std::min(around.low[axis], course.low[axis]);
      around.high[axis] = std::max(around.high[axis], course.high[axis]);
    }
  }
  for (auto ship = ships.begin(); ship != ships.end(); ++ship) {
    const auto meets = [&](const Course& other) { return may_meet(*ship, other, turn); };
    if (std::any_of(ships.begin(), ship, meets)) return false;
    if (meets(around) && std::any_of(standing.begin(), standing.end(), meets)) return false;
  }
  return true;
}

}  // namespace vida
