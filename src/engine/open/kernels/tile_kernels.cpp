#include "engine/open/kernels/tile_kernels.h"

#include <bit>

#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/open/kernels/tile_kernels.cpp"
#include <hwy/foreach_target.h>

#include "circuits/tally-inl.h"
#include "engine/dense/kernels/choice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

template <bool kFlat>
struct Geometry {
  static constexpr std::int64_t kRows = tile_shape(kFlat).rows;
  static constexpr std::int64_t kPlanes = tile_shape(kFlat).planes;
  static constexpr std::int64_t kWords = kRows * kPlanes;
  static constexpr std::int64_t kReach = kFlat ? 0 : 1;
  /// In TileWork::sums, from one plane to the next.
  static constexpr std::int64_t kPitch = kRows + 2 * kLanes;

  static constexpr std::int64_t spread(std::int64_t plane, std::int64_t row) {
    return (plane + kReach) * kPitch + kLanes + row;
  }
};

/// The nine tiles that hold a plane of the tile or next to it, and the plane's first word in them.
template <bool kFlat>
struct TilePlane {
  HWY_INLINE TilePlane(const TileWork& work, std::int64_t plane)
      : nine(work.around.data() + (plane < 0 ? 0 : (plane < Geometry<kFlat>::kPlanes ? 9 : 18))),
        first((plane & (Geometry<kFlat>::kPlanes - 1)) * Geometry<kFlat>::kRows) {}

  /// Of the vector from that row on, which may be the one before or after the tile. The tiles to the west and east
  /// have each word's missing bits in the same lane.
  HWY_INLINE Sides sides(std::int64_t row) const {
    const Word* const* three = nine + (row < 0 ? 0 : (row < Geometry<kFlat>::kRows ? 3 : 6));
    const std::int64_t i = first + (row & (Geometry<kFlat>::kRows - 1));
    return whole_sides(load(three[0] + i), load(three[1] + i), load(three[2] + i));
  }

  const Word* const* nine;
  std::int64_t first;
};

/// Walks down a plane with the sums across three columns in registers.
template <bool kFlat>
class TileSquares {
 public:
  HWY_INLINE TileSquares(TilePlane<kFlat> plane, std::int64_t first_row)
      : plane_(plane),
        own_{plane.nine[3] + plane.first, plane.nine[4] + plane.first, plane.nine[5] + plane.first},
        above_(add_sides(plane.sides(first_row - kLanes))),
        here_(add_sides(own_sides(first_row))) {}

  /// The sums over three by three cells. It must be called for each vector in order.
  HWY_INLINE Total total(std::int64_t row) {
    const std::int64_t next = row + kLanes;
    const Pair below =
        add_sides(next < Geometry<kFlat>::kRows ? own_sides(next) : plane_.sides(Geometry<kFlat>::kRows));
    const Total sum = add_rows(rows_from<kLanes - 1>(above_, here_), here_, rows_from<1>(here_, below));
    above_ = here_;
    here_ = below;
    return sum;
  }

 private:
  template <int kLane>
  static HWY_INLINE Pair rows_from(Pair first, Pair second) {
    return {lanes_from<kLane>(first.ones, second.ones), lanes_from<kLane>(first.twos, second.twos)};
  }

  HWY_INLINE Sides own_sides(std::int64_t row) const {
    return whole_sides(load(own_[0] + row), load(own_[1] + row), load(own_[2] + row));
  }

  TilePlane<kFlat> plane_;
  const Word* own_[3];
  Pair above_;
  Pair here_;
};

/// Of the tile's words, and of the rows and planes around them.
template <bool kFlat>
HWY_NOINLINE HWY_FLATTEN KeptSides keep_tile_sides(TileWork& work) {
  using Tile = Geometry<kFlat>;
  const KeptSides kept{work.sums.data() + TileWork::kSpreadWords, TileWork::kSpreadWords};
  for (std::int64_t plane = -Tile::kReach; plane < Tile::kPlanes + Tile::kReach; ++plane) {
    const TilePlane<kFlat> cells(work, plane);
    for (std::int64_t row = -kLanes; row <= Tile::kRows; row += kLanes)
      kept.put(Tile::spread(plane, row), cells.sides(row));
  }
  return kept;
}

/// The three directions in one row of tiles that a word's cells are in or next to.
HWY_INLINE Directions reach_of_word(Word cells) {
  return static_cast<Directions>((cells & 1) | (cells != 0 ? 2 : 0) | cells >> 63 << 2);
}

