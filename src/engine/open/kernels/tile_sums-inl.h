// Reading a tile's cells with those around it, and their sums in a plane.
#if defined(VIDA_KERNELS_TILE_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_TILE_SUMS_INL_H
#undef VIDA_KERNELS_TILE_SUMS_INL_H
#else
#define VIDA_KERNELS_TILE_SUMS_INL_H
#endif

#include "engine/dense/kernels/choice-inl.h"
#include "engine/open/kernels/tile_kernels.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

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

/// The live cells of a tile and of those around it.
struct TilesAround {
  HWY_INLINE const Word* operator[](int direction) const { return buffers.alive(numbers[direction]); }

  TileBuffers buffers;
  const TileNumber* numbers;
};

/// The nine tiles that hold a plane of the tile or next to it, and the plane's first word in them.
template <bool kFlat>
struct TilePlane {
  HWY_INLINE TilePlane(TilesAround tiles, std::int64_t plane)
      : nine{tiles.buffers, tiles.numbers + (plane < 0 ? 0 : (plane < Geometry<kFlat>::kPlanes ? 9 : 18))},
        first((plane & (Geometry<kFlat>::kPlanes - 1)) * Geometry<kFlat>::kRows) {}

  /// Of the vector from that row on, which may be the one before or after the tile. The tiles to the west and east
  /// have each word's missing bits in the same lane.
  HWY_INLINE Sides sides(std::int64_t row) const {
    const std::int64_t tile_row = (row + Geometry<kFlat>::kRows) >> std::countr_zero(Word{Geometry<kFlat>::kRows});
    const TilesAround three{nine.buffers, nine.numbers + 3 * tile_row};
    const std::int64_t i = first + (row & (Geometry<kFlat>::kRows - 1));
    return whole_sides(load(three[0] + i), load(three[1] + i), load(three[2] + i));
  }

  TilesAround nine;
  std::int64_t first;
};

/// Walks down a plane with the sums across three columns in registers.
template <bool kFlat>
class TileSquares {
 public:
  HWY_INLINE explicit TileSquares(TilePlane<kFlat> plane)
      : plane_(plane),
        own_{plane.nine[3] + plane.first, plane.nine[4] + plane.first, plane.nine[5] + plane.first},
        above_(add_sides(plane.sides(-kLanes))),
        here_(add_sides(own_sides(0))) {}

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

HWY_INLINE KeptSides sides_in(TileWork& work) {
  return {work.sums.data() + TileWork::kSpreadWords, TileWork::kSpreadWords};
}

/// Of the tile's words, and of the rows and planes around them.
template <bool kFlat>
HWY_NOINLINE HWY_FLATTEN void keep_tile_sides(TilesAround tiles, TileWork& work) {
  using Tile = Geometry<kFlat>;
  const KeptSides kept = sides_in(work);
  for (std::int64_t plane = -Tile::kReach; plane < Tile::kPlanes + Tile::kReach; ++plane) {
    const TilePlane<kFlat> cells(tiles, plane);
    for (std::int64_t row = -kLanes; row <= Tile::kRows; row += kLanes)
      kept.put(Tile::spread(plane, row), cells.sides(row));
  }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
