#include "engine/hashlife/store.h"

#include <bit>
#include <unordered_map>
#include <utility>

namespace vida::hashlife {
namespace {

/// The entries of a table that a collection keeps, and the numbers that they get by closing up.
class Survivors {
 public:
  explicit Survivors(Id entries) : bits_(entries / 64 + 1) { keep(0); }

  bool has(Id id) const { return (bits_[id / 64] & bit_of(id)) != 0; }
  void keep(Id id) {
    bits_[id / 64] |= bit_of(id);
    ++size_;
  }
  Id size() const { return size_; }

  /// Call it once all are kept, and before number_of.
  void number() {
    before_.reserve(bits_.size());
    Id kept = 0;
    for (const Word word : bits_) before_.push_back(std::exchange(kept, kept + std::popcount(word)));
  }
  Id number_of(Id id) const { return before_[id / 64] + std::popcount(bits_[id / 64] & (bit_of(id) - 1)); }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::int64_t word = 0; word < std::ssize(bits_); ++word) {
      for_each_bit(bits_[word], word, [&](std::int64_t id) { visit(static_cast<Id>(id)); });
    }
  }

 private:
  std::vector<Word> bits_;
  std::vector<Id> before_;
  Id size_ = 0;
};

template <int kAxes>
struct Collection {
  const Store<kAxes>& store;
  Survivors nodes;
  Survivors leaves;

  bool has(Id id) const { return id >= kLeafBit ? leaves.has(id - kLeafBit) : nodes.has(id); }
  Id number_of(Id id) const {
    return id >= kLeafBit ? leaves.number_of(id - kLeafBit) + kLeafBit : nodes.number_of(id);
  }

  void keep_tree(Id id) {
    if (has(id)) return;
    if (id >= kLeafBit) return leaves.keep(id - kLeafBit);
    nodes.keep(id);
    for (const Id part : store.parts(id)) keep_tree(part);
  }
};

template <int kAxes>
bool is_note(const Node<kAxes>& node) {
  return node.key[1] == kUnknown;
}

}  // namespace

template <int kAxes>
std::uint32_t Store<kAxes>::pack(const Count& count) {
  if (count.saturated() < kLargeCount) return static_cast<std::uint32_t>(count.saturated());
  const std::lock_guard held(large_counts_lock_);
  large_counts_.push_back(count);
  return kLargeCount | static_cast<std::uint32_t>(large_counts_.size() - 1);
}

template <int kAxes>
Count Store<kAxes>::unpack(std::uint32_t count) const {
  if ((count & kLargeCount) == 0) return Count(count % kLargeCount);
  const std::lock_guard held(large_counts_lock_);
  return large_counts_[count % kLargeCount];
}

template <int kAxes>
Count Store<kAxes>::count_cells(Id id, int level) {
  if (id == 0 || level <= Cells::kLevel + 1) return population(id, level);
  const Id note = join(note_key<kAxes>(id, 0));
  if (node(note).result != kUnknown) return unpack(node(note).count);
  Count cells;
  for (const Id part : parts(id)) {
    if (part != 0) cells += count_cells(part, level - 1);
  }
  node(note).count = pack(cells);
  node(note).result = 0;
  return cells;
}

template <int kAxes>
Count Store<kAxes>::population(Id id, int level) const {
  if (id == 0) return {};
  if (level == Cells::kLevel) return Count(leaf(id).population());
  if (level == Cells::kLevel + 1) {
    int cells = 0;
    for (const Id part : parts(id)) cells += part == 0 ? 0 : leaf(part).population();
    return Count(cells);
  }
  const Id note = nodes_.find(note_key<kAxes>(id, 0));
  if (note != 0 && nodes_[note].result != kUnknown) return unpack(nodes_[note].count);
  Count cells;
  for (const Id part : parts(id)) cells += population(part, level - 1);
  return cells;
}

template <int kAxes>
Id Store<kAxes>::copy(const Store& from, Id root, int level) {
  std::unordered_map<Id, Id> copies;
  const auto copy_tree = [&](const auto& self, Id id, int at_level) -> Id {
    if (id == 0) return 0;
    if (at_level == Cells::kLevel) return add(from.leaf(id));
    if (const auto known = copies.find(id); known != copies.end()) return known->second;
    Parts<kAxes> ids = from.parts(id);
    for (Id& part : ids) part = self(self, part, at_level - 1);
    return copies[id] = join(ids);
  };
  return copy_tree(copy_tree, root, level);
}

template <int kAxes>
Id Store<kAxes>::collect(Id root, std::uint64_t bytes) {
  Collection<kAxes> kept{*this, Survivors(nodes_.size()), Survivors(leaves_.size())};
  const auto has_room = [&] {
    return std::uint64_t{kept.nodes.size()} * Table<Node<kAxes>>::kBytesPerEntry +
               std::uint64_t{kept.leaves.size()} * Table<LeafEntry<kAxes>>::kBytesPerEntry <
           bytes;
  };
  kept.keep_tree(root);
  for (Id id = nodes_.size() - 1; id > 0 && has_room(); --id) {
    const Node<kAxes>& old = nodes_[id];
    if ((old.count & kReused) == 0 || old.result >= kPending || is_note(old)) continue;
    kept.keep_tree(id);
    kept.keep_tree(old.result);
  }
  kept.nodes.number();
  kept.leaves.number();

  std::vector<Count> large_counts;
  large_counts.reserve(std::min<std::size_t>(large_counts_.size(), kept.nodes.size()));
  Id next = 0;
  kept.nodes.for_each([&](Id id) {
    Node<kAxes> moved = nodes_[id];
    for (Id& part : moved.key) part = kept.number_of(part);
    const bool solved = moved.result < kPending && kept.has(moved.result);
    moved.result = solved ? kept.number_of(moved.result) : kUnknown;
    moved.count = solved ? moved.count & ~kReused : 0;
    if (moved.count >= kLargeCount) {
      large_counts.push_back(large_counts_[moved.count - kLargeCount]);
      moved.count = kLargeCount | static_cast<std::uint32_t>(large_counts.size() - 1);
    }
    nodes_[next++] = moved;
  });
  large_counts_ = std::move(large_counts);
  nodes_.shrink_to(next);
  next = 0;
  kept.leaves.for_each([&](Id id) { leaves_[next++] = leaves_[id]; });
  leaves_.shrink_to(next);
  return kept.number_of(root);
}

template class Store<2>;
template class Store<3>;

}  // namespace vida::hashlife
