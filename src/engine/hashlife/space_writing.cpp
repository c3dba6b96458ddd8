// Changing a tree's cells.
#include <algorithm>
#include <bit>

#include "engine/hashlife/space.h"

namespace vida::hashlife {
namespace {

/// A pen adds its leaves to the tree when it has this many.
constexpr std::size_t kMostPatches = 1 << 16;

/// The lowest level of a root that holds the cell that far from its centre.
int level_reaching(std::int64_t distance) {
  return 65 - std::countl_zero(static_cast<std::uint64_t>(distance < 0 ? ~distance : distance));
}

/// Whether a position is still one when it is moved. The sum may not fit in its type.
bool lands_in_space(Position at, Position by) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t from = by_axis(at)[axis];
    if (by_axis(by)[axis] >= kFarthest - from || by_axis(by)[axis] <= -kFarthest - from) return false;
  }
  return true;
}

}  // namespace

template <int kAxes>
void Space<kAxes>::Pen::add_run(Position first, std::int64_t length) {
  for (; length > 0; length -= 64, first.column += 64) add_word(first, length >= 64 ? ~Word{0} : bit_of(length) - 1);
}

template <int kAxes>
void Space<kAxes>::Pen::add_word(Position first, Word cells) {
  using Cells = Leaf<kAxes>;
  constexpr std::int64_t kInLeaf = Cells::kSide - 1;
  Position at = first - space_.centre_;
  if (kAxes == 2) at.plane = 0;
  while (cells != 0) {
    const int gap = std::countr_zero(cells);
    cells >>= gap;
    at.column += gap;
    const auto in_leaves = [](std::int64_t cell) { return static_cast<std::uint64_t>(cell >> Cells::kLevel); };
    const Offsets place{in_leaves(at.column), in_leaves(at.row), in_leaves(at.plane)};
    const auto is_patch = [&](std::size_t i) { return i < patches_.size() && patches_[i].place == place; };
    // Rows come one after another, so they mostly meet the leaves in the order in which the last row did.
    if (!is_patch(current_) && !is_patch(++current_)) {
      if (patches_.size() == kMostPatches) finish();
      current_ = patch_at_.try_emplace({0, place}, patches_.size()).first->second;
      if (current_ == patches_.size()) patches_.push_back({place, {}});
    }
    const std::int64_t column = at.column & kInLeaf;
    patches_[current_].cells.add_to_row(static_cast<int>(at.plane & kInLeaf), static_cast<int>(at.row & kInLeaf),
                                        cells << column & Cells::kWholeRow);
    cells = cells >> (Cells::kSide - column) << (Cells::kSide - column);
  }
}

template <int kAxes>
void Space<kAxes>::Pen::finish() {
  Root root = space_.root_;
  for (Patch& patch : patches_) {
    for (std::uint64_t& part : patch.place) {
      part <<= Leaf<kAxes>::kLevel;
      while (root.level < level_reaching(static_cast<std::int64_t>(part))) root = enlarged(space_.store_, root);
    }
  }
  for (Patch& patch : patches_) {
    for (std::uint64_t& part : patch.place) part += last_offset(root.level) / 2 + 1;
  }
  root.id = lay(root.id, root.level, patches_.data(), patches_.data() + patches_.size());
  space_.set_root(trimmed(space_.store_, root));
  patches_.clear();
  patch_at_.clear();
}

template <int kAxes>
Id Space<kAxes>::Pen::lay(Id node, int level, Patch* first, Patch* end) {
  Store<kAxes>& store = space_.store_;
  if (first == end) return node;
  if (level == Leaf<kAxes>::kLevel) return store.add(store.leaf(node) | first->cells);
  std::array<Patch*, kParts<kAxes> + 1> starts{first};
  starts.back() = end;
  for (int axis = kAxes - 1; axis >= 0; --axis) {
    const auto is_near = [&](const Patch& patch) { return (patch.place[axis] >> (level - 1) & 1) == 0; };
    for (int part = 0; part < kParts<kAxes>; part += 2 << axis) {
      starts[part + (1 << axis)] = std::partition(starts[part], starts[part + (2 << axis)], is_near);
    }
  }
  Parts<kAxes> parts = store.parts(node);
  for (int part = 0; part < kParts<kAxes>; ++part)
    parts[part] = lay(parts[part], level - 1, starts[part], starts[part + 1]);
  return store.join(parts);
}

