// The totals of a band's cells. The band is one run of words, and the row above or below a word is a row's length away
// in that run, so the same loops serve every width.
//
// On the full neighbourhood each sum of three is computed once: across the columns into scratch, then down the rows,
// and in 3D through the planes, whose sums are kept from one plane to the next. A wide 3D band
// takes another way: see columns-inl.h.
#if defined(VIDA_KERNELS_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_SUMS_INL_H
#undef VIDA_KERNELS_SUMS_INL_H
#else
#define VIDA_KERNELS_SUMS_INL_H
#endif

#include "engine/dense/kernels/choice-inl.h"
#include "engine/dense/kernels/readers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// One of the worker's arrays of sums, at the band's first word: the row above is before it.
inline Word* sum_array(const Turn& turn, Worker& worker, std::int64_t index) {
  return &worker.sums[index * worker.band_words + round_up(turn.grid.layout.words, kWidestVector)];
}

/// Gives `sink` the sides of whole rows, as its words from `first` up to `end`. The vectors that start at the same word
/// of a row are taken together, so that their reader stays in registers.
template <class Sink>
HWY_INLINE void read_run(const Turn& turn, const Word* from, std::int64_t first, std::int64_t end, const Sink sink) {
  if (RowReader::fits(turn)) {
    const RowReader reader(turn);
    for (std::int64_t i = first; i < end; i += kLanes) sink.put(i, reader.read(from + (i - first)));
    return;
  }
  const std::int64_t period = turn.plan.seams.are_dead ? kLanes : turn.plan.seams.vector_period;
  const std::int64_t words = turn.grid.layout.words;
  const std::int64_t step = turn.plan.seams.vector_step;
  for (std::int64_t start = first, word = 0; start < std::min(end, first + period); start += kLanes) {
    const auto read_with = [&](const auto reader) HWY_ATTR {
      for (std::int64_t i = start; i < end; i += period) sink.put(i, reader.read(from + (i - first)));
    };
    at_seam(turn, word) ? read_with(SeamReader(turn, word)) : read_with(InnerReader());
    word += word + step >= words ? step - words : step;
  }
}

/// Gives `sink` the sides of a band's words in a plane of the slab or next to it, with the rows above and below.
template <class Sink>
HWY_INLINE void read_sides(const Turn& turn, const Band& band, std::int64_t plane, const Sink sink) {
  const Layout& layout = turn.grid.layout;
  // A row that wraps lies elsewhere. Runs are read in rising order, so each overwrites what the one before overran.
  const std::int64_t first_rows[] = {-1, band.row == 0 ? 0 : -1,
                                     band.row + band.rows == layout.rows ? band.rows : band.rows + 1, band.rows + 1};
  for (int run = 0; run < 3; ++run) {
    if (first_rows[run] == first_rows[run + 1]) continue;
    read_run(turn, turn.grid.source(plane, band.row + first_rows[run]).alive, first_rows[run] * layout.words,
             first_rows[run + 1] * layout.words, sink);
  }
}

/// The sums across three columns.
struct RowSums {
  RowSums(const Turn& turn, Worker& worker)
      : ones(sum_array(turn, worker, 0)), twos(sum_array(turn, worker, 1)), row(turn.grid.layout.words) {}

  HWY_INLINE void put(std::int64_t i, Sides sides) const {
    const Pair sum = add_sides(sides);
    store(sum.ones, ones + i);
    store(sum.twos, twos + i);
  }
  HWY_INLINE Pair at(std::int64_t i) const { return {load(ones + i), load(twos + i)}; }
  HWY_INLINE Total total(std::int64_t i) const { return add_rows(at(i - row), at(i), at(i + row)); }

  Word* ones;
  Word* twos;
  std::int64_t row;
};

HWY_NOINLINE inline HWY_FLATTEN void sum_rows(const Turn& turn, const Band& band, std::int64_t plane, Worker& worker) {
  read_sides(turn, band, plane, RowSums(turn, worker));
}

/// The sums over three by three cells of one plane, each vector's four bits side by side. Two planes are kept, by
/// parity: the next plane's sums take the place of the previous one's as those are read.
struct PlaneSums {
  PlaneSums(Worker& worker, std::int64_t plane) : bits(&worker.sums[(2 + 4 * (plane & 1)) * worker.band_words]) {}

