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
/// So many flat tiles stay in the cache.
constexpr std::size_t kFewFlatTiles = 512;

HWY_INLINE const Word* coming_buffers(const TileRun& run, std::int64_t place) {
  return run.map.buffers().both(run.list[std::min<std::int64_t>(place + kTilesAhead, std::ssize(run.list) - 1)]);
}

HWY_INLINE void prefetch_coming(const Word* buffers, std::int64_t words, std::int64_t i) {
  __builtin_prefetch(buffers + i, 0, 2);
  __builtin_prefetch(buffers + words + i, 0, 2);
}

/// How a turn's births and deaths differ from those of a repeat. Only the cells that differ from two turns ago count,
/// so rows that sleep are never read.
class Correction {
 public:
  HWY_INLINE Correction() : all_(no_bits()), live_(no_bits()), changed_(no_bits()) {}

  HWY_INLINE void add(Bits alive, Bits next, Bits differs) {
    all_ = hn::Add(all_, lane_counts(differs));
    live_ = hn::Add(live_, lane_counts(differs & next));
    changed_ = hn::Add(changed_, lane_counts(differs & (next ^ alive)));
  }

  /// Each cell adds 1 or -1 to the population, which is births less deaths, and to the changes, which are their sum.
  HWY_INLINE Changes total() const {
    return {sum_of_lanes(hn::Sub(hn::Add(live_, changed_), all_)), sum_of_lanes(hn::Sub(changed_, live_))};
  }

 private:
  Bits all_;
  Bits live_;
  Bits changed_;
};

/// Writes the tiles of a run, each between a `start` and a `finish`.
template <class Rule>
class TileWriter {
 public:
  HWY_INLINE TileWriter(const Plan& plan, const TileRun& run, TileWork& work)
      : rule_(plan.circuit), run_(run), work_(work), buffers_(run.map.buffers()), tiles_(&run.map[0]) {}

 protected:
  HWY_INLINE TilesAround point_at(std::int64_t place) {
    const TileNumber number = run_.list[place];
    tile_ = tiles_ + number;
    alive_ = buffers_.alive(number);
    next_ = buffers_.next(number);
    return {buffers_, tile_->around.data()};
  }

  template <class Totals>
  HWY_INLINE Bits next_cells(std::int64_t i, const Totals& total, Bits alive) {
    if constexpr (Rule::kFertile) store(rule_.fertile(total, alive), work_.fertile.data() + i);
    return rule_.next(total, alive);
  }

  Rule rule_;
  TileRun run_;
  TileWork& work_;
  TileBuffers buffers_;
  OpenTile* tiles_;
  OpenTile* tile_ = nullptr;
  const Word* alive_ = nullptr;
  Word* next_ = nullptr;
};

template <class Rule>
class FlatWriter : TileWriter<Rule> {
 public:
  HWY_INLINE FlatWriter(const Plan& plan, const TileRun& run, TileWork& work)
      : TileWriter<Rule>(plan, run, work), differs_(no_bits()) {}

  HWY_INLINE TilesAround start(std::int64_t place) {
    constexpr std::int64_t kWords = Geometry<true>::kWords;
    if (this->run_.list.size() > kFewFlatTiles) {
      const Word* coming = coming_buffers(this->run_, place);
      for (std::int64_t i = 0; i < kWords; i += kWidestVector) prefetch_coming(coming, kWords, i);
    }
    differs_ = no_bits();
    rows_ = 0;
    return this->point_at(place);
  }
  HWY_INLINE Word awake_rows() const { return this->tile_->awake_rows; }

  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total) {
    const Bits alive = load(this->alive_ + i);
    const Bits next = this->next_cells(i, total, alive);
    const Bits differs = next ^ load(this->next_ + i);
    store(next, this->next_ + i);
    correction_.add(alive, next, differs);
    differs_ = differs_ | differs;
    rows_ |= lanes_in_use(differs) << i;
  }

  HWY_INLINE Directions finish() const {
    this->tile_->awake_rows = this->tile_->reached_rows = rows_ | rows_ << 1 | rows_ >> 1;
    // A corner is taken to be reached if both of its edges are.
    const auto down = static_cast<Directions>((rows_ & 1) << 9 | 1 << 12 | rows_ >> 63 << 15);
    return reach_of_words(differs_) * down;
  }
  HWY_INLINE Changes correction() const { return correction_.total(); }

 private:
  Correction correction_;
  Bits differs_;
  Word rows_ = 0;
};

HWY_NOINLINE inline HWY_FLATTEN Directions reach_of_solid(const TileWork& work) {
  return reach_of<false>(work.differs.data());
}

HWY_NOINLINE inline HWY_FLATTEN Counted count_solid(const Word* alive, const Word* next) {
  return count_again<Also::deaths>(alive, next, Geometry<false>::kWords);
}

template <class Rule>
class SolidWriter : TileWriter<Rule> {
 public:
  HWY_INLINE SolidWriter(const Plan& plan, const TileRun& run, TileWork& work) : TileWriter<Rule>(plan, run, work) {}

  HWY_INLINE TilesAround start(std::int64_t place) {
    coming_ = coming_buffers(this->run_, place);
    count_ = RunningCount<Also::deaths>();
    return this->point_at(place);
  }

  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total) {
    const Bits alive = load(this->alive_ + i);
    const Bits next = this->next_cells(i, total, alive);
    store(next ^ load(this->next_ + i), this->work_.differs.data() + i);
    store(next, this->next_ + i);
    prefetch_coming(coming_, Geometry<false>::kWords, i);
    count_.add(alive, next);
  }

  HWY_INLINE Directions finish() {
    const auto [born, died] = kCountsBits ? count_.small_total() : count_solid(this->alive_, this->next_);
    correction_ = correction_ + this->run_.repeats.record(this->tile_->only_in, {born, died});
    return reach_of_solid(this->work_);
  }
  HWY_INLINE Changes correction() const { return correction_; }

 private:
  RunningCount<Also::deaths> count_;
  Changes correction_;
  const Word* coming_ = nullptr;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
