// A tree's cells in the order of the rows, and reduced to blocks.
#include <algorithm>
#include <span>
#include <utility>

#include "engine/hashlife/space.h"

namespace vida::hashlife {
namespace {

/// Walks a cut layer by layer, a layer being a row of a flat tree or a plane of another. It halves a list of the nodes
/// that lie side by side until they are leaves, so empty space costs nothing.
template <int kAxes>
class StretchReader {
 public:
  /// `corner` is the root's, and wraps.
  StretchReader(const Store<kAxes>& store, const Cut& cut, Position corner, const StretchVisitor& visit)
      : store_(store), cut_(cut), corner_(corner), visit_(visit) {}

  void read(int level) {
    lists_.resize(level + 1);
    lists_[level] = {{cut_.node, 0, 0}};
    read_layers(level, 0);
  }

 private:
  using Cells = Leaf<kAxes>;
  static constexpr int kLayerAxis = kAxes - 1;

  struct Placed {
    Id id;
    std::uint64_t column;
    std::uint64_t row;  // In a flat tree, 0.
  };
  using List = std::vector<Placed>;

  bool in_cut(int axis, std::uint64_t first, std::uint64_t size) const {
    return first <= cut_.last[axis] && first + (size - 1) >= cut_.first[axis];
  }

  /// Calls `visit(first, end)` for each stretch of the list that shares a row.
  template <class Visit>
  static void for_each_band(const List& list, const Visit& visit) {
    for (std::size_t first = 0, end = 0; first < list.size(); first = end) {
      while (end < list.size() && list[end].row == list[first].row) ++end;
      visit(std::span<const Placed>(list.data() + first, end - first));
    }
  }

  void read_layers(int level, std::uint64_t layer) {
    if (level == Cells::kLevel) return read_leaves(layer);
    const std::uint64_t half = std::uint64_t{1} << (level - 1);
    List& parts = lists_[level - 1];
    for (int far = 0; far < 2; ++far) {
      if (!in_cut(kLayerAxis, layer + far * half, half)) continue;
      parts.clear();
      for_each_band(lists_[level], [&](std::span<const Placed> band) {
        for (int south = 0; south < kAxes - 1; ++south) {
          if (kAxes == 3 && !in_cut(1, band[0].row + south * half, half)) continue;
          for (const Placed& node : band) {
            for (int east = 0; east < 2; ++east) {
              const Id id = store_.parts(node.id)[far << kLayerAxis | south << 1 | east];
              const std::uint64_t column = node.column + east * half;
              if (id != 0 && in_cut(0, column, half)) parts.push_back({id, column, node.row + south * half});
            }
          }
        }
      });
      if (!parts.empty()) read_layers(level - 1, layer + far * half);
    }
  }

  void read_leaves(std::uint64_t layer) {
    for (int plane = 0; plane < Cells::kPlanes; ++plane) {
      if (kAxes == 3 && !in_cut(2, layer + plane, 1)) continue;
      for_each_band(lists_[Cells::kLevel], [&](std::span<const Placed> band) {
        const std::uint64_t top = kAxes == 2 ? layer : band[0].row;
        for (int row = 0; row < Cells::kSide; ++row) {
          if (!in_cut(1, top + row, 1)) continue;
          first_ = {moved(corner_.row, top + row), 0, kAxes == 2 ? 0 : moved(corner_.plane, layer + plane)};
          for (const Placed& leaf : band) {
            const Word cells = store_.leaf(leaf.id).row(plane, row);
            if (cells != 0) add(moved(corner_.column, leaf.column), cells);
          }
          flush();
        }
      });
    }
  }

  static std::int64_t moved(std::int64_t from, std::uint64_t by) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + by);
  }

  void add(std::int64_t column, Word cells) {
    const std::int64_t shift = column & 63;
    add_word(column - shift, cells << shift);
    if (shift != 0) add_word(column - shift + 64, cells >> (64 - shift));
  }

  void add_word(std::int64_t column, Word cells) {
    if (cells == 0) return;
    const std::int64_t end = first_.column + 64 * std::ssize(words_);
    if (words_.empty() || column > end) {
      flush();
      first_.column = column;
    } else if (column < end) {
      words_.back() |= cells;
      return;
    }
    words_.push_back(cells);
  }

  void flush() {
    if (!words_.empty()) visit_({first_, std::ssize(words_), words_.data()});
    words_.clear();
  }

  const Store<kAxes>& store_;
  Cut cut_;
  Position corner_;
  const StretchVisitor& visit_;
  std::vector<List> lists_;  // For each level, by row and column.
  Position first_;
  std::vector<Word> words_;
};

}  // namespace

template <int kAxes>
void Space<kAxes>::for_each_stretch(const Box& box, const StretchVisitor& visit) const {
  if (const std::optional<Cut> cut = cut_of(box)) {
    StretchReader<kAxes>(store_, *cut, position_of({}), visit).read(root_.level);
  }
}

/// Halves the box, between blocks, until it is one block, and keeps the few smallest nodes that cover it. Blocks cut
/// through nodes, and what each cut holds is remembered. If their side is a power of two, all cut a level's nodes at
/// the same offsets, so each node is counted once.
template <int kAxes>
class Space<kAxes>::BlockReader {
 public:
  BlockReader(const Space& space, Position corner, std::int64_t side, CutCounts& counts, const BlockVisitor& visit)
      : space_(space), corner_(corner), side_(side), counts_(counts), visit_(visit) {}

