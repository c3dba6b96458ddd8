// Turns of a grid, and of the awake tiles of a board.
#include "analysis/objects/kernels/kernels.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analysis/objects/kernels/small_patterns.cpp"
#include <hwy/foreach_target.h>

#include "circuits/arrangements-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

using Byte = std::uint8_t;
constexpr std::int64_t kVectorBytes = 8 * kLanes;

HWY_INLINE Bits load_at(const Byte* at) {
  return hn::BitCast(WordTag(), hn::LoadU(hn::Repartition<Byte, WordTag>(), at));
}
HWY_INLINE void store_at(Bits bits, Byte* at) {
  const hn::Repartition<Byte, WordTag> bytes;
  hn::StoreU(hn::BitCast(bytes, bits), bytes, at);
}
HWY_INLINE Sides sides_at(const Byte* at) { return whole_sides(load_at(at - 8), load_at(at), load_at(at + 8)); }

/// The 3x3 cells around each, in its own row and the two that are `stride` away. If no row crosses from word to word,
/// the three are added before they are shifted. What then passes from row to row is dead, or never used.
template <bool kNarrow>
HWY_INLINE Total square_at(const Byte* at, std::int64_t stride) {
  if constexpr (kNarrow) {
    const Pair sum = full_add(load_at(at), load_at(at - stride), load_at(at + stride));
    const Pair west{hn::Add(sum.ones, sum.ones), hn::Add(sum.twos, sum.twos)};
    return add_rows(west, sum, {hn::ShiftRight<1>(sum.ones), hn::ShiftRight<1>(sum.twos)});
  } else {
    return add_rows(add_sides(sides_at(at - stride)), add_sides(sides_at(at)), add_sides(sides_at(at + stride)));
  }
}

template <class Next>
struct FlatTurn {
  template <bool kNarrow>
  static HWY_INLINE void play(const Next& next, const Byte* from, Byte* to, std::int64_t bytes, std::int64_t row) {
    for (std::int64_t i = 0; i < bytes; i += kVectorBytes) {
      store_at(next.next(square_at<kNarrow>(from + i, row), load_at(from + i)), to + i);
    }
  }

  static void run(const GridRule& rule, const Byte* from, Byte* to, std::int64_t bytes, Strides strides, Byte*) {
    const Next next(rule.circuit);
    if (strides.row <= 8) return play<true>(next, from, to, bytes, strides.row);
    play<false>(next, from, to, bytes, strides.row);
  }
};

void arrangements_turn(const GridRule& rule, const Byte* from, Byte* to, std::int64_t bytes, Strides strides, Byte*) {
  const ArrangementRule next(rule.circuit);
  for (std::int64_t i = 0; i < bytes; i += kVectorBytes) {
    store_at(next.next(sides_at(from + i - strides.row), sides_at(from + i), sides_at(from + i + strides.row)), to + i);
  }
}

/// Keeps the four bits of each square, across planes and columns, a `gap` apart.
template <bool kNarrow>
void store_squares(const Byte* from, std::int64_t bytes, std::int64_t plane, Byte* squares, std::int64_t gap) {
  for (std::int64_t i = 0; i < bytes; i += kVectorBytes) {
    const Total square = square_at<kNarrow>(from + i, plane);
    for (int bit = 0; bit < 4; ++bit) store_at(square.bit[bit], squares + bit * gap + i);
  }
}

HWY_INLINE Total stored_square(const Byte* at, std::int64_t gap) {
  return {{load_at(at), load_at(at + gap), load_at(at + 2 * gap), load_at(at + 3 * gap), no_bits()}, no_bits()};
}

template <class Next>
struct SolidTurn {
  static void run(const GridRule& rule, const Byte* from, Byte* to, std::int64_t bytes, Strides strides,
                  Byte* scratch) {
    const Next next(rule.circuit);
    const std::int64_t row = strides.row;
    const std::int64_t summed = (bytes + kVectorBytes - 1) / kVectorBytes * kVectorBytes + 2 * row;
    const std::int64_t gap = (summed + kVectorBytes - 1) / kVectorBytes * kVectorBytes;
    (row <= 8 ? store_squares<true> : store_squares<false>)(from - row, summed, strides.plane, scratch, gap);
    for (std::int64_t i = 0; i < bytes; i += kVectorBytes) {
      const Byte* above = scratch + i;
      const Total total =
          add_squares(stored_square(above, gap), stored_square(above + row, gap), stored_square(above + 2 * row, gap));
      store_at(next.next(total, load_at(from + i)), to + i);
    }
  }
};

