// A tree at its place on a board without edges: all that is read from it or written into it.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/hashlife/solver.h"
#include "engine/hashlife/store.h"
#include "engine/stretch.h"
#include "vida/tree.h"

namespace vida::hashlife {

/// The cells of a node from `first` to `last`, both included.
struct Cut {
  Id node = 0;
  Offsets first{};
  Offsets last{};

  friend bool operator==(const Cut&, const Cut&) = default;
  struct Hash {
    std::size_t operator()(const Cut& cut) const;
  };

  /// Whether it is all of a node of that level.
  bool whole(int axes, int level) const;
  /// What it takes of a part of the node, if anything. The result's `node` is for the caller to set.
  std::optional<Cut> in_part(int axes, int level, int part) const;
};

/// The last offset in a node of a level from 1 to 64.
constexpr std::uint64_t last_offset(int level) { return UINT64_MAX >> (64 - level); }

constexpr std::array<std::int64_t, 3> by_axis(Position at) { return {at.column, at.row, at.plane}; }

/// The parts of the node, of half the side, that starts 0, 1 or 2 quarters into the node that has these parts.
template <int kAxes>
Parts<kAxes> parts_from(const Store<kAxes>& store, const Parts<kAxes>& parts, const Offsets& quarters) {
  Parts<kAxes> inner{};
  for (int part = 0; part < kParts<kAxes>; ++part) {
    std::uint64_t outer = 0;
    std::uint64_t within = 0;
    for (int axis = 0; axis < kAxes; ++axis) {
      const std::uint64_t quarter = quarters[axis] + (part >> axis & 1);
      outer |= quarter / 2 << axis;
      within |= quarter % 2 << axis;
    }
    inner[part] = store.parts(parts[outer])[within];
  }
  return inner;
}

/// The root's centre stays where it is while the game goes on, so that what was learnt stays of use. Every cell and the
/// centre are nearer to 0 than kFarthest, so a root of level 64 holds them all. A flat one lies in plane 0.
/// Const members may be called from several threads at once.
template <int kAxes>
class Space final : public Stretches {
 public:
  explicit Space(Position centre) : centre_{centre.row, centre.column, kAxes == 2 ? 0 : centre.plane} {}
  /// Throws InputError if the numbers are no tree.
  explicit Space(const TreeNodes& nodes);
  /// Takes only the tree, and nothing that was learnt.
  Space(const Space& other);
  Space& operator=(const Space&) = delete;
  ~Space() = default;

  Store<kAxes>& store() { return store_; }
  const Store<kAxes>& store() const { return store_; }
  Root root() const { return root_; }
  Position centre() const { return centre_; }
  /// The root must be trimmed, so that equal boards have one number. Throws InputError, and changes nothing, if a cell
  /// of the tree is too far away.
  void set_root(Root root);
  /// As Store::collect.
  void collect(std::uint64_t bytes);

  /// Call it after a change, to keep the const members quick.
  Count count_cells() { return store_.count_cells(root_.id, root_.level); }
  Count population() const { return store_.population(root_.id, root_.level); }

  std::optional<Box> bounds() const;
  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override;
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const;
  /// How many nodes of that level, which is no lower than the leaves', hold cells. Equal ones count each time.
  double occupied_nodes(int level) const;
  TreeNodes nodes() const;

  /// Gathers cells by leaves, to add many at a time.
  class Pen {
   public:
    explicit Pen(Space& space) : space_(space) {}

    void add_run(Position first, std::int64_t length);
    /// The cells of a word, from that column on.
    void add_word(Position first, Word cells);
    /// Until then, some cells may be missing from the space.
    void finish();

   private:
    struct Patch {
      Offsets place;  // In leaves from the centre, in two's complement; then in cells from the root's corner.
      Leaf<kAxes> cells;
    };
    Id lay(Id node, int level, Patch* first, Patch* end);

    Space& space_;
    std::vector<Patch> patches_;
    std::unordered_map<Cut, std::size_t, Cut::Hash> patch_at_;
    std::size_t current_ = 0;
  };

  /// Adds another's cells, moved by that much.
  void add(const Space& other, Position by);
  void clear(const Box& box);
  /// Moves the centre and not the cells.
  void recentre(Position centre);

 private:
  using CutCounts = std::unordered_map<Cut, double, Cut::Hash>;
  class BlockReader;

  /// The part of the root that is in a box.
  std::optional<Cut> cut_of(const Box& box) const;
  Position position_of(const Offsets& offsets) const;
  /// The first or the last cell on an axis, from the centre, of a tree with cells.
  std::int64_t extreme(Root root, int axis, bool last) const;
  /// The same cells as a tree around `from`, under a root around `to`.
  Root shifted(Root root, Position from, Position to);
  Id united(Root a, Root b);

  Store<kAxes> store_;
  Root root_{0, Leaf<kAxes>::kLevel + 1};
  Position centre_;

  // What readers have found out. They take `cut_counts_` away while they use it.
  mutable std::mutex readers_lock_;
  mutable std::optional<Box> bounds_;
  mutable CutCounts cut_counts_;
};

}  // namespace vida::hashlife
