// The nodes and leaves of HashLife's trees, each stored once, and what is known of them.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "engine/hashlife/count.h"
#include "engine/hashlife/leaf.h"
#include "engine/hashlife/table.h"

namespace vida::hashlife {

/// Set in the number of every leaf but the empty one.
constexpr Id kLeafBit = Id{1} << 31;
/// In place of a result that has not been computed, and of one that is being computed.
constexpr Id kUnknown = UINT32_MAX;
constexpr Id kPending = kUnknown - 1;

/// Node::count has the number itself in its low bits, or with kLargeCount its place in a list of the store's.
constexpr std::uint32_t kLargeCount = 1U << 30;
/// Also in Node::count: the result has been of use again since the last collection.
constexpr std::uint32_t kReused = 1U << 31;

template <int kAxes>
using Parts = std::array<Id, kParts<kAxes>>;

/// A square or cube of side 2^level. Its level is known from the way to it.
template <int kAxes>
struct Node {
  Parts<kAxes> key;
  Id result;            ///< Its middle, of half the side, 2^(level - 2) turns later.
  std::uint32_t count;  ///< The births in those turns, in the region that solver.h gives it.

  static Node of(const Parts<kAxes>& parts) { return {parts, kUnknown, 0}; }
};

/// The key of a note: an entry among the nodes that holds a node's result for fewer turns than its level gives, or for
/// 0 turns its population. The empty node is its own note.
template <int kAxes>
constexpr Parts<kAxes> note_key(Id node, std::uint64_t turns) {
  if (node == 0) return {};
  return {node, kUnknown, static_cast<Id>(turns), static_cast<Id>(turns >> 32)};
}

template <int kAxes>
struct LeafEntry {
  Leaf<kAxes> key;

  static LeafEntry of(const Leaf<kAxes>& leaf) { return {leaf}; }
};

/// Numbers stay valid until collect() is called, and references until anything is added outside reserved room.
template <int kAxes>
class Store {
 public:
  using Cells = Leaf<kAxes>;

  Node<kAxes>& node(Id id) { return nodes_[id]; }
  Parts<kAxes> parts(Id id) const { return nodes_[id].key; }
  const Cells& leaf(Id id) const { return leaves_[id & ~kLeafBit].key; }
  std::array<const Cells*, kParts<kAxes>> leaves(const Parts<kAxes>& ids) const {
    std::array<const Cells*, kParts<kAxes>> cells{};
    for (int i = 0; i < kParts<kAxes>; ++i) cells[i] = &leaf(ids[i]);
    return cells;
  }

  Id join(const Parts<kAxes>& ids) { return nodes_.add(ids); }
  Id add(const Cells& cells) { return as_leaf(leaves_.add(cells)); }

  /// The same for many at once, as Table has them.
  void reserve(std::size_t nodes, std::size_t leaves, int workers) {
    nodes_.reserve(nodes, workers);
    leaves_.reserve(leaves, workers);
  }
  template <bool kShared>
  void join_all(Parts<kAxes>* keys, int count, Id* ids, int worker) {
    nodes_.template add_all<kShared>(keys, count, ids, worker);
  }
  template <bool kShared>
  void add_all(Cells* cells, int count, Id* ids, int worker) {
    leaves_.template add_all<kShared>(cells, count, ids, worker);
    for (int i = 0; i < count; ++i) ids[i] = as_leaf(ids[i]);
  }

  /// To and from Node::count. Several threads may call them at once.
  std::uint32_t pack(const Count& count);
  Count unpack(std::uint32_t count) const;

  /// Counts a node's cells, and notes those of every node in it.
  Count count_cells(Id id, int level);
  /// Quick for what count_cells has seen since the last collection.
  Count population(Id id, int level) const;

  /// Copies a tree of another store.
  Id copy(const Store& from, Id root, int level);

  /// The most that it takes now.
  std::uint64_t bytes() const {
    return std::uint64_t{nodes_.size()} * Table<Node<kAxes>>::kBytesPerEntry +
           std::uint64_t{leaves_.size()} * Table<LeafEntry<kAxes>>::kBytesPerEntry +
           large_counts_.size() * 2 * sizeof(Count);
  }
  /// The most bytes that numbers of 32 bits can serve.
  static constexpr std::uint64_t kMostBytes =
      std::uint64_t{Table<Node<kAxes>>::kMostEntries} / 8 * 7 * Table<Node<kAxes>>::kBytesPerEntry;

  /// Drops all but a tree and, up to about `bytes` in all, the newest results that were reused. Returns the tree's new
  /// number.
  Id collect(Id root, std::uint64_t bytes);

 private:
  static Id as_leaf(Id id) { return id == 0 ? 0 : id | kLeafBit; }

  Table<Node<kAxes>> nodes_;
  Table<LeafEntry<kAxes>> leaves_;
  mutable std::mutex large_counts_lock_;
  std::vector<Count> large_counts_;
};

}  // namespace vida::hashlife