/// For the neighbourhoods of at most 12 cells.
template <class Next>
struct OffsetsTurn {
  static void run(const GridRule& rule, const Byte* from, Byte* to, std::int64_t bytes, Strides strides, Byte*) {
    const Next next(rule.circuit);
    for (std::int64_t i = 0; i < bytes; i += kVectorBytes) {
      Total total{{load_at(from + i), no_bits(), no_bits(), no_bits(), no_bits()}, no_bits()};
      for (const Offset offset : rule.offsets) {
        const Sides sides = sides_at(from + i + offset.plane * strides.plane + offset.row * strides.row);
        Bits carry = offset.column < 0 ? sides.west : offset.column > 0 ? sides.east : sides.centre;
        for (int bit = 0; bit < 4; ++bit) {
          const Pair sum = half_add(total.bit[bit], carry);
          total.bit[bit] = sum.ones;
          carry = sum.twos;
        }
      }
      total.eight_or_more = total.bit[3];
      store_at(next.next(total, load_at(from + i)), to + i);
    }
  }
};

GridTurn turn_for(const GridRule& rule) {
  if (rule.rule.arrangements) return arrangements_turn;
  if (rule.rule.neighbourhood != Neighbourhood::full) return narrowest<OffsetsTurn, TableRule, 13>(rule.circuit);
  if (!rule.flat) return narrowest<SolidTurn, TableRule, 27>(rule.circuit);
  if (rule.rule == Rule{}) return FlatTurn<DefaultFlatRule>::run;
  return narrowest<FlatTurn, TableRule, 9>(rule.circuit);
}

GridSummary summarise(const Word* cells, const Word* rim, std::int64_t first, std::int64_t end) {
  constexpr Word kStep = 0x9E3779B97F4A7C16;  // Even, so that each word's factor is odd.
  GridSummary summary;
  Word on_rim = 0;
  Word factor = static_cast<Word>(first) * kStep + 1;
  for (std::int64_t i = first; i < end; ++i, factor += kStep) {
    summary.alive += hwy::PopCount(cells[i]);
    // In a plain sum of products, each pair of mirror images would have the same two factors in all.
    const Word product = (cells[i] ^ cells[i] >> 29) * factor;
    summary.hash += product ^ product >> 32;
    on_rim |= cells[i] & rim[i];
  }
  summary.on_rim = on_rim != 0;
  return summary;
}

std::uint64_t count_rows(const std::uint32_t* rows, int count) {
  std::uint64_t alive = 0;
  for (int i = 0; i < count; ++i) alive += hwy::PopCount(rows[i]);
  return alive;
}

/// Lays the awake tiles end to end, each run of them in a strip with the halo around it. Returns the rows.
HWY_INLINE std::int64_t gather_tiles(const TileBoard& board) {
  const hn::ScalableTag<std::uint32_t> tag;
  constexpr int kRowLanes = 2 * kLanes;
  std::uint32_t* to = board.batches[0];
  for (Word strips = board.awake_strips; strips != 0; strips &= strips - 1) {
    const int strip = __builtin_ctzll(strips);
    for (Word tiles = board.awake[strip]; tiles != 0;) {
      const Word past_run = tiles + (tiles & -tiles);
      const int first = __builtin_ctzll(tiles);
      const int rows = (__builtin_ctzll(past_run) - first) * TileBoard::kSide + 2 * TileBoard::kHalo;
      const std::uint32_t* from = board.tile(strip, first) - TileBoard::kHalo;
      for (int i = 0; i < rows; i += kRowLanes) {
        const auto west = hn::ShiftRight<TileBoard::kSide>(hn::LoadU(tag, from + i - TileBoard::kStripRows));
        const auto east = hn::ShiftLeft<TileBoard::kSide>(hn::LoadU(tag, from + i + TileBoard::kStripRows));
        hn::StoreU(hn::Or3(west, hn::LoadU(tag, from + i), east), tag, to + i);
      }
      to += rows;
      tiles &= past_run;
    }
  }
  return to - board.batches[0];
}

struct TileChange {
  std::uint32_t columns;  ///< 1 for a change in the first 4 columns, 2 for one in any, 4 for one in the last 4.
  bool top;
  bool bottom;
  bool occupied;
};

