// Which tiles changed, so that the others can sleep.
//
// The live bits have two buffers that swap on every turn. A tile that did not change is the same in both, so if its
// neighbours did not change either, skipping it leaves the right cells in the buffer being written.
//
// Where oscillators sleep, a tile counts as changed only if it differs from two turns ago. If neither it nor its
// neighbours do, its next cells are those of the last turn, which that buffer still holds.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/dense/layout.h"

namespace vida {

using TileFlags = std::uint8_t;
constexpr TileFlags kTileStirred = 1;  ///< It changed, or chance may change it.
/// This and the next three: it changed on that edge. Only strips have a left and right.
constexpr TileFlags kTileTop = 2;
constexpr TileFlags kTileBottom = 4;
constexpr TileFlags kTileLeft = 8;
constexpr TileFlags kTileRight = 16;
constexpr TileFlags kTileMarked = 32;  ///< It has bits in Storage::marks.
/// Without it, a strip changed only in its Activity::changed_rows. With it, its line was edited or played whole.
constexpr TileFlags kTileAnyRow = 64;
constexpr TileFlags kTileChanged = kTileStirred | kTileTop | kTileBottom | kTileLeft | kTileRight | kTileAnyRow;
/// Its cells are not those that the last turn gave, so it must not be taken for an oscillator after the next.
constexpr TileFlags kTileEdited = 128;

/// A bit for each row of a strip.
using StripRows = std::uint32_t;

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

/// The flags that one turn raised. Lines -1 and `lines` stand for what lies beyond the slab.
class Activity {
 public:
  explicit Activity(const Layout& layout)
      : width_(layout.tiles_per_line),
        lines_(layout.lines + 2 + sizeof(Word)),
        tiles_((layout.lines + 2) * width_ + sizeof(Word)),
        rows_(layout.strip_words == 0 ? 0 : layout.lines * width_) {}

  /// The flags of all the line's tiles together. Only for strips are they complete, as threads do not share their
  /// lines.
  TileFlags line_flags(std::int64_t line) const { return __atomic_load_n(&lines_[line + 1], __ATOMIC_RELAXED); }
  bool any_in(std::int64_t line) const { return line_flags(line) != 0; }
  /// The first line from `first` on with any flag, or `end`.
  std::int64_t next_line(std::int64_t first, std::int64_t end) const { return first_flagged(first, end, &lines_[1]); }
  const TileFlags* line(std::int64_t line) const { return &tiles_[(line + 1) * width_]; }
  TileFlags flags(Tile tile) const { return __atomic_load_n(line(tile.line) + tile.index, __ATOMIC_RELAXED); }

  StripRows changed_rows(Tile strip) const {
    return (flags(strip) & kTileAnyRow) != 0 ? ~StripRows{0} : rows_[strip.line * width_ + strip.index];
  }
  void set_changed_rows(Tile strip, StripRows rows) { rows_[strip.line * width_ + strip.index] = rows; }

  /// Any threads may raise flags at once, if those that share a tile raise the same ones.
  void raise(Tile tile, TileFlags raised) {
    const TileFlags old = flags(tile);
    if ((old | raised) == old) return;
    __atomic_store_n(&tiles_[(tile.line + 1) * width_ + tile.index], old | raised, __ATOMIC_RELAXED);
    const TileFlags in_line = line_flags(tile.line);
    if ((in_line | raised) != in_line) __atomic_store_n(&lines_[tile.line + 1], in_line | raised, __ATOMIC_RELAXED);
  }
  void set_line(std::int64_t line, TileFlags flags) {
    std::fill_n(&tiles_[(line + 1) * width_], width_, flags);
    lines_[line + 1] = flags;
  }
  /// Lowers the flags of the slab's lines, and sets the entries of those that had any.
  void clear_into(std::vector<std::uint8_t>& had_any) {
    const std::int64_t end = std::ssize(had_any);
    for (std::int64_t line = next_line(0, end); line < end; line = next_line(line + 1, end)) {
      had_any[line] = 1;
      set_line(line, 0);
    }
  }
  void copy_line(std::int64_t from, std::int64_t to) {
    if (!any_in(from) && !any_in(to)) return;
    std::copy_n(line(from), width_, &tiles_[(to + 1) * width_]);
    lines_[to + 1] = lines_[from + 1];
  }

 private:
  std::int64_t width_;
  std::vector<TileFlags> lines_;
  std::vector<TileFlags> tiles_;
  std::vector<StripRows> rows_;
};

}  // namespace vida
