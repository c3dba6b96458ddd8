// The totals of a wide 3D band, for processors with many registers, on which stores and loads are the limit.
//
// The walk goes down one column of vectors after another. Only the sums across three columns, of two bits, are kept in
// memory from plane to plane; their sums through the planes, of four, stay in registers from row to row.
#if defined(VIDA_KERNELS_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_COLUMNS_INL_H
#undef VIDA_KERNELS_COLUMNS_INL_H
#else
#define VIDA_KERNELS_COLUMNS_INL_H
#endif

#include "engine/dense/kernels/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Where a row is not whole vectors, the last column overlaps the one before. The walk pays unless that is a third of
/// what it computes.
inline bool walks_columns(const Layout& layout) {
  return kManyRegisters && layout.words >= kLanes && 2 * round_up(layout.words, kLanes) < 3 * layout.words;
}

/// A band's rows in a plane of the slab or next to it, and those above and below, which may lie elsewhere.
struct BandRows {
  HWY_INLINE BandRows(const Grid& grid, const Band& band, std::int64_t plane)
      : first(grid.source(plane, band.row).alive),
        above(grid.source(plane, band.row - 1).alive),
        below(grid.source(plane, band.row + band.rows).alive) {}

  const Word* first;
  const Word* above;
  const Word* below;
};

/// A plane's sums across three columns, in the order of the walk. Two planes are kept, by parity: the next plane's
/// take the place of the previous one's as those are read.
class KeptSums {
 public:
  KeptSums(Worker& worker, std::int64_t plane) : at_(&worker.sums[2 * (plane & 1) * worker.band_words]) {}

  HWY_INLINE Pair peek() const { return {load(at_), load(at_ + kLanes)}; }
  HWY_INLINE Pair take() {
    const Pair sum = peek();
    at_ += 2 * kLanes;
    return sum;
  }
  HWY_INLINE void put(Pair sum) {
    store(sum.ones, at_);
    store(sum.twos, at_ + kLanes);
    at_ += 2 * kLanes;
  }

 private:
  Word* at_;
};

HWY_NOINLINE inline HWY_FLATTEN void keep_sums(const Turn& turn, const Band& band, std::int64_t plane, Worker& worker) {
  const std::int64_t words = turn.grid.layout.words;
  const BandRows rows(turn.grid, band, plane);
  KeptSums kept(worker, plane);
  for (std::int64_t unread = 0; unread < words; unread += kLanes) {
    const std::int64_t word = std::min(unread, words - kLanes);
    const EdgeReader reader(turn, word);
    kept.put(add_sides(reader.read(rows.above + word)));
    for (std::int64_t row = 0; row < band.rows; ++row)
      kept.put(add_sides(reader.read(rows.first + row * words + word)));
    kept.put(add_sides(reader.read(rows.below + word)));
  }
}

/// Gives the band's totals to `writer`. The sums of its own plane and of the one before must have been kept.
template <class Writer>
HWY_INLINE void walk_columns(const Turn& turn, const Band band, Worker& worker, Writer& writer) {
  const std::int64_t words = turn.grid.layout.words;
  const BandRows rows(turn.grid, band, band.plane + 1);
  const NextPlane coming(turn, band);
  KeptSums before(worker, band.plane - 1);
  KeptSums here(worker, band.plane);
  std::int64_t fetched = 0;
  for (std::int64_t unread = 0; unread < words; unread += kLanes) {
    const std::int64_t word = std::min(unread, words - kLanes);
    const EdgeReader reader(turn, word);
    const Bits columns = reader.only_columns(all_if(true));
    const auto square = [&](const Word* at) HWY_ATTR {
      const Pair after = add_sides(reader.read(at));
      const Pair earlier = before.peek();
      before.put(after);
      return add_rows(earlier, here.take(), after);
    };
    Total above = square(rows.above + word);
    Total middle = square(rows.first + word);
    for (std::int64_t i = word, end = word + band.rows * words; i < end; i += words, fetched += kLanes) {
      coming.prefetch(fetched);
      const Total below = square(i + words == end ? rows.below + word : rows.first + i + words);
      writer.write(i, add_squares(above, middle, below), columns);
      above = middle;
      middle = below;
    }
    writer.count_lanes(hn::Not(hn::VecFromMask(WordTag(), hn::FirstN(WordTag(), unread - word))));
  }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
