// A set of keys in which each has a number for good, made for looking up many at a time.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <vector>

#include "system/pages.h"

namespace vida::hashlife {

/// The number of a node or of a leaf. 0 is the empty one, of any size.
using Id = std::uint32_t;

/// The most keys in one call of Table::add_all.
constexpr int kMostKeys = 160;

/// Zeroed memory. If `huge`, it starts on a huge page: lookups land anywhere, and would miss the TLB on small ones.
class Region {
 public:
  Region() = default;
  Region(std::size_t bytes, bool huge) : mapping_(map_zeroed(bytes + (huge ? kHugePage : 0))) {
    advise_huge_pages(mapping_, huge);
    const std::size_t lead = huge ? -reinterpret_cast<std::uintptr_t>(mapping_.get()) % kHugePage : 0;
    start_ = static_cast<std::byte*>(mapping_.get()) + lead;
  }
  void* start() const { return start_; }

  static constexpr std::size_t kHugePage = std::size_t{1} << 21;

 private:
  Mapping mapping_;
  void* start_ = nullptr;
};

/// Entries lie in the order in which they came, in chunks that never move. An index with open addressing finds them.
/// A slot of an index of 2^b holds an entry's number in its low b bits, and more of the key's hash in the others, so
/// that a probe seldom reads an entry in vain.
///
/// An Entry has a `key` of whole words, and a static `of(key)`. Entry 0 has the key of zeros, and so has an unused one.
template <class Entry>
class Table {
 public:
  using Key = decltype(Entry::key);
  /// With its slots, when the index has just doubled.
  static constexpr std::size_t kBytesPerEntry = sizeof(Entry) + 4 * sizeof(Id);
  static constexpr Id kMostEntries = Id{1} << 29;

  Table() { reserve(1); }

  /// Above the number of every entry.
  Id size() const { return size_.load(std::memory_order_relaxed); }
  Entry& operator[](Id id) { return starts_[id >> kChunkBits][id & (kChunk - 1)]; }
  const Entry& operator[](Id id) const { return starts_[id >> kChunkBits][id & (kChunk - 1)]; }

  /// Makes room for that many workers to add that many keys in all.
  void reserve(std::size_t keys, int workers = 1) {
    const std::size_t most = size() + keys + std::size_t{kBlock} * workers;
    if (most > room_ || workers > std::ssize(blocks_)) grow(most, workers);
  }

  /// The key's number, or 0 if it has none.
  Id find(const Key& key) const {
    const std::uint32_t hash = hash_of(key);
    for (Id place = hash >> shift_;; place = (place + 1) & mask_) {
      const Id id = candidate(hash, place);
      if (id == 0 || same((*this)[id].key, key)) return id;
    }
  }

  Id add(const Key& key) {
    reserve(1);
    const std::uint32_t hash = hash_of(key);
    return add_from<false>(key, hash, hash >> shift_, blocks_[0]);
  }

  /// Gives each key's number, in room that was reserved. Each pass asks for the memory that the next one reads, so the
  /// keys wait for it together. With kShared, other workers may do the same meanwhile.
  template <bool kShared>
  void add_all(const Key* keys, int count, Id* ids, int worker) {
    std::array<std::uint32_t, kMostKeys> hashes;  // NOLINT(*-member-init): written before it is read.
    std::array<Id, kMostKeys> places;             // NOLINT(*-member-init)
    for (int i = 0; i < count; ++i) {
      hashes[i] = hash_of(keys[i]);
      __builtin_prefetch(slots_ + (hashes[i] >> shift_));
    }
    for (int i = 0; i < count; ++i) {
      Id place = hashes[i] >> shift_;
      const Id id = candidate(hashes[i], place);
      __builtin_prefetch(&(*this)[id]);
      places[i] = place;
      ids[i] = id;
    }
    for (int i = 0; i < count; ++i) {
      if (!same((*this)[ids[i]].key, keys[i]))
        ids[i] = add_from<kShared>(keys[i], hashes[i], places[i], blocks_[worker]);
    }
  }

  /// Drops the entries from `count` on, and finds the others by the keys that they have now.
  void shrink_to(Id count) {
    const std::size_t chunks = (count + kChunk - 1) / kChunk;
    const Id end = std::min(size(), static_cast<Id>(chunks * kChunk));
    if (end > count) std::memset(&(*this)[count], 0, (end - count) * sizeof(Entry));
    chunks_.resize(chunks);
    starts_.resize(chunks);
    std::fill(blocks_.begin(), blocks_.end(), Block{});
    size_ = count;
    build_index(count);
    room_ = 0;
  }

