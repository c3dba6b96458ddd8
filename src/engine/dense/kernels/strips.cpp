// The turn on a line of strips: the whole of it while it is busy, and otherwise the rows that are awake.
#include <bit>

#include "engine/dense/kernels/kernels.h"
#include "engine/dense/leap.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/strips.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Playing a row and looking whether it can sleep costs as much as playing kAwakeRowCost in a whole line, and a run of
/// such rows kAwakeRunCost more. A line is played whole for a while once that is the cheaper. After an edit the ledger
/// needs one such turn, and most edits are a random start.
constexpr std::int64_t kAwakeRowCost = 3;
constexpr std::int64_t kAwakeRunCost = 10;
constexpr int kTurnsWhenBusy = 127;
constexpr int kTurnsAfterEdit = 7;

/// The rows of a strip that a change of the last turn is next to.
StripRows awake_rows(const Activity& stirred, Tile strip, std::int64_t strips, std::int64_t rows) {
  Word near = 0;  // From the row above the strip to the one below it.
  for (const int side : {-1, 0, 1}) {
    const std::int64_t beside = strip.index + side;
    const std::int64_t index = beside < 0 ? strips - 1 : (beside == strips ? 0 : beside);
    const TileFlags facing = side == 0 ? kTileStirred : (side < 0 ? kTileRight : kTileLeft);
    const auto has = [&](std::int64_t line, int edges) { return (stirred.flags({line, index}) & edges) == edges; };
    if (has(strip.line - 1, facing | kTileBottom)) near |= 1;
    if (has(strip.line, facing)) near |= Word{stirred.changed_rows({strip.line, index})} << 1;
    if (has(strip.line + 1, facing | kTileTop)) near |= Word{2} << rows;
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
  HWY_INLINE void raise(Activity& stirring, Tile strip, std::int64_t rows, std::int64_t last_column) const {
    if (rows_ == 0) return;
    Word columns[kLanes];
    store(columns_, columns);
    const bool left = (columns[0] & 1) != 0;
    const bool right = (columns[last_column / 64] & bit_of(last_column)) != 0;
    stirring.set_changed_rows(strip, rows_);
    stirring.raise(strip, kTileStirred | kTileTop * (rows_ & 1) | kTileBottom * (rows_ >> (rows - 1)) |
                              kTileLeft * left | kTileRight * right);
  }

 private:
  Bits columns_;
  StripRows rows_ = 0;
};

/// Lists, in order, the strips of a line that a change of the last turn may be next to. Returns how many there are.
std::int64_t list_reached(const Activity& stirred, std::int64_t line, std::int64_t strips, Word* listed) {
  const TileFlags* here = stirred.line(line);
  const TileFlags* above = (stirred.line_flags(line - 1) & kTileBottom) != 0 ? stirred.line(line - 1) : here;
  const TileFlags* below = (stirred.line_flags(line + 1) & kTileTop) != 0 ? stirred.line(line + 1) : here;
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

/// The first strip of a line. Backwards it reads Storage::next and writes Storage::alive, and there are no halos.
Strip leftmost_strip(Storage& storage, std::int64_t line, bool backwards) {
  const Band band = storage.layout.band_of_line(line);
  const auto row_at = [&](std::int64_t row) {
    const Word* words = storage.source(0, row).alive;
    return backwards ? &storage.next[words - storage.alive.data()] : words;
  };
  return {row_at(band.row - 1),
          row_at(band.row),
          row_at(band.row + band.rows),
          &(backwards ? storage.alive : storage.next)[storage.layout.word_index(0, band.row)],
          band.rows,
          storage.layout.pitch};
}

Lookahead lookahead(const Storage& storage, ComingLine coming) {
  const Layout& layout = storage.layout;
  if (coming.line < 0 || (coming.line + 1) * layout.band_rows > layout.rows) {
    return {storage.alive.data(), storage.next.data(), 0};
  }
  const std::int64_t line_words = layout.band_rows * layout.pitch;
  const std::int64_t word = coming.line * line_words + line_words * coming.share / coming.shares;
  return {&storage.alive[word], &storage.next[word], (2 * kLanes + coming.shares - 1) / coming.shares};
}

HWY_INLINE Counted walk_line(const Turn& turn, const Strip& leftmost, Lookahead ahead) {
  Stride stride{{}, ahead};
  strip_kernel(turn.plan)(turn, leftmost, 0, turn.storage.layout.words, stride);
  if constexpr (kCountsBits) return stride.count.total();
  return count_again<Also::population>(leftmost.first, leftmost.out, leftmost.rows * leftmost.pitch);
}

Changes play_line(const Turn& turn, std::int64_t line, int step, ComingLine coming) {
  Storage& storage = turn.storage;
  const Strip leftmost = leftmost_strip(storage, line, step % 2 != 0);
  std::uint64_t& population = storage.ledger.population({line, 0});
  if (step == 0 && (storage.stirred.line_flags(line) & (kTileAnyRow | kTileEdited)) != kTileAnyRow) {
    population = count_bits(leftmost.first, leftmost.rows * leftmost.pitch);
  }
  const auto [born, alive] = walk_line(turn, leftmost, lookahead(storage, coming));
  return {born, std::exchange(population, alive) + born - alive};
}

class QuietLine {
 public:
  HWY_INLINE QuietLine(const Turn& turn, std::int64_t line, Worker& worker)
      : turn_(turn),
        storage_(turn.storage),
        worker_(worker),
        line_(line),
        leftmost_(leftmost_strip(storage_, line, false)),
        kernel_(strip_kernel(turn.plan)),
        stride_{{}, {leftmost_.first, leftmost_.out, 0}} {
    if ((storage_.stirred.line_flags(line) & kTileAnyRow) != 0) stride_.ahead = lookahead(storage_, {line + 1});
  }

  /// Returns the line's births and deaths.
  HWY_INLINE Changes play_awake_rows() {
    const std::int64_t strips = storage_.layout.tiles_per_line;
    std::int64_t next_cost = 0;
    const auto reached = static_cast<std::size_t>(list_reached(storage_.stirred, line_, strips, worker_.awake.data()));
    for (const Word strip : std::span(worker_.awake.data(), reached)) {
      next_cost += play_strip({line_, static_cast<std::int64_t>(strip)});
    }
    if (next_cost > strips * leftmost_.rows) storage_.ledger.busy_turns({line_, 0}) = kTurnsWhenBusy;
    return storage_.ledger.expected({line_, 0}) + corrections_.total();
  }

 private:
  /// Returns what the strip is likely to cost in the next turn.
  HWY_INLINE std::int64_t play_strip(Tile strip) {
    const Layout& layout = storage_.layout;
    const std::int64_t word = strip.index * kLanes;
    Word* replaced = worker_.replaced.data();
    StripChanges found;
    for (Word rows = awake_rows(storage_.stirred, strip, layout.tiles_per_line, leftmost_.rows); rows != 0;) {
      // A run of awake rows ends at a gap of three, as a shorter one costs less to play than to skip.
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
    found.raise(storage_.stirring, strip, leftmost_.rows, std::min(kLanes * 64, layout.shape.columns - word * 64) - 1);
    return found.cost();
  }

  const Turn& turn_;
  Storage& storage_;
  Worker& worker_;
  std::int64_t line_;
  Strip leftmost_;
  StripKernel kernel_;
  Stride stride_;  // Its count is not used, as the corrections count these rows.
  Corrections corrections_;
};

void step_line(const Turn& turn, std::int64_t line, Worker& worker) {
  Storage& storage = turn.storage;
  int& busy_turns = storage.ledger.busy_turns({line, 0});
  if (busy_turns == 0 && (storage.stirred.line_flags(line) & kTileEdited) != 0) busy_turns = kTurnsAfterEdit;
  if (busy_turns > 0) return record_whole_line(storage, line, 1, play_line(turn, line, 0, {line + 1}), worker.tally);
  const Changes found = QuietLine(turn, line, worker).play_awake_rows();
  worker.tally.changes = worker.tally.changes + storage.ledger.record({line, 0}, found);
}

StripKernels strip_table() { return {kLanes, step_line, play_line}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::StripKernels vida::strip_kernels() { return VIDA_DISPATCH(strip_table)(); }
#endif
