// Which tiles changed, so that the others can sleep.
//
// The live bits have two buffers that swap on every turn. A tile that did not change is the same in both, so if its
// neighbours did not change either, skipping it leaves the right cells in the buffer being written.
//
// Where the rule alone decides (Plan::only_rule), a tile counts as changed only if it differs from two turns ago. If
// neither it nor its neighbours do, its next cells are those of the last turn, which that buffer still holds. So
// oscillators of period 2 sleep too.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/dense/tiles.h"

namespace vida {

using TileFlags = std::uint8_t;
constexpr TileFlags kTileChanged = 1;  ///< Or chance may change it.
/// This and the next three: it changed on that edge.
constexpr TileFlags kTileTop = 2;
constexpr TileFlags kTileBottom = 4;
constexpr TileFlags kTileLeft = 8;
constexpr TileFlags kTileRight = 16;
/// It was edited or played without looking for what changed.
constexpr TileFlags kTileUnchecked = 32;
constexpr TileFlags kTileAllChanged = kTileChanged | kTileTop | kTileBottom | kTileLeft | kTileRight | kTileUnchecked;
/// Its cells are not those that the last turn gave, so it must not be taken for an oscillator after the next.
constexpr TileFlags kTileEdited = 64;
/// Free for a tiling's own use.
constexpr TileFlags kTileSpare = 128;

/// The first index from `first` on that has any flag in one of the arrays, or `end`. Reads up to 7 entries past it.
template <class... Arrays>
std::int64_t first_flagged(std::int64_t first, std::int64_t end, const Arrays*... arrays) {
  const auto eight = [&](const TileFlags* flags) {
    Word bytes = 0;
    std::memcpy(&bytes, flags + first, sizeof bytes);
    return bytes;
  };
  for (; first < end; first += 8) {
    if (const Word found = (eight(arrays) | ...); found != 0) return std::min(first + __builtin_ctzll(found) / 8, end);
  }
  return end;
}

/// The flags that one turn raised. Slices -1 and `slices` stand for what lies beyond the slab.
class Activity {
 public:
  explicit Activity(const Tiles& tiles)
      : width_(tiles.per_slice),
        slices_(tiles.slices + 2 + sizeof(Word)),
        tiles_((tiles.slices + 2) * width_ + sizeof(Word)) {}

  /// The flags of all the slice's tiles together. They are complete only if threads do not share the slice.
  TileFlags slice_flags(std::int64_t slice) const { return __atomic_load_n(&slices_[slice + 1], __ATOMIC_RELAXED); }
  bool any_in(std::int64_t slice) const { return slice_flags(slice) != 0; }
  /// The first slice from `first` on with any flag, or `end`.
  std::int64_t next_slice(std::int64_t first, std::int64_t end) const { return first_flagged(first, end, &slices_[1]); }
  const TileFlags* in_slice(std::int64_t slice) const { return &tiles_[(slice + 1) * width_]; }
  TileFlags flags(Tile tile) const { return __atomic_load_n(in_slice(tile.slice) + tile.index, __ATOMIC_RELAXED); }

  /// Any threads may raise flags at once, if those that share a tile raise the same ones.
  void raise(Tile tile, TileFlags raised) {
    const TileFlags old = flags(tile);
    if ((old | raised) == old) return;
    __atomic_store_n(&tiles_[(tile.slice + 1) * width_ + tile.index], old | raised, __ATOMIC_RELAXED);
    const TileFlags all = slice_flags(tile.slice);
    if ((all | raised) != all) __atomic_store_n(&slices_[tile.slice + 1], all | raised, __ATOMIC_RELAXED);
  }
  void set_slice(std::int64_t slice, TileFlags flags) {
    std::fill_n(&tiles_[(slice + 1) * width_], width_, flags);
    slices_[slice + 1] = flags;
  }
  /// Lowers the flags of the slab's slices, and sets the entries of those that had any.
  void clear_into(std::vector<std::uint8_t>& had_any) {
    const std::int64_t end = std::ssize(had_any);
    for (std::int64_t slice = next_slice(0, end); slice < end; slice = next_slice(slice + 1, end)) {
      had_any[slice] = 1;
      set_slice(slice, 0);
    }
  }
  void copy_slice(std::int64_t from, std::int64_t to) {
    if (!any_in(from) && !any_in(to)) return;
    std::copy_n(in_slice(from), width_, &tiles_[(to + 1) * width_]);
    slices_[to + 1] = slices_[from + 1];
  }

 private:
  std::int64_t width_;
  std::vector<TileFlags> slices_;
  std::vector<TileFlags> tiles_;
};

}  // namespace vida