HWY_INLINE Directions reach_of_words(Bits cells) {
  return Directions{any(hn::ShiftLeft<63>(cells))} | Directions{any(cells)} << 1 |
         Directions{any(hn::ShiftRight<63>(cells))} << 2;
}

/// The nine directions in one plane of tiles.
template <std::int64_t kRows>
HWY_INLINE Directions reach_of_plane(const Word* rows) {
  Bits all = load(rows);
  for (std::int64_t row = kLanes; row < kRows; row += kLanes) all = all | load(rows + row);
  return reach_of_word(rows[0]) | reach_of_words(all) << 3 | reach_of_word(rows[kRows - 1]) << 6;
}

template <bool kFlat>
HWY_INLINE Directions reach_of(const Word* cells) {
  using Tile = Geometry<kFlat>;
  if constexpr (kFlat) return reach_of_plane<Tile::kRows>(cells) << 9;
  Word through_planes[Tile::kRows];
  for (std::int64_t row = 0; row < Tile::kRows; row += kLanes) {
    Bits all = no_bits();
    for (std::int64_t i = row; i < Tile::kWords; i += Tile::kRows) all = all | load(cells + i);
    store(all, through_planes + row);
  }
  return reach_of_plane<Tile::kRows>(cells) | reach_of_plane<Tile::kRows>(through_planes) << 9 |
         reach_of_plane<Tile::kRows>(cells + Tile::kWords - Tile::kRows) << 18;
}

template <bool kFlat>
HWY_FLATTEN Directions reach_of_change(const Word* before, const Word* after, TileWork& work) {
  for (std::int64_t i = 0; i < Geometry<kFlat>::kWords; i += kLanes) {
    store(load(before + i) ^ load(after + i), work.differs.data() + i);
  }
  return reach_of<kFlat>(work.differs.data());
}

HWY_INLINE void prefetch_coming(const Word* buffers, std::int64_t words, std::int64_t i) {
  __builtin_prefetch(buffers + i, 0, 2);
  __builtin_prefetch(buffers + words + i, 0, 2);
}

/// The rows that slept are counted too, as they may repeat every second turn.
HWY_NOINLINE HWY_FLATTEN Changes count_flat_tile(const TileWork& work) {
  constexpr std::int64_t kWords = Geometry<true>::kWords;
  RunningCount<Also::deaths> count;
  for (std::int64_t i = 0; i < kWords; i += kWidestVector) {
    prefetch_coming(work.coming, kWords, i);
    if constexpr (kCountsBits) count.add(load(work.around[kHere] + i), load(work.next + i));
  }
  const auto [born, died] =
      kCountsBits ? count.small_total() : count_again<Also::deaths>(work.around[kHere], work.next, kWords);
  return {born, died};
}

/// Takes what a RunningCount gave.
HWY_NOINLINE HWY_FLATTEN TileOutcome solid_outcome(const TileWork& work, Counted counted) {
  if constexpr (!kCountsBits)
    counted = count_again<Also::deaths>(work.around[kHere], work.next, Geometry<false>::kWords);
  return {{counted.born, counted.also}, reach_of<false>(work.differs.data()), 0};
}

template <bool kFlat, class Rule>
class TileWriter {
 public:
  HWY_INLINE TileWriter(const Plan& plan, TileWork& work)
      : differs_(no_bits()),
        rule_(plan.circuit),
        work_(work),
        alive_(work.around[kHere]),
        next_(work.next),
        coming_(work.coming) {}

  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total) {
    const Bits alive = load(alive_ + i);
    const Bits next = rule_.next(total, alive);
    const Bits differs = next ^ load(next_ + i);
    store(next, next_ + i);
    if constexpr (Rule::kFertile) store(rule_.fertile(total, alive), work_.fertile.data() + i);
    if constexpr (kFlat) {
      differs_ = differs_ | differs;
      rows_ |= lanes_in_use(differs) << i;
    } else {
      prefetch_coming(coming_, Geometry<false>::kWords, i);
      store(differs, work_.differs.data() + i);
      count_.add(alive, next);
    }
  }

  HWY_INLINE TileOutcome finish() const {
    if constexpr (!kFlat) return solid_outcome(work_, count_.small_total());
    // A corner is taken to be reached if both of its edges are.
    const auto down = static_cast<Directions>((rows_ & 1) << 9 | 1 << 12 | rows_ >> 63 << 15);
    const Directions reach = reach_of_words(differs_) * down;
    return {count_flat_tile(work_), reach, rows_};
  }

 private:
  RunningCount<Also::deaths> count_;
  Bits differs_;
  Word rows_ = 0;
  Rule rule_;
  TileWork& work_;
  const Word* alive_;
  Word* next_;
  const Word* coming_;
};

