// The turn on a slice of strips: the whole of it while it is busy, and otherwise the rows that are awake.
#include <bit>

#include "engine/dense/kernels/kernels.h"
#include "engine/dense/strips/strip_sleep.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/strips.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Playing a row and looking whether it can sleep costs as much as playing kAwakeRowCost in a whole slice, and a run of
/// such rows kAwakeRunCost more. A slice is played whole for a while once that is the cheaper. After an edit the counts
/// need one such turn, and most edits are a random start.
constexpr std::int64_t kAwakeRowCost = 3;
constexpr std::int64_t kAwakeRunCost = 10;
constexpr int kTurnsWhenBusy = 127;
constexpr int kTurnsAfterEdit = 7;

// The rows of a strip that a change of the last turn is next to. Each row has a bit, moved up by one to make room for
// the row above the strip:
//
//   row           -1  0  1  2  3  4  5
//   near           .  .  .  .  1  .  .    row 3 changed, here or on the facing edge of a strip beside this one
//   near >> 1      .  .  .  1  .  .  .
//   near >> 2      .  .  1  .  .  .  .
//   or-ed          .  .  1  1  1          bit k is now row k, so 2, 3 and 4 are awake
StripRows awake_rows(const StripSleep& sleep, Tile strip, std::int64_t rows) {
  Word near = 0;
  for (const int side : {-1, 0, 1}) {
    const Tile beside{strip.slice, sleep.tiles.wrapped_index(strip.index + side)};
    const TileFlags facing = side == 0 ? kTileChanged : (side < 0 ? kTileRight : kTileLeft);
    const auto has = [&](std::int64_t slice, int edges) {
      return (sleep.changed.flags({slice, beside.index}) & edges) == edges;
    };
    if (has(strip.slice - 1, facing | kTileBottom)) near |= 1;
    if (has(strip.slice, facing)) {
      near |= Word{has(strip.slice, kTileUnchecked) ? ~StripRows{0} : sleep.changed_rows[sleep.index(beside)]} << 1;
    }
    if (has(strip.slice + 1, facing | kTileTop)) near |= Word{2} << rows;
  }
  return static_cast<StripRows>((near | near >> 1 | near >> 2) & ((Word{1} << rows) - 1));
}

/// What playing some rows does to their births and deaths, against repeating those of the last turn backwards.
class Corrections {
 public:
  HWY_INLINE Corrections() : born_(no_bits()), died_(no_bits()) {}

  HWY_INLINE void add(Bits replaced, Bits alive, Bits next) {
    born_ = hn::Add(born_, hn::Sub(lane_counts(without(next, alive)), lane_counts(without(replaced, alive))));
    died_ = hn::Add(died_, hn::Sub(lane_counts(without(alive, next)), lane_counts(without(alive, replaced))));
  }
  HWY_INLINE Changes total() const { return {sum_of_lanes(born_), sum_of_lanes(died_)}; }

 private:
  Bits born_;
  Bits died_;
};

/// Where a strip differs from two turns ago.
class StripChanges {
 public:
  HWY_INLINE StripChanges() : columns_(no_bits()) {}

  /// Compares a part that starts at that row with the cells that it replaced.
  HWY_INLINE void add(const Strip& part, std::int64_t first_row, const Word* replaced, Corrections& corrections) {
    StripRows changed = 0;
    for (std::int64_t row = part.rows - 1; row >= 0; --row) {
      const Bits old = load(replaced + row * kLanes);
      const Bits next = load(part.out + row * part.pitch);
      corrections.add(old, load(part.first + row * part.pitch), next);
      columns_ = columns_ | (old ^ next);
      changed = 2 * changed + (any(old ^ next) ? 1 : 0);
    }
    rows_ |= changed << first_row;
  }

  /// Of playing the rows that these changes wake.
  HWY_INLINE std::int64_t cost() const {
    const Word woken = Word{rows_} | Word{rows_} << 1 | Word{rows_} << 2;
    return kAwakeRowCost * std::popcount(woken) + kAwakeRunCost * std::popcount(woken & ~(woken << 1));
  }

