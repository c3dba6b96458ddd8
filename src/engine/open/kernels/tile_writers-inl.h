// Storing tiles' next cells, with their counts and the tiles that each change reaches.
#if defined(VIDA_KERNELS_TILE_WRITERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_TILE_WRITERS_INL_H
#undef VIDA_KERNELS_TILE_WRITERS_INL_H
#else
#define VIDA_KERNELS_TILE_WRITERS_INL_H
#endif

#include "circuits/tally-inl.h"
#include "engine/open/kernels/tile_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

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

/// Past the next row of tiles, which is read before it is played.
constexpr std::int64_t kTilesAhead = 24;

HWY_NOINLINE inline HWY_FLATTEN Directions reach_of_solid(const TileWork& work) {
  return reach_of<false>(work.differs.data());
}

HWY_NOINLINE inline HWY_FLATTEN Counted count_solid(const Word* alive, const Word* next) {
  return count_again<Also::deaths>(alive, next, Geometry<false>::kWords);
}

/// Writes the tiles of a run, each between a `start` and a `finish`. Flat ones always have more stages to go through,
/// so it does not count or compare their cells.
template <bool kFlat, class Rule>
class TileWriter {
 public:
  HWY_INLINE TileWriter(const Plan& plan, const TileRun& run, TileWork& work)
      : rule_(plan.circuit), run_(run), work_(work), buffers_(run.map.buffers()) {}

  HWY_INLINE TilesAround start(std::int64_t place) {
    const TileNumber number = run_.list[place];
    tile_ = &run_.map[number];
    alive_ = buffers_.alive(number);
    next_ = buffers_.next(number);
    coming_ = buffers_.both(run_.list[std::min<std::int64_t>(place + kTilesAhead, std::ssize(run_.list) - 1)]);
    count_ = RunningCount<Also::deaths>();
    return {buffers_, tile_->around.data()};
  }

  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total) {
    const Bits alive = load(alive_ + i);
    if constexpr (Rule::kFertile) store(rule_.fertile(total, alive), work_.fertile.data() + i);
    const Bits next = rule_.next(total, alive);
    if constexpr (!kFlat) {
      store(next ^ load(next_ + i), work_.differs.data() + i);
      __builtin_prefetch(coming_ + i, 0, 2);
      __builtin_prefetch(coming_ + Geometry<false>::kWords + i, 0, 2);
      count_.add(alive, next);
    }
    store(next, next_ + i);
  }

  HWY_INLINE Directions finish() {
    if constexpr (kFlat) return 0;
    const auto [born, died] = kCountsBits ? count_.small_total() : count_solid(alive_, next_);
    correction_ = correction_ + run_.repeats.record(tile_->only_in, {born, died});
    return reach_of_solid(work_);
  }
  HWY_INLINE Changes correction() const { return correction_; }

 private:
  RunningCount<Also::deaths> count_;
  Rule rule_;
  TileRun run_;
  TileWork& work_;
  TileBuffers buffers_;
  Changes correction_;
  OpenTile* tile_ = nullptr;
  const Word* alive_ = nullptr;
  Word* next_ = nullptr;
  const Word* coming_ = nullptr;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
