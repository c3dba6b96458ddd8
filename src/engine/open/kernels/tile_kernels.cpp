#include "engine/open/kernels/tile_kernels.h"

#include <bit>

#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/open/kernels/tile_kernels.cpp"
#include <hwy/foreach_target.h>

#include "engine/open/kernels/tile_writers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// `write_tile(writer, tiles)` gives the writer a tile's totals.
template <bool kFlat, class Rule, class WriteTile>
HWY_INLINE Changes write_run(const Plan& plan, const TileRun& run, TileWork& work, const WriteTile& write_tile) {
  TileWriter<kFlat, Rule> writer(plan, run, work);
  Directions* reaches = run.reaches;
  for (std::int64_t place = run.first, end = run.end; place < end; ++place) {
    write_tile(writer, writer.start(place));
    reaches[place] = writer.finish();
  }
  return writer.correction();
}

/// For totals that read what keep_tile_sides keeps.
template <bool kFlat, class Rule, class Totals>
HWY_INLINE Changes write_from_sides(const Plan& plan, const TileRun& run, TileWork& work, const Totals totals) {
  using Tile = Geometry<kFlat>;
  return write_run<kFlat, Rule>(plan, run, work, [&](auto& writer, TilesAround tiles) HWY_ATTR {
    keep_tile_sides<kFlat>(tiles, work);
    for (std::int64_t plane = 0; plane < Tile::kPlanes; ++plane) {
#pragma GCC unroll 1
      for (std::int64_t row = 0; row < Tile::kRows; row += kLanes) {
        writer.write(plane * Tile::kRows + row, totals.total(Tile::spread(plane, row)));
      }
    }
  });
}

template <class Rule>
struct FlatTile {
  static HWY_FLATTEN Changes run(const Plan& plan, const TileRun& run, TileWork& work) {
    return write_run<true, Rule>(plan, run, work, [](auto& writer, TilesAround tiles) HWY_ATTR {
      TileSquares<true> squares({tiles, 0});
#pragma GCC unroll 1
      for (std::int64_t row = 0; row < kFlatTile.rows; row += kLanes) writer.write(row, squares.total(row));
    });
  }
};

template <class Rule>
struct SolidTile {
  static Changes run(const Plan& plan, const TileRun& run, TileWork& work) {
    return write_run<false, Rule>(plan, run, work,
                                  [](auto& writer, TilesAround tiles) HWY_ATTR { write_tile(writer, tiles); });
  }

  static HWY_INLINE void write_tile(TileWriter<false, Rule>& writer, TilesAround tiles) {
    constexpr std::int64_t kVectors = kSolidTile.rows / kLanes;
    Bits kept[kVectors][2][4] = {};  // The sums of the two planes before.
#pragma GCC unroll 1
    for (std::int64_t plane = -1; plane <= kSolidTile.planes; ++plane) {
      TileSquares<false> squares({tiles, plane});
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
  }
};

template <int kMost>
struct OffsetTile {
  template <class Rule>
  struct Of {
    static Changes run(const Plan& plan, const TileRun& run, TileWork& work) {
      if constexpr (kMost == 7) {
        if (plan.scenario.shape.flat()) return run_on<true>(plan, run, work);
      }
      return run_on<false>(plan, run, work);
    }

    template <bool kFlat>
    static HWY_INLINE Changes run_on(const Plan& plan, const TileRun& run, TileWork& work) {
      static constexpr std::array<Word, TileWork::kSpreadWords> kZeros{};
      const KeptSides sides = sides_in(work);
      const auto run_at = [&](Offset offset) {
        return sides.centre + offset.column * sides.apart + offset.plane * Geometry<kFlat>::kPitch + offset.row;
      };
      return write_from_sides<kFlat, Rule>(plan, run, work, OffsetTotals<kMost>(plan.offsets, run_at, kZeros.data()));
    }
  };
};

template <class Rule>
struct ArrangedTile {
  static Changes run(const Plan& plan, const TileRun& run, TileWork& work) {
    return write_from_sides<true, Rule>(plan, run, work, Blocks{sides_in(work), 1});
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