  /// `last_column` counts from the strip's first.
  HWY_INLINE void raise(StripSleep& sleep, Tile strip, std::int64_t rows, std::int64_t last_column) const {
    if (rows_ == 0) return;
    Word columns[kLanes];
    store(columns_, columns);
    const bool left = (columns[0] & 1) != 0;
    const bool right = (columns[last_column / 64] & bit_of(last_column)) != 0;
    sleep.changing_rows[sleep.index(strip)] = rows_;
    sleep.changing.raise(strip, kTileChanged | kTileTop * (rows_ & 1) | kTileBottom * (rows_ >> (rows - 1)) |
                                    kTileLeft * left | kTileRight * right);
  }

 private:
  Bits columns_;
  StripRows rows_ = 0;
};

/// Lists, in order, the strips of a slice that a change of the last turn may be next to. Returns how many there are.
std::int64_t list_reached(const Activity& changed, std::int64_t slice, std::int64_t strips, Word* listed) {
  const TileFlags* here = changed.in_slice(slice);
  const TileFlags* above = (changed.slice_flags(slice - 1) & kTileBottom) != 0 ? changed.in_slice(slice - 1) : here;
  const TileFlags* below = (changed.slice_flags(slice + 1) & kTileTop) != 0 ? changed.in_slice(slice + 1) : here;
  const auto has = [&](std::int64_t i, TileFlags edge) { return ((above[i] | here[i] | below[i]) & edge) != 0; };
  std::int64_t count = 0;
  std::int64_t unlisted = 0;
  const auto add = [&](std::int64_t i) {
    if (i < unlisted || i == strips) return;
    listed[count++] = i;
    unlisted = i + 1;
  };
  if (has(strips - 1, kTileRight)) add(0);
  for (std::int64_t i = 0; (i = first_flagged(i, strips, above, here, below)) < strips; ++i) {
    if (has(i, kTileLeft)) add(i - 1);
    add(i);
    if (has(i, kTileRight)) add(i + 1);
  }
  if (has(0, kTileLeft)) add(strips - 1);
  return count;
}

Strip leftmost_strip(const Grid& grid, const Band& band) {
  const std::int64_t first = grid.layout.word_index(0, band.row);
  return {grid.source(0, band.row - 1).alive,
          grid.alive + first,
          grid.source(0, band.row + band.rows).alive,
          grid.next + first,
          band.rows,
          grid.layout.pitch};
}

Lookahead lookahead(const Grid& grid, ComingRows coming) {
  if (coming.first + kStripRows > grid.layout.rows) return {grid.alive, grid.next, 0};
  const std::int64_t word =
      coming.first * grid.layout.pitch + kStripRows * grid.layout.pitch * coming.share / coming.shares;
  return {grid.alive + word, grid.next + word, (2 * kLanes + coming.shares - 1) / coming.shares};
}

Changes play_rows(const Turn& turn, const Band& band, ComingRows coming) {
  const Strip leftmost = leftmost_strip(turn.grid, band);
  Stride stride{{}, lookahead(turn.grid, coming)};
  strip_kernel(turn.plan)(turn, leftmost, 0, turn.grid.layout.words, stride);
  const auto [born, alive] =
      kCountsBits ? stride.count.total()
                  : count_again<Also::population>(leftmost.first, leftmost.out, leftmost.rows * leftmost.pitch);
  return {born, born - alive};
}

Changes play_busy_slice(const Turn& turn, StripSleep& sleep, std::int64_t slice, Tally& tally) {
  const Band band = sleep.tiles.band_of_slice(slice);
  const Layout& layout = turn.grid.layout;
  SliceSleep& own = sleep.slices[slice];
  if ((sleep.changed.slice_flags(slice) & (kTileUnchecked | kTileEdited)) != kTileUnchecked) {
    own.population = count_bits(turn.grid.alive + layout.word_index(0, band.row), band.rows * layout.pitch);
  }
  const Changes found = play_rows(turn, band, {band.row + kStripRows}) + Changes{0, own.population};
  own.population += found.born - found.died;
  --own.busy_turns;
  sleep.changing.set_slice(slice, kTileAllChanged);
  tally.words += band.rows * sleep.tiles.per_slice * kLanes;
  return found;
}

