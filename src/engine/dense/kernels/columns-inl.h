// The totals of a 3D band whose rows are a vector wide or more.
//
// The walk goes down one column of vectors after another. Only the sums across three columns, of two bits, are kept in
// memory from plane to plane. Their sums through the planes, of four, stay in registers, and each two rows share the
// sum of their own two.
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
  return layout.words >= kLanes && 2 * round_up(layout.words, kLanes) < 3 * layout.words;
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

/// A plane's sums across three columns, in the order of the walk. Three planes are kept, in turn.
class KeptSums {
 public:
  KeptSums(Worker& worker, std::int64_t plane) : at_(&worker.sums[(plane + 3) % 3 * 2 * worker.band_words]) {}

  HWY_INLINE Pair take() {
    at_ += 2 * kLanes;
    return {load(at_ - 2 * kLanes), load(at_ - kLanes)};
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
    const auto read_with = [&](const auto reader) HWY_ATTR {
      kept.put(add_sides(reader.read(rows.above + word)));
      for (const Word *at = rows.first + word, *end = at + band.rows * words; at != end; at += words) {
        kept.put(add_sides(reader.read(at)));
      }
      kept.put(add_sides(reader.read(rows.below + word)));
    };
    if (!at_seam(turn, word)) {
      read_with(InnerReader());
    } else if (EndReader<true>::fits(turn.grid.layout)) {
      word == 0 ? read_with(EndReader<true>(turn)) : read_with(EndReader<false>(turn));
    } else {
      read_with(EdgeReader(turn, word));
    }
  }
}

/// Gives the band's totals to `writer`. The sums of its own plane and of the two next to it must have been kept.
template <class Writer>
HWY_INLINE void walk_columns(const Turn& turn, const Band band, Worker& worker, Writer& writer) {
  const std::int64_t words = turn.grid.layout.words;
  const NextPlane coming(turn, band);
  KeptSums before(worker, band.plane - 1);
  KeptSums here(worker, band.plane);
  KeptSums after(worker, band.plane + 1);
  const auto square = [&]() HWY_ATTR { return add_rows(before.take(), here.take(), after.take()); };
  std::int64_t fetched = 0;
  for (std::int64_t unread = 0; unread < words; unread += kLanes) {
    const std::int64_t word = std::min(unread, words - kLanes);
    const Bits columns = load(&turn.plan.seams.columns[word]);
    Total above = square();
    Total first = square();
    for (std::int64_t i = word, end = word + band.rows * words; i != end; i += 2 * words, fetched += 2 * kLanes) {
      for (std::int64_t line = 0; line < 2 * kLanes; line += kWidestVector) coming.prefetch(fetched + line);
      const Total second = square();
      const Total both = add_squares(first, second);
      writer.write(i, add_squares(above, both), columns);
      if (HWY_UNLIKELY(i + words == end)) break;
      above = second;
      first = square();
      writer.write(i + words, add_squares(both, first), columns);
    }
    writer.count_lanes(hn::Not(hn::VecFromMask(WordTag(), hn::FirstN(WordTag(), unread - word))));
  }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