template <int kAxes>
void Space<kAxes>::clear(const Box& box) {
  const std::optional<Cut> cleared = cut_of(box);
  if (!cleared) return;
  std::unordered_map<Cut, Id, Cut::Hash> known;
  const auto without = [&](const auto& self, const Cut& cut, int level) -> Id {
    if (cut.node == 0 || cut.whole(kAxes, level)) return 0;
    if (level == Leaf<kAxes>::kLevel) return store_.add(store_.leaf(cut.node) & ~Leaf<kAxes>::box(cut.first, cut.last));
    if (const auto found = known.find(cut); found != known.end()) return found->second;
    Parts<kAxes> parts = store_.parts(cut.node);
    for (int part = 0; part < kParts<kAxes>; ++part) {
      if (std::optional<Cut> inner = cut.in_part(kAxes, level, part)) {
        inner->node = parts[part];
        parts[part] = self(self, *inner, level - 1);
      }
    }
    return known[cut] = store_.join(parts);
  };
  set_root(trimmed(store_, {without(without, *cleared, root_.level), root_.level}));
}

template <int kAxes>
void Space<kAxes>::add(const Space& other, Position by) {
  if (other.root_.id == 0) return;
  Root added{store_.copy(other.store_, other.root_.id, other.root_.level), other.root_.level};
  // The centre may be far from the cells, and would then be moved too far. A cell of theirs never is.
  Position anchor = other.centre_;
  if (const Box cells = *other.bounds(); !lands_in_space(anchor, by)) {
    added = shifted(added, anchor, cells.corner);
    anchor = cells.corner;
  }
  if (root_.id == 0) {
    centre_ = anchor + by;
    return set_root(added);
  }
  added = shifted(added, anchor + by, centre_);
  Root own = root_;
  while (own.level < added.level) own = enlarged(store_, own);
  while (added.level < own.level) added = enlarged(store_, added);
  set_root({united(own, added), own.level});
}

template <int kAxes>
void Space<kAxes>::recentre(Position centre) {
  if (kAxes == 2) centre.plane = 0;
  root_ = shifted(root_, centre_, centre);
  centre_ = centre;
}

template <int kAxes>
Root Space<kAxes>::shifted(Root root, Position from, Position to) {
  if (from == to || root.id == 0) return root;
  const std::array<std::int64_t, 3> distance = by_axis(to - from);
  int level = root.level;
  for (int axis = 0; axis < kAxes; ++axis) {
    level =
        std::max({level, level_reaching(distance[axis]), level_reaching(extreme(root, axis, false) - distance[axis]),
                  level_reaching(extreme(root, axis, true) - distance[axis])});
  }
  while (root.level <= level) root = enlarged(store_, root);
  Offsets corner{};
  for (int axis = 0; axis < kAxes; ++axis)
    corner[axis] = static_cast<std::uint64_t>(distance[axis]) + last_offset(level) / 2 + 1;

  // The node of a level that lies in four of that level. Its corner is at the same offset in the first of any four.
  std::unordered_map<Id, Id> known;
  const auto window = [&](const auto& self, const Parts<kAxes>& four, int at_level) -> Id {
    if (at_level == Leaf<kAxes>::kLevel) {
      const std::uint64_t mask = last_offset(at_level);
      return store_.add(
          Leaf<kAxes>::window(store_.leaves(four), {corner[0] & mask, corner[1] & mask, corner[2] & mask}));
    }
    const Id key = store_.join(four);
    if (key == 0) return 0;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    Parts<kAxes> parts{};
    for (int part = 0; part < kParts<kAxes>; ++part) {
      Offsets quarters{};
      for (int axis = 0; axis < kAxes; ++axis)
        quarters[axis] = (corner[axis] >> (at_level - 1) & 1) + (part >> axis & 1);
      parts[part] = self(self, parts_from(store_, four, quarters), at_level - 1);
    }
    return known[key] = store_.join(parts);
  };
  return trimmed(store_, {window(window, store_.parts(root.id), level), level});
}

template <int kAxes>
Id Space<kAxes>::united(Root a, Root b) {
  std::unordered_map<std::uint64_t, Id> known;
  const auto unite = [&](const auto& self, Id one, Id other, int level) -> Id {
    if (one == 0 || other == 0 || one == other) return one | other;
    if (level == Leaf<kAxes>::kLevel) return store_.add(store_.leaf(one) | store_.leaf(other));
    const std::uint64_t key = std::uint64_t{one} << 32 | other;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    Parts<kAxes> parts = store_.parts(one);
    for (int part = 0; part < kParts<kAxes>; ++part)
      parts[part] = self(self, parts[part], store_.parts(other)[part], level - 1);
    return known[key] = store_.join(parts);
  };
  return unite(unite, a.id, b.id, a.level);
}

template class Space<2>::Pen;
template class Space<3>::Pen;
template void Space<2>::clear(const Box&);
template void Space<3>::clear(const Box&);
template void Space<2>::add(const Space&, Position);
template void Space<3>::add(const Space&, Position);
template void Space<2>::recentre(Position);
template void Space<3>::recentre(Position);

}  // namespace vida::hashlife