class QuietSlice {
 public:
  HWY_INLINE QuietSlice(const Turn& turn, StripSleep& sleep, std::int64_t slice, StripWorker& worker)
      : turn_(turn),
        grid_(turn.grid),
        sleep_(sleep),
        worker_(worker),
        slice_(slice),
        leftmost_(leftmost_strip(grid_, sleep.tiles.band_of_slice(slice))),
        kernel_(strip_kernel(turn.plan)),
        stride_{{}, {leftmost_.first, leftmost_.out, 0}} {
    if ((sleep_.changed.slice_flags(slice) & kTileUnchecked) != 0)
      stride_.ahead = lookahead(grid_, {(slice + 1) * kStripRows});
  }

  /// Returns the slice's births and deaths.
  HWY_INLINE Changes play_awake_rows() {
    const std::int64_t strips = sleep_.tiles.per_slice;
    std::int64_t next_cost = 0;
    const auto reached = static_cast<std::size_t>(list_reached(sleep_.changed, slice_, strips, worker_.reached.data()));
    for (const Word strip : std::span(worker_.reached.data(), reached)) {
      next_cost += play_strip({slice_, static_cast<std::int64_t>(strip)});
    }
    if (next_cost > strips * leftmost_.rows) sleep_.slices[slice_].busy_turns = kTurnsWhenBusy;
    return sleep_.repeats.expected(sleep_.slices[slice_].only_in) + corrections_.total();
  }

 private:
  /// Returns what the strip is likely to cost in the next turn.
  HWY_INLINE std::int64_t play_strip(Tile strip) {
    const Layout& layout = grid_.layout;
    const std::int64_t word = strip.index * kLanes;
    Word* replaced = worker_.replaced.data();
    StripChanges found;
    for (Word rows = awake_rows(sleep_, strip, leftmost_.rows); rows != 0;) {
      // A run of awake rows ends at a gap of three, as a shorter one costs less to play than to skip:
      //
      //   rows                           . 1 1 . . 1 . . . 1
      //   rows | rows >> 1 | rows >> 2   1 1 1 1 1 1 . 1 1 1    the first 0 past first_row is end_row
      const int first_row = __builtin_ctzll(rows);
      const int end_row = __builtin_ctzll(~(rows | rows >> 1 | rows >> 2) >> first_row << first_row);
      rows = rows >> end_row << end_row;
      const Strip run = leftmost_.part(first_row, end_row);
      const Strip part = run.moved(word);
      for (std::int64_t row = 0; row < part.rows; ++row)
        store(load(part.out + row * part.pitch), replaced + row * kLanes);
      kernel_(turn_, run, word, word + kLanes, stride_);
      found.add(part, first_row, replaced, corrections_);
      worker_.tally.words += part.rows * kLanes;
    }
    found.raise(sleep_, strip, leftmost_.rows, std::min(kLanes * 64, layout.shape.columns - word * 64) - 1);
    return found.cost();
  }

  const Turn& turn_;
  const Grid& grid_;
  StripSleep& sleep_;
  StripWorker& worker_;
  std::int64_t slice_;
  Strip leftmost_;
  StripKernel kernel_;
  Stride stride_;  // Its count is not used, as the corrections count these rows.
  Corrections corrections_;
};

void play_slice(const Turn& turn, StripSleep& sleep, std::int64_t slice, StripWorker& worker) {
  SliceSleep& own = sleep.slices[slice];
  if (own.busy_turns == 0 && (sleep.changed.slice_flags(slice) & kTileEdited) != 0) own.busy_turns = kTurnsAfterEdit;
  const Changes found = own.busy_turns > 0 ? play_busy_slice(turn, sleep, slice, worker.tally)
                                           : QuietSlice(turn, sleep, slice, worker).play_awake_rows();
  worker.tally.changes = worker.tally.changes + sleep.repeats.record(own.only_in, found);
}

StripKernels strip_table() { return {kLanes, play_slice, play_rows}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::StripKernels vida::strip_kernels() { return VIDA_DISPATCH(strip_table)(); }
#endif