HWY_INLINE TileChange replace_tile(const std::uint32_t* from, std::uint32_t* tile) {
  const hn::FixedTag<std::uint32_t, TileBoard::kHalo> halo;
  const hn::Repartition<Word, decltype(halo)> halves;
  const auto merged = [&](auto rows) HWY_ATTR {
    const auto words = hn::BitCast(halves, rows);
    return hn::GetLane(words | hn::Shuffle01(words));
  };
  const auto inner = hn::Set(halo, TileBoard::kInnerBits);
  const auto changes = [&](int row)
                           HWY_ATTR { return (hn::LoadU(halo, from + row) & inner) ^ hn::LoadU(halo, tile + row); };
  TileChange change{0, merged(changes(0)) != 0, merged(changes(TileBoard::kSide - TileBoard::kHalo)) != 0, false};

  const hn::CappedTag<std::uint32_t, 8> tag;
  auto changed = hn::Zero(tag);
  auto alive = hn::Zero(tag);
  for (std::size_t row = 0; row < TileBoard::kSide; row += hn::MaxLanes(tag)) {
    const auto now = hn::LoadU(tag, from + row) & hn::Set(tag, TileBoard::kInnerBits);
    changed = changed | (now ^ hn::LoadU(tag, tile + row));
    alive = alive | now;
    hn::StoreU(now, tag, tile + row);
  }
  const auto any_in = [&](auto rows, std::uint32_t columns)
                          HWY_ATTR { return !hn::AllTrue(tag, hn::Eq(rows & hn::Set(tag, columns), hn::Zero(tag))); };
  change.columns =
      (any_in(changed, 0xF0) ? 1 : 0) | (any_in(changed, ~0U) ? 2 : 0) | (any_in(changed, 0xF << 24) ? 4 : 0);
  change.occupied = any_in(alive, ~0U);
  return change;
}

/// Puts the batch back, and wakes the tiles that a change can reach in the next 4 turns.
HWY_INLINE void scatter_tiles(TileBoard& board) {
  const std::uint32_t* from = board.batches[0] - TileBoard::kHalo;
  Word from_west = 0;
  Word woken_strips = 0;
  for (Word strips = board.awake_strips; strips != 0; strips &= strips - 1) {
    const int strip = __builtin_ctzll(strips);
    const Word awake = board.awake[strip];
    Word occupied = board.occupied[strip] & ~awake;
    Word west = 0;
    Word here = from_west;
    Word east = 0;
    for (Word tiles = awake; tiles != 0; tiles &= tiles - 1) {
      const int index = __builtin_ctzll(tiles);
      from += (~awake >> (index - 1) & 1) * 2 * TileBoard::kHalo;
      const TileChange change = replace_tile(from, board.tile(strip, index));
      from += TileBoard::kSide;
      const Word reached = (Word{change.top} | 2 | Word{change.bottom} << 2) << (index - 1);
      west |= reached & -Word{change.columns & 1};
      here |= reached & -Word{change.columns >> 1 & 1};
      east |= reached & -Word{change.columns >> 2};
      occupied |= Word{change.occupied} << index;
    }
    board.occupied[strip] = occupied;
    board.awake[strip - 1] |= west;
    board.awake[strip] = here;
    // The next strip's mask must last until its own tiles are back.
    const Word next_waits = -(strips >> (strip + 1) & 1);
    from_west = east & next_waits;
    board.awake[strip + 1] |= east & ~next_waits;
    woken_strips |= (Word{west != 0} | Word{here != 0} << 1 | Word{east != 0} << 2) << (strip - 1);
  }
  board.used_strips |= board.awake_strips;
  board.awake_strips = woken_strips;
}

void play_tiles(const GridRule& rule, TileBoard& board) {
  const std::int64_t rows = gather_tiles(board);
  for (int turn = 0; turn < TileBoard::kHalo; ++turn) {
    rule.turn(rule, reinterpret_cast<const Byte*>(board.batches[turn % 2]),
              reinterpret_cast<Byte*>(board.batches[1 - turn % 2]), 4 * rows, {4, 0}, nullptr);
  }
  scatter_tiles(board);
  board.rows_played += static_cast<std::uint64_t>(rows);
}

void choose_grid_kernels(GridRule& rule) {
  rule.turn = turn_for(rule);
  rule.summarise = summarise;
  rule.play_tiles = play_tiles;
  rule.count_rows = count_rows;
}

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {
namespace {

Circuit circuit_of(const Rule& rule, bool flat) {
  Scenario scenario(Shape{3, 3, flat ? 1 : 3});
  scenario.rule = rule;
  return Circuit(scenario);
}

}  // namespace

GridRule::GridRule(const Rule& of, bool is_flat)
    : circuit(circuit_of(of, is_flat)), rule(of), flat(is_flat), offsets(of.neighbourhood, is_flat) {
  VIDA_DISPATCH(choose_grid_kernels)(*this);
}

}  // namespace vida
#endif