  HWY_INLINE void put(std::int64_t i, const Total& sum) const {
    for (int bit = 0; bit < 4; ++bit) store(sum.bit[bit], bits + 4 * i + bit * kLanes);
  }
  HWY_INLINE Total at(std::int64_t i) const {
    const Word* from = bits + 4 * i;
    return {{load(from), load(from + kLanes), load(from + 2 * kLanes), load(from + 3 * kLanes), no_bits()}, no_bits()};
  }

  Word* bits;
};

/// A 3D band is too short a run for the processor to fetch ahead by itself, so each asks for the next plane's.
class NextPlane {
 public:
  HWY_INLINE NextPlane(const Turn& turn, const Band& band)
      : in_(ahead(turn, turn.grid.alive, band, 2)), out_(ahead(turn, turn.grid.next, band, 1)) {
    const std::int64_t words = turn.grid.layout.words;
    for (std::int64_t word = 0; word < words + kWidestVector; word += kWidestVector) {
      __builtin_prefetch(in_ - words + word, 0, 2);
      __builtin_prefetch(in_ + band.rows * words + word, 0, 2);
    }
  }

  HWY_INLINE void prefetch(std::int64_t i) const {
    __builtin_prefetch(in_ + i, 0, 2);
    __builtin_prefetch(out_ + i, 0, 2);
  }

 private:
  static const Word* ahead(const Turn& turn, const Word* bits, const Band& band, std::int64_t planes) {
    const Layout& layout = turn.grid.layout;
    return &bits[layout.word_index(std::min(band.plane + planes, layout.planes - 1), band.row)];
  }

  const Word* in_;
  const Word* out_;
};

/// Totals in 3D, from the sums of a band's plane and of the one before it, and the row sums of the one after.
struct SolidTotals {
  HWY_INLINE SolidTotals(const Turn& turn, const Band& band, Worker& worker)
      : rows(turn, worker), before(worker, band.plane - 1), here(worker, band.plane), coming(turn, band) {}

  HWY_INLINE Total total(std::int64_t i) const {
    coming.prefetch(i);
    const Total after = rows.total(i);
    const Total sum = add_squares(before.at(i), here.at(i), after);
    before.put(i, after);
    return sum;
  }

  RowSums rows;
  PlaneSums before;
  PlaneSums here;
  NextPlane coming;
};

HWY_NOINLINE inline HWY_FLATTEN void sum_plane(const Turn& turn, const Band& band, std::int64_t plane, Worker& worker) {
  const PlaneSums sums(worker, plane);
  sum_rows(turn, band, plane, worker);
  const RowSums rows(turn, worker);
  for (std::int64_t i = 0, count = band.rows * rows.row; i < count; i += kLanes) sums.put(i, rows.total(i));
}

/// Three planes are kept, in turn.
inline KeptSides sides_of_plane(const Turn& turn, Worker& worker, std::int64_t plane) {
  return {sum_array(turn, worker, (plane + 3) % 3 * 3 + 1), worker.band_words};
}

HWY_NOINLINE inline HWY_FLATTEN void keep_sides(const Turn& turn, const Band& band, std::int64_t plane,
                                                Worker& worker) {
  read_sides(turn, band, plane, sides_of_plane(turn, worker, plane));
}

template <int kMost>
OffsetTotals<kMost> offset_totals(const Turn& turn, const Band& band, bool follows, Worker& worker) {
  const std::int64_t reach = turn.plan.scenario.shape.flat() ? 0 : 1;
  for (std::int64_t plane = band.plane + (follows ? reach : -reach); plane <= band.plane + reach; ++plane) {
    keep_sides(turn, band, plane, worker);
  }
  const auto run_at = [&](Offset offset) {
    const KeptSides sides = sides_of_plane(turn, worker, band.plane + offset.plane);
    return sides.centre + offset.column * sides.apart + offset.row * turn.grid.layout.words;
  };
  return {turn.plan.offsets, run_at, sum_array(turn, worker, 9)};  // That array is never written.
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