  /// `cut` counts from the root's corner.
  void read(const Cut& cut) {
    const Position first = space_.position_of(cut.first) - corner_;
    const Position last = space_.position_of(cut.last) - corner_;
    Blocks blocks{cut};
    for (int axis = 0; axis < kAxes; ++axis) {
      blocks.first[axis] = by_axis(first)[axis] / side_;
      blocks.last[axis] = by_axis(last)[axis] / side_;
      start_[axis] = cut.first[axis] - static_cast<std::uint64_t>(by_axis(first)[axis]);
    }
    read(blocks, {space_.store_.parts(cut.node), space_.root_.level, {}});
  }

 private:
  using Cells = Leaf<kAxes>;
  static constexpr std::size_t kMostCounts = 1 << 19;

  struct Blocks {
    Cut cells;
    std::array<std::int64_t, 3> first{};
    std::array<std::int64_t, 3> last{};
  };
  /// The parts of a node, which may not be one of the tree's.
  struct Cover {
    Parts<kAxes> parts;
    int level;
    Offsets corner;
  };

  /// Goes down a level, if the cells fit.
  bool narrow(Cover& cover, const Cut& cells) const {
    if (cover.level == Cells::kLevel + 1) return false;
    const int shift = cover.level - 2;
    Offsets quarters{};
    for (int axis = 0; axis < kAxes; ++axis) {
      quarters[axis] = std::min<std::uint64_t>((cells.first[axis] - cover.corner[axis]) >> shift, 2);
      if ((cells.last[axis] - cover.corner[axis]) >> shift > quarters[axis] + 1) return false;
    }
    cover.parts = parts_from(space_.store_, cover.parts, quarters);
    --cover.level;
    for (int axis = 0; axis < kAxes; ++axis) cover.corner[axis] += quarters[axis] << shift;
    return true;
  }

  void read(const Blocks& blocks, Cover cover) {
    while (narrow(cover, blocks.cells)) {
    }
    if (cover.parts == Parts<kAxes>{}) return;
    int axis = 0;
    for (int other = 1; other < kAxes; ++other) {
      if (blocks.last[other] - blocks.first[other] >= blocks.last[axis] - blocks.first[axis]) axis = other;
    }
    if (blocks.first[axis] == blocks.last[axis]) return read_block(blocks, cover);
    Blocks near = blocks;
    Blocks far = blocks;
    near.last[axis] = blocks.first[axis] + (blocks.last[axis] - blocks.first[axis]) / 2;
    far.first[axis] = near.last[axis] + 1;
    far.cells.first[axis] = start_[axis] + static_cast<std::uint64_t>(far.first[axis] * side_);
    near.cells.last[axis] = far.cells.first[axis] - 1;
    read(near, cover);
    read(far, cover);
  }

  void read_block(const Blocks& block, const Cover& cover) {
    Cut cells = block.cells;
    for (int axis = 0; axis < kAxes; ++axis) {
      cells.first[axis] -= cover.corner[axis];
      cells.last[axis] -= cover.corner[axis];
    }
    const double alive = count_parts(cover.parts, cover.level, cells);
    if (alive > 0) visit_({block.first[1], block.first[0], block.first[2]}, Block{alive});
  }

  double count_parts(const Parts<kAxes>& parts, int level, const Cut& cut) {
    double alive = 0;
    for (int part = 0; part < kParts<kAxes>; ++part) {
      if (parts[part] == 0) continue;
      if (std::optional<Cut> inner = cut.in_part(kAxes, level, part)) {
        inner->node = parts[part];
        alive += count(*inner, level - 1);
      }
    }
    return alive;
  }

  double count(const Cut& cut, int level) {
    const Store<kAxes>& store = space_.store_;
    if (cut.whole(kAxes, level)) return store.population(cut.node, level).rounded();
    if (level == Cells::kLevel) return (store.leaf(cut.node) & Cells::box(cut.first, cut.last)).population();
    if (level == Cells::kLevel + 1) return count_parts(store.parts(cut.node), level, cut);
    if (const auto known = counts_.find(cut); known != counts_.end()) return known->second;
    const double alive = count_parts(store.parts(cut.node), level, cut);
    if (counts_.size() >= kMostCounts) counts_.clear();
    return counts_[cut] = alive;
  }

  const Space& space_;
  Position corner_;
  std::int64_t side_;
  CutCounts& counts_;
  const BlockVisitor& visit_;
  Offsets start_{};  // Of the first block, from the root's corner. It wraps.
};

template <int kAxes>
void Space<kAxes>::for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const {
  if (side <= Leaf<kAxes>::kSide / 2) return vida::for_each_block(*this, box, side, visit);
  const std::optional<Cut> cut = cut_of(box);
  if (!cut) return;
  CutCounts counts;
  const auto swap_counts = [&] {
    const std::lock_guard held(readers_lock_);
    counts.swap(cut_counts_);
  };
  swap_counts();
  BlockReader(*this, box.corner, side, counts, visit).read(*cut);
  swap_counts();
}

template void Space<2>::for_each_stretch(const Box&, const StretchVisitor&) const;
template void Space<3>::for_each_stretch(const Box&, const StretchVisitor&) const;
template void Space<2>::for_each_block(const Box&, std::int64_t, const BlockVisitor&) const;
template void Space<3>::for_each_block(const Box&, std::int64_t, const BlockVisitor&) const;

}  // namespace vida::hashlife
