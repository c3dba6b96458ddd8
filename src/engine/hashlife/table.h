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
#include <utility>
#include <vector>

#include "system/pages.h"
#include "system/parallel.h"

namespace vida::hashlife {

/// The number of a node or of a leaf. 0 is the empty one, of any size.
using Id = std::uint32_t;

/// The most keys in one call of Table::add_all.
constexpr int kMostKeys = 160;

/// Zeroed memory. A large region is in huge pages: lookups land anywhere, and would miss the TLB on small ones.
class Region {
 public:
  Region() = default;
  explicit Region(std::size_t bytes) {
    const bool huge = bytes >= kHugePage / 2;
    mapping_ = map_zeroed(huge ? std::max(bytes, kHugePage) + kHugePage : bytes);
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

/// Finds entries by their hashes, with open addressing. Of 2^b slots, each holds an entry's number in its low b bits
/// and more of its hash in the others, so that a probe seldom reads an entry in vain.
struct Index {
  Id* slots = nullptr;
  Id mask = 0;
  int bits = 0;

  Id home(std::uint32_t hash) const { return hash >> (32 - bits); }
  /// Never 0, so that only a free slot is.
  Id tag(std::uint32_t hash) const { return (hash | 1) << bits; }

  /// Moves `place` on to the first slot that is free or has the tag, and returns its entry. It reads two slots before
  /// it branches, as a branch on one is often mispredicted.
  Id probe(Id wanted, Id& place) const {
    for (;; place = (place + 1) & mask) {
      const Id here = __atomic_load_n(slots + place, __ATOMIC_ACQUIRE);
      place = (place + (std::min(here, here ^ wanted) > mask ? 1 : 0)) & mask;
      const Id slot = __atomic_load_n(slots + place, __ATOMIC_ACQUIRE);
      if (std::min(slot, slot ^ wanted) <= mask) return slot & mask;
    }
  }
};

/// Entries lie in the order in which they came, in chunks. Only the first chunk ever moves, as it grows.
///
/// An Entry has a `key` of whole words, and a static `of(key)`. Entry 0 has the key of zeros, and so has an unused one.
template <class Entry>
class Table {
 public:
  using Key = decltype(Entry::key);
  /// With its slots, when the index has just doubled.
  static constexpr std::size_t kBytesPerEntry = sizeof(Entry) + 13;
  static constexpr Id kMostEntries = Id{1} << 29;

  Table() { reserve(1); }

  /// Above the number of every entry.
  Id size() const { return size_.load(std::memory_order_relaxed); }
  /// The reference holds until room is next reserved.
  Entry& operator[](Id id) { return at(starts_.data(), id); }
  const Entry& operator[](Id id) const { return at(starts_.data(), id); }

  /// Makes room for that many workers to add that many keys in all.
  void reserve(std::size_t keys, int workers = 1) {
    const std::size_t most = size() + keys + std::size_t{kBlock} * workers;
    if (most > room_ || workers > std::ssize(blocks_)) grow(most, workers);
  }

  /// The key's number, or 0 if it has none.
  Id find(const Key& key) const {
    const std::uint32_t hash = hash_of(key);
    for (Id place = index_.home(hash);; place = (place + 1) & index_.mask) {
      const Id id = index_.probe(index_.tag(hash), place);
      if (id == 0 || same((*this)[id].key, key)) return id;
    }
  }

  Id add(Key key) {
    reserve(1);
    const std::uint32_t hash = hash_of(key);
    return add_from<false>(index_, key, hash, index_.home(hash), blocks_[0]);
  }

  /// Gives each key's number, in room that was reserved. Each pass asks for the memory that the next one reads, so the
  /// keys wait for it together. With kShared, other workers may do the same meanwhile.
  /// (The keys are not const only because g++ would then warn of the unused end of their array.)
  template <bool kShared>
  void add_all(Key* keys, int count, Id* ids, int worker) {
    // Copies, which the compiler knows that no store changes.
    const Index index = index_;
    Entry* const* starts = starts_.data();
    // NOLINTBEGIN(*-member-init): each is written before it is read.
    std::array<std::uint32_t, kMostKeys> hashes;
    std::array<Id, kMostKeys> places;
    std::array<int, kMostKeys> missing;
    // NOLINTEND(*-member-init)
    for (int i = 0; i < count; ++i) {
      hashes[i] = hash_of(keys[i]);
      __builtin_prefetch(index.slots + index.home(hashes[i]));
    }
    for (int i = 0; i < count; ++i) {
      Id place = index.home(hashes[i]);
      ids[i] = index.probe(index.tag(hashes[i]), place);
      places[i] = place;
      __builtin_prefetch(&at(starts, ids[i]));
    }
    int misses = 0;
    for (int i = 0; i < count; ++i) {
      missing[misses] = i;
      misses += same(at(starts, ids[i]).key, keys[i]) ? 0 : 1;
    }
    for (int miss = 0; miss < misses; ++miss) {
      const int i = missing[miss];
      ids[i] = add_from<kShared>(index, keys[i], hashes[i], places[i], blocks_[worker]);
    }
  }

  /// Drops the entries from `count` on, and finds the others by the keys that they have now.
  void shrink_to(Id count) {
    const std::size_t chunks = (count + kChunk - 1) / kChunk;
    const Id end = std::min(size(), static_cast<Id>(chunks * kChunk));
    if (end > count) std::memset(&(*this)[count], 0, (end - count) * sizeof(Entry));
    chunks_.resize(chunks);
    starts_.resize(chunks);
    capacity_ = std::min(capacity_, chunks * kChunk);
    std::fill(blocks_.begin(), blocks_.end(), Block{});
    size_ = count;
    room_ = 0;
    build_index(count);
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

  static Entry& at(Entry* const* starts, Id id) { return starts[id >> kChunkBits][id & (kChunk - 1)]; }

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

  template <bool kShared>
  Id add_from(const Index& index, const Key& key, std::uint32_t hash, Id place, Block& block) {
    if (same(key, Key{})) return 0;
    for (;;) {
      if (const Id id = index.probe(index.tag(hash), place); id != 0) {
        if (same((*this)[id].key, key)) return id;
        place = (place + 1) & index.mask;
        continue;
      }
      if (block.next == block.end) {
        block.next = size_.fetch_add(kBlock, std::memory_order_relaxed);
        block.end = block.next + kBlock;
      }
      const Id id = block.next;
      (*this)[id] = Entry::of(key);
      if (claim<kShared>(index.slots[place], index.tag(hash) | id)) {
        block.next = id + 1;
        return id;
      }
      (*this)[id] = Entry{};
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

  static constexpr std::size_t most_in(std::size_t slots) { return slots / 8 * 5; }

  [[gnu::noinline]] void grow(std::size_t entries, int workers) {
    if (entries > kMostEntries) throw std::bad_alloc();
    if (workers > std::ssize(blocks_)) blocks_.resize(workers);
    if (entries > capacity_ && capacity_ < kChunk) grow_first_chunk(entries);
    for (; capacity_ < entries; capacity_ += kChunk) {
      starts_.reserve(chunks_.size() + 1);
      starts_.push_back(static_cast<Entry*>(chunks_.emplace_back(kChunk * sizeof(Entry)).start()));
    }
    if (entries > most_in(index_.mask)) build_index(entries);
    room_ = std::min(capacity_, most_in(index_.mask));
  }

  /// A small tree stays in a few kilobytes.
  void grow_first_chunk(std::size_t entries) {
    const std::size_t wanted = 4 * std::bit_ceil(entries);
    const std::size_t capacity = wanted * sizeof(Entry) > Region::kHugePage / 2 ? kChunk : wanted;
    Region chunk(capacity * sizeof(Entry));
    if (capacity_ > 0) std::memcpy(chunk.start(), starts_[0], size() * sizeof(Entry));
    chunks_.resize(1);
    starts_.assign(1, static_cast<Entry*>(chunk.start()));
    chunks_[0] = std::move(chunk);
    capacity_ = capacity;
  }

  void build_index(std::size_t entries) {
    int bits = 10;
    while (most_in((std::size_t{1} << bits) - 1) < entries) bits += bits < 16 ? 2 : 1;
    slots_ = Region(sizeof(Id) << bits);
    index_ = {static_cast<Id*>(slots_.start()), (Id{1} << bits) - 1, bits};
    constexpr Id kShare = 1 << 14;
    if (blocks_.size() == 1 || size() < 4 * kShare) return index_entries<false>(1, size());
    parallel_for((size() + kShare - 1) / kShare, static_cast<int>(blocks_.size()), [&](std::int64_t share, int) {
      const Id first = static_cast<Id>(share) * kShare;
      index_entries<true>(first, std::min(first + kShare, size()));
    });
  }

  template <bool kShared>
  void index_entries(Id first, Id end) {
    const Index index = index_;
    for (; first < end; first += kBlock) {
      std::array<std::uint32_t, kBlock> hashes{};
      const Id count = std::min(kBlock, end - first);
      for (Id i = 0; i < count; ++i) {
        hashes[i] = hash_of((*this)[first + i].key);
        __builtin_prefetch(index.slots + index.home(hashes[i]), 1);
      }
      for (Id i = 0; i < count; ++i) {
        if (hashes[i] == 0 && same((*this)[first + i].key, Key{})) continue;
        Id place = index.home(hashes[i]);
        do {
          index.probe(0, place);
        } while (!claim<kShared>(index.slots[place], index.tag(hashes[i]) | (first + i)));
      }
    }
  }

  std::vector<Region> chunks_;
  std::vector<Entry*> starts_;
  std::size_t capacity_ = 0;  // Of the chunks.
  Region slots_;
  Index index_;
  std::size_t room_ = 0;  // For entries, in both the chunks and the index.
  std::vector<Block> blocks_;
  alignas(64) std::atomic<Id> size_{1};
};

}  // namespace vida::hashlife