 private:
  /// The fewest entries that fill whole huge pages.
  static constexpr int kChunkBits = 21 - std::countr_zero(sizeof(Entry));
  static constexpr Id kChunk = Id{1} << kChunkBits;
  /// A worker takes numbers this many at a time.
  static constexpr Id kBlock = 64;

  struct alignas(64) Block {
    Id next = 0;
    Id end = 0;
  };

  static std::uint64_t word_of(const Key& key, std::size_t i) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::byte*>(&key) + 8 * i, 8);
    return word;
  }

  static bool same(const Key& a, const Key& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < sizeof(Key) / 8; ++i) differences |= word_of(a, i) ^ word_of(b, i);
    return differences == 0;
  }

  static std::uint32_t hash_of(const Key& key) {
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < sizeof(Key) / 8; ++i) {
      hash = (hash + word_of(key, i)) * kMixer;
      hash ^= hash >> 32;
    }
    return static_cast<std::uint32_t>(hash * kMixer >> 32);
  }

  Id tag_of(std::uint32_t hash) const { return (hash | 1) << (32 - shift_); }

  /// Moves `place` on to the first slot that is free or has the hash, and returns its entry. A tag is odd, so that
  /// only a free slot has none.
  Id candidate(std::uint32_t hash, Id& place) const {
    const Id tag = tag_of(hash);
    for (;; place = (place + 1) & mask_) {
      const Id slot = __atomic_load_n(slots_ + place, __ATOMIC_ACQUIRE);
      if (std::min(slot, slot ^ tag) <= mask_) return slot & mask_;
    }
  }

  template <bool kShared>
  Id add_from(const Key& key, std::uint32_t hash, Id place, Block& block) {
    if (same(key, Key{})) return 0;
    for (;;) {
      if (const Id id = candidate(hash, place); id != 0) {
        if (same((*this)[id].key, key)) return id;
        place = (place + 1) & mask_;
        continue;
      }
      if (block.next == block.end) {
        block.next = size_.fetch_add(kBlock, std::memory_order_relaxed);
        block.end = block.next + kBlock;
      }
      (*this)[block.next] = Entry::of(key);
      if (claim<kShared>(slots_[place], tag_of(hash) | block.next)) return block.next++;
      (*this)[block.next] = Entry{};
    }
  }

  template <bool kShared>
  static bool claim(Id& slot, Id value) {
    Id free = 0;
    if constexpr (kShared)
      return __atomic_compare_exchange_n(&slot, &free, value, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    slot = value;
    return true;
  }

  [[gnu::noinline]] void grow(std::size_t entries, int workers) {
    if (entries > kMostEntries) throw std::bad_alloc();
    if (workers > std::ssize(blocks_)) blocks_.resize(workers);
    while (chunks_.size() * kChunk < entries) {
      starts_.reserve(chunks_.size() + 1);
      chunks_.emplace_back(kChunk * sizeof(Entry), !chunks_.empty());
      starts_.push_back(static_cast<Entry*>(chunks_.back().start()));
    }
    if (entries > mask_ / 2) build_index(entries);
    room_ = std::min<std::size_t>(chunks_.size() * kChunk, mask_ / 2);
  }

  void build_index(std::size_t entries) {
    const int bits = std::max(10, static_cast<int>(std::bit_width(entries)) + 1);
    const std::size_t bytes = sizeof(Id) << bits;
    index_ = Region(bytes, bytes >= Region::kHugePage);
    slots_ = static_cast<Id*>(index_.start());
    mask_ = (Id{1} << bits) - 1;
    shift_ = 32 - bits;
    for (Id first = 1, end = size(); first < end; first += kBlock) {
      std::array<std::uint32_t, kBlock> hashes{};
      const Id count = std::min(kBlock, end - first);
      for (Id i = 0; i < count; ++i) {
        hashes[i] = hash_of((*this)[first + i].key);
        __builtin_prefetch(slots_ + (hashes[i] >> shift_), 1);
      }
      for (Id i = 0; i < count; ++i) {
        if (hashes[i] == 0 && same((*this)[first + i].key, Key{})) continue;
        Id place = hashes[i] >> shift_;
        while (slots_[place] != 0) place = (place + 1) & mask_;
        slots_[place] = tag_of(hashes[i]) | (first + i);
      }
    }
  }

  std::vector<Region> chunks_;
  std::vector<Entry*> starts_;
  Region index_;
  Id* slots_ = nullptr;
  Id mask_ = 0;
  int shift_ = 0;
  std::size_t room_ = 0;  // For entries, in both the chunks and the index.
  std::vector<Block> blocks_;
  alignas(64) std::atomic<Id> size_{1};
};

}  // namespace vida::hashlife