template <bool kFlat, class Rule, class Totals>
HWY_INLINE TileOutcome write_tile(const Plan& plan, TileWork& work, const Totals totals) {
  using Tile = Geometry<kFlat>;
  TileWriter<kFlat, Rule> writer(plan, work);
  for (std::int64_t plane = 0; plane < Tile::kPlanes; ++plane) {
#pragma GCC unroll 1
    for (std::int64_t row = 0; row < Tile::kRows; row += kLanes) {
      writer.write(plane * Tile::kRows + row, totals.total(Tile::spread(plane, row)));
    }
  }
  return writer.finish();
}

template <class Rule>
struct FlatTile {
  static TileOutcome run(const Plan& plan, TileWork& work) {
    const std::int64_t first = std::countr_zero(work.awake_rows) & -kLanes;
    const auto end = static_cast<std::int64_t>(std::bit_width(work.awake_rows));
    TileWriter<true, Rule> writer(plan, work);
    TileSquares<true> squares({work, 0}, first);
#pragma GCC unroll 1
    for (std::int64_t row = first; row < end; row += kLanes) writer.write(row, squares.total(row));
    return writer.finish();
  }
};

template <class Rule>
struct SolidTile {
  static TileOutcome run(const Plan& plan, TileWork& work) {
    constexpr std::int64_t kVectors = kSolidTile.rows / kLanes;
    TileWriter<false, Rule> writer(plan, work);
    Bits kept[kVectors][2][4] = {};  // The sums of the two planes before.
#pragma GCC unroll 1
    for (std::int64_t plane = -1; plane <= kSolidTile.planes; ++plane) {
      TileSquares<false> squares({work, plane}, 0);
#pragma GCC unroll 2
      for (std::int64_t i = 0; i < kVectors; ++i) {
        const auto sums = [&](int which) HWY_ATTR -> Total {
          const Bits* bits = kept[i][which];
          return {{bits[0], bits[1], bits[2], bits[3], no_bits()}, no_bits()};
        };
        const Total after = squares.total(i * kLanes);
        if (plane > 0) writer.write((plane - 1) * kSolidTile.rows + i * kLanes, add_squares(sums(0), sums(1), after));
#pragma GCC unroll 4
        for (int bit = 0; bit < 4; ++bit) {
          kept[i][0][bit] = kept[i][1][bit];
          kept[i][1][bit] = after.bit[bit];
        }
      }
    }
    return writer.finish();
  }
};

template <int kMost>
struct OffsetTile {
  template <class Rule>
  struct Of {
    static TileOutcome run(const Plan& plan, TileWork& work) {
      if constexpr (kMost == 7) {
        if (plan.scenario.shape.flat()) return run_on<true>(plan, work);
      }
      return run_on<false>(plan, work);
    }

    template <bool kFlat>
    static HWY_INLINE TileOutcome run_on(const Plan& plan, TileWork& work) {
      static constexpr std::array<Word, TileWork::kSpreadWords> kZeros{};
      const KeptSides sides = keep_tile_sides<kFlat>(work);
      const auto run_at = [&](Offset offset) {
        return sides.centre + offset.column * sides.apart + offset.plane * Geometry<kFlat>::kPitch + offset.row;
      };
      return write_tile<kFlat, Rule>(plan, work, OffsetTotals<kMost>(plan.offsets, run_at, kZeros.data()));
    }
  };
};

template <class Rule>
struct ArrangedTile {
  static TileOutcome run(const Plan& plan, TileWork& work) {
    return write_tile<true, Rule>(plan, work, Blocks{keep_tile_sides<true>(work), 1});
  }
};

TileKernels tile_table(const Plan& plan) {
  return {kernel_for<FlatTile, SolidTile, OffsetTile<7>::Of, OffsetTile<13>::Of, ArrangedTile>(plan),
          plan.scenario.shape.flat() ? reach_of_change<true> : reach_of_change<false>};
}

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::TileKernels vida::tile_kernels(const Plan& plan) { return VIDA_DISPATCH(tile_table)(plan); }
#endif
