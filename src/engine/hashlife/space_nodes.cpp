// A tree to and from plain numbers. Their leaves are the parts of the tree's.
#include "engine/hashlife/space.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida::hashlife {
namespace {

/// Calls `visit(plane, row, column, bit)` for the first cell of each row of a leaf's part, and its bit in the number.
template <int kAxes, class Visit>
void for_each_short_row(int part, const Visit& visit) {
  constexpr int kSide = Leaf<kAxes>::kSide / 2;
  for (int row = 0; row < 64 / kSide; ++row) {
    visit(part / 4 * kSide + row / kSide, part / 2 % 2 * kSide + row % kSide, part % 2 * kSide, row * kSide);
  }
}

template <int kAxes>
constexpr Word kShortRow = (Word{1} << Leaf<kAxes>::kSide / 2) - 1;

template <int kAxes>
Id add_leaf(Store<kAxes>& store, const std::vector<std::uint64_t>& numbers, const std::uint32_t* parts) {
  Leaf<kAxes> leaf{};
  for (int part = 0; part < kParts<kAxes>; ++part) {
    if (parts[part] == 0) continue;
    for_each_short_row<kAxes>(part, [&](int plane, int row, int column, int bit) {
      leaf.add_to_row(plane, row, (numbers[parts[part] - 1] >> bit & kShortRow<kAxes>) << column);
    });
  }
  return store.add(leaf);
}

/// The node that has a leaf in its middle.
template <int kAxes>
Id around_leaf(Store<kAxes>& store, Id leaf) {
  constexpr std::uint64_t kHalf = Leaf<kAxes>::kSide / 2;
  Parts<kAxes> parts{};
  for (int part = 0; part < kParts<kAxes>; ++part) {
    Parts<kAxes> four{};
    four[kParts<kAxes> - 1 - part] = leaf;
    parts[part] = store.add(Leaf<kAxes>::window(store.leaves(four), {kHalf, kHalf, kHalf}));
  }
  return store.join(parts);
}

void check_levels(const TreeNodes& nodes, std::size_t parts, std::size_t most_levels) {
  if (nodes.levels.size() > most_levels) throw InputError(tr("the tree has more than {} levels", most_levels));
  std::size_t below = nodes.leaves.size();
  for (const std::vector<std::uint32_t>& level : nodes.levels) {
    if (level.size() % parts != 0) throw InputError(tr("a node of the tree lacks some of its {} parts", parts));
    for (const std::uint32_t part : level) {
      if (part > below) throw InputError(tr("the tree has the part {} where there are only {}", part, below));
    }
    below = level.size() / parts;
  }
  if (below == 0 && !nodes.levels.empty()) throw InputError(tr("the tree has no root"));
}

}  // namespace

template <int kAxes>
Space<kAxes>::Space(const TreeNodes& nodes) : Space(nodes.centre) {
  constexpr int kLeafLevel = Leaf<kAxes>::kLevel;
  check_levels(nodes, kParts<kAxes>, 65 - kLeafLevel);
  if (nodes.levels.empty()) return;
  std::vector<Id> below;
  for (const std::vector<std::uint32_t>& level : nodes.levels) {
    std::vector<Id> ids{0};
    for (std::size_t first = 0; first < level.size(); first += kParts<kAxes>) {
      Parts<kAxes> parts{};
      for (int part = 0; part < kParts<kAxes> && !below.empty(); ++part) parts[part] = below[level[first + part]];
      ids.push_back(below.empty() ? add_leaf(store_, nodes.leaves, &level[first]) : store_.join(parts));
    }
    below = std::move(ids);
  }
  const int level = kLeafLevel - 1 + static_cast<int>(nodes.levels.size());
  set_root(level == kLeafLevel ? Root{around_leaf(store_, below.back()), level + 1}
                               : trimmed(store_, {below.back(), level}));
}

template <int kAxes>
TreeNodes Space<kAxes>::nodes() const {
  constexpr int kLeafLevel = Leaf<kAxes>::kLevel;
  TreeNodes nodes{kAxes == 2, centre_, {}, {}};
  if (root_.id == 0) return nodes;
  nodes.levels.resize(root_.level - kLeafLevel + 1);
  std::unordered_map<std::uint64_t, std::uint32_t> leaf_numbers;
  const auto number_cells = [&](const Leaf<kAxes>& leaf, int part) -> std::uint32_t {
    std::uint64_t cells = 0;
    for_each_short_row<kAxes>(part, [&](int plane, int row, int column, int bit) {
      cells |= (leaf.row(plane, row) >> column & kShortRow<kAxes>) << bit;
    });
    if (cells == 0) return 0;
    const auto [found, is_new] = leaf_numbers.try_emplace(cells, static_cast<std::uint32_t>(nodes.leaves.size() + 1));
    if (is_new) nodes.leaves.push_back(cells);
    return found->second;
  };
  std::unordered_map<Id, std::uint32_t> numbers;
  const auto number = [&](const auto& self, Id id, int level) -> std::uint32_t {
    if (id == 0) return 0;
    if (const auto found = numbers.find(id); found != numbers.end()) return found->second;
    std::vector<std::uint32_t>& list = nodes.levels[level - kLeafLevel];
    for (int part = 0; part < kParts<kAxes>; ++part) {
      list.push_back(level == kLeafLevel ? number_cells(store_.leaf(id), part)
                                         : self(self, store_.parts(id)[part], level - 1));
    }
    return numbers[id] = static_cast<std::uint32_t>(list.size() / kParts<kAxes>);
  };
  number(number, root_.id, root_.level);
  return nodes;
}

template Space<2>::Space(const TreeNodes&);
template Space<3>::Space(const TreeNodes&);
template TreeNodes Space<2>::nodes() const;
template TreeNodes Space<3>::nodes() const;

}  // namespace vida::hashlife
