#include "engine/open/kernels/tile_kernels.h"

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

/// Gives `sink` the sides of the tile's words and of the rows and planes around them. The tiles to the west and east
/// have each word's missing bits in the same lane.
template <bool kFlat, class Sink>
HWY_INLINE void read_tile(const TileWork& work, const Sink sink) {
  using Tile = Geometry<kFlat>;
  for (std::int64_t plane = -Tile::kReach; plane < Tile::kPlanes + Tile::kReach; ++plane) {
    const Word* const* nine = work.around.data() + (plane < 0 ? 0 : (plane < Tile::kPlanes ? 9 : 18));
    const std::int64_t first = (plane & (Tile::kPlanes - 1)) * Tile::kRows;
    const auto read = [&](const Word* const* three, std::int64_t first_row, std::int64_t end_row) HWY_ATTR {
      const Word* west = three[0] + first;
      const Word* centre = three[1] + first;
      const Word* east = three[2] + first;
      for (std::int64_t row = first_row; row < end_row; row += kLanes) {
        const std::int64_t i = row & (Tile::kRows - 1);
        sink.put(Tile::spread(plane, row), whole_sides(load(west + i), load(centre + i), load(east + i)));
      }
    };
    read(nine, -kLanes, 0);
    read(nine + 6, Tile::kRows, Tile::kRows + kLanes);
    read(nine + 3, 0, Tile::kRows);
  }
}

/// The sums across three columns.
struct TileSums {
  HWY_INLINE void put(std::int64_t i, Sides sides) const {
    const Pair sum = add_sides(sides);
    store(sum.ones, ones + i);
    store(sum.twos, ones + TileWork::kSpreadWords + i);
  }
  HWY_INLINE Pair at(std::int64_t i) const { return {load(ones + i), load(ones + TileWork::kSpreadWords + i)}; }
  HWY_INLINE Total total(std::int64_t i) const { return add_rows(at(i - 1), at(i), at(i + 1)); }

  Word* ones;
};

template <bool kFlat>
HWY_NOINLINE HWY_FLATTEN TileSums keep_tile_sums(TileWork& work) {
  read_tile<kFlat>(work, TileSums{work.sums.data()});
  return {work.sums.data()};
}

template <bool kFlat>
HWY_NOINLINE HWY_FLATTEN KeptSides keep_tile_sides(TileWork& work) {
  const KeptSides sides{work.sums.data() + TileWork::kSpreadWords, TileWork::kSpreadWords};
  read_tile<kFlat>(work, sides);
  return sides;
}

/// The three directions in one row of tiles that a word's cells are in or next to.
HWY_INLINE Directions reach_of_word(Word cells) {
  return static_cast<Directions>((cells & 1) | (cells != 0 ? 2 : 0) | cells >> 63 << 2);
}

/// The nine directions in one plane of tiles.
template <std::int64_t kRows>
HWY_INLINE Directions reach_of_plane(const Word* rows) {
  Bits all = load(rows);
  for (std::int64_t row = kLanes; row < kRows; row += kLanes) all = all | load(rows + row);
  Word lanes[kLanes];
  store(all, lanes);
  Word cells = 0;
  for (const Word lane : lanes) cells |= lane;
  return reach_of_word(rows[0]) | reach_of_word(cells) << 3 | reach_of_word(rows[kRows - 1]) << 6;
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

template <bool kFlat>
HWY_NOINLINE HWY_FLATTEN TileOutcome outcome_of(const TileWork& work) {
  const auto [born, died] = count_again<Also::deaths>(work.around[kHere], work.next, Geometry<kFlat>::kWords);
  return {{born, died}, reach_of<kFlat>(work.differs.data())};
}

template <class Rule>
class TileWriter {
 public:
  HWY_INLINE TileWriter(const Plan& plan, TileWork& work)
      : rule_(plan.circuit), work_(work), alive_(work.around[kHere]), next_(work.next) {}

  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total) const {
    const Bits alive = load(alive_ + i);
    const Bits next = rule_.next(total, alive);
    store(next ^ load(next_ + i), work_.differs.data() + i);
    store(next, next_ + i);
    if constexpr (Rule::kFertile) store(rule_.fertile(total, alive), work_.fertile.data() + i);
  }

 private:
  Rule rule_;
  TileWork& work_;
  const Word* alive_;
  Word* next_;
};

template <bool kFlat, class Rule, class Totals>
HWY_INLINE TileOutcome write_tile(const Plan& plan, TileWork& work, const Totals totals) {
  using Tile = Geometry<kFlat>;
  const TileWriter<Rule> writer(plan, work);
  for (std::int64_t plane = 0; plane < Tile::kPlanes; ++plane) {
#pragma GCC unroll 1
    for (std::int64_t row = 0; row < Tile::kRows; row += kLanes) {
      writer.write(plane * Tile::kRows + row, totals.total(Tile::spread(plane, row)));
    }
  }
  return outcome_of<kFlat>(work);
}

template <class Rule>
struct FlatTile {
  static TileOutcome run(const Plan& plan, TileWork& work) {
    return write_tile<true, Rule>(plan, work, keep_tile_sums<true>(work));
  }
};

template <class Rule>
struct SolidTile {
  static TileOutcome run(const Plan& plan, TileWork& work) {
    using Tile = Geometry<false>;
    const TileSums sums = keep_tile_sums<false>(work);
    const TileWriter<Rule> writer(plan, work);
#pragma GCC unroll 1
    for (std::int64_t row = 0; row < Tile::kRows; row += kLanes) {
      Total before = sums.total(Tile::spread(-1, row));
      Total here = sums.total(Tile::spread(0, row));
#pragma GCC unroll 1
      for (std::int64_t plane = 0; plane < Tile::kPlanes; ++plane) {
        const Total after = sums.total(Tile::spread(plane + 1, row));
        writer.write(plane * Tile::kRows + row, add_squares(before, here, after));
        before = here;
        here = after;
      }
    }
    return outcome_of<false>(work);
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
