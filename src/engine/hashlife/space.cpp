// Where a tree stands, and its bounds.
#include "engine/hashlife/space.h"

#include <algorithm>

#include "model/chance.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida::hashlife {

std::size_t Cut::Hash::operator()(const Cut& cut) const {
  std::uint64_t hash = cut.node;
  for (int axis = 0; axis < 3; ++axis) hash = fold(hash + cut.first[axis] * 0xD1B54A32D192ED03, cut.last[axis]);
  return static_cast<std::size_t>(hash);
}

bool Cut::whole(int axes, int level) const {
  for (int axis = 0; axis < axes; ++axis) {
    if (first[axis] != 0 || last[axis] != last_offset(level)) return false;
  }
  return true;
}

std::optional<Cut> Cut::in_part(int axes, int level, int part) const {
  const std::uint64_t half = std::uint64_t{1} << (level - 1);
  Cut cut;
  for (int axis = 0; axis < axes; ++axis) {
    const std::uint64_t start = (part >> axis & 1) != 0 ? half : 0;
    if (last[axis] < start || first[axis] > start + (half - 1)) return std::nullopt;
    cut.first[axis] = std::max(first[axis], start) - start;
    cut.last[axis] = std::min(last[axis] - start, half - 1);
  }
  return cut;
}

template <int kAxes>
Space<kAxes>::Space(const Space& other) : Stretches(), root_(other.root_), centre_(other.centre_) {
  root_.id = store_.copy(other.store_, root_.id, root_.level);
  count_cells();
}

template <int kAxes>
void Space<kAxes>::set_root(Root root) {
  bool too_far = root.level > 64;
  for (int axis = 0; axis < kAxes && root.id != 0 && !too_far; ++axis) {
    const std::int64_t centre = by_axis(centre_)[axis];
    const auto reach = static_cast<std::int64_t>(last_offset(root.level) / 2);
    too_far = (reach >= kFarthest - centre && extreme(root, axis, true) >= kFarthest - centre) ||
              (reach >= kFarthest + centre - 1 && extreme(root, axis, false) <= -kFarthest - centre);
  }
  if (too_far) throw InputError(tr("a cell would lie beyond the farthest position, which is 2^62"));
  root_ = root;
  bounds_.reset();
}

template <int kAxes>
void Space<kAxes>::collect(std::uint64_t bytes) {
  cut_counts_ = {};
  root_.id = store_.collect(root_.id, bytes);
}

template <int kAxes>
std::optional<Cut> Space<kAxes>::cut_of(const Box& box) const {
  if (box.empty() || root_.id == 0) return std::nullopt;
  if (kAxes == 2 && (box.corner.plane > 0 || box.last().plane < 0)) return std::nullopt;
  const auto reach = static_cast<std::int64_t>(last_offset(root_.level) / 2);
  Cut cut{root_.id};
  for (int axis = 0; axis < kAxes; ++axis) {
    const std::int64_t first = std::max(by_axis(box.corner - centre_)[axis], -reach - 1);
    const std::int64_t last = std::min(by_axis(box.last() - centre_)[axis], reach);
    if (first > last) return std::nullopt;
    cut.first[axis] = static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(reach) + 1;
    cut.last[axis] = static_cast<std::uint64_t>(last) + static_cast<std::uint64_t>(reach) + 1;
  }
  return cut;
}

template <int kAxes>
Position Space<kAxes>::position_of(const Offsets& offsets) const {
  const auto at = [&](int axis) {
    const std::uint64_t corner = static_cast<std::uint64_t>(by_axis(centre_)[axis]) - last_offset(root_.level) / 2 - 1;
    return static_cast<std::int64_t>(corner + offsets[axis]);
  };
  return {at(1), at(0), kAxes == 2 ? 0 : at(2)};
}

template <int kAxes>
std::int64_t Space<kAxes>::extreme(Root root, int axis, bool last) const {
  using Cells = Leaf<kAxes>;
  std::uint64_t offset = 0;
  std::vector<Id> outermost{root.id};
  for (int level = root.level; level > Cells::kLevel; --level) {
    std::array<std::vector<Id>, 2> halves;
    for (const Id node : outermost) {
      for (int part = 0; part < kParts<kAxes>; ++part) {
        if (const Id id = store_.parts(node)[part]; id != 0) halves[part >> axis & 1].push_back(id);
      }
    }
    const std::uint64_t half = (last ? !halves[1].empty() : halves[0].empty()) ? 1 : 0;
    offset += half << (level - 1);
    outermost = std::move(halves[half]);
    std::sort(outermost.begin(), outermost.end());
    outermost.erase(std::unique(outermost.begin(), outermost.end()), outermost.end());
  }
  Cells cells{};
  for (const Id leaf : outermost) cells = cells | store_.leaf(leaf);
  Word taken = 0;  // A bit for each place on the axis.
  for (int plane = 0; plane < Cells::kPlanes; ++plane) {
    for (int row = 0; row < Cells::kSide; ++row) {
      const Word columns = cells.row(plane, row);
      if (columns != 0) taken |= axis == 0 ? columns : bit_of(axis == 1 ? row : plane);
    }
  }
  offset += last ? 63 - std::countl_zero(taken) : std::countr_zero(taken);
  return static_cast<std::int64_t>(offset - last_offset(root.level) / 2 - 1);
}

template <int kAxes>
std::optional<Box> Space<kAxes>::bounds() const {
  if (root_.id == 0) return std::nullopt;
  const std::lock_guard held(readers_lock_);
  const auto end = [&](bool last) {
    return centre_ +
           Position{extreme(root_, 1, last), extreme(root_, 0, last), kAxes == 2 ? 0 : extreme(root_, 2, last)};
  };
  if (!bounds_) bounds_ = Box::between(end(false), end(true));
  return bounds_;
}

template <int kAxes>
double Space<kAxes>::occupied_nodes(int level) const {
  std::unordered_map<Id, double> known;
  const auto count = [&](const auto& self, Id id, int at_level) -> double {
    if (id == 0 || at_level <= level) return id == 0 ? 0 : 1;
    if (const auto found = known.find(id); found != known.end()) return found->second;
    double nodes = 0;
    for (const Id part : store_.parts(id)) nodes += self(self, part, at_level - 1);
    return known[id] = nodes;
  };
  return count(count, root_.id, root_.level);
}

template Space<2>::Space(const Space&);
template Space<3>::Space(const Space&);
template void Space<2>::set_root(Root);
template void Space<3>::set_root(Root);
template void Space<2>::collect(std::uint64_t);
template void Space<3>::collect(std::uint64_t);
template std::optional<Cut> Space<2>::cut_of(const Box&) const;
template std::optional<Cut> Space<3>::cut_of(const Box&) const;
template Position Space<2>::position_of(const Offsets&) const;
template Position Space<3>::position_of(const Offsets&) const;
template std::int64_t Space<2>::extreme(Root, int, bool) const;
template std::int64_t Space<3>::extreme(Root, int, bool) const;
template std::optional<Box> Space<2>::bounds() const;
template std::optional<Box> Space<3>::bounds() const;
template double Space<2>::occupied_nodes(int) const;
template double Space<3>::occupied_nodes(int) const;

}  // namespace vida::hashlife
