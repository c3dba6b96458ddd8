// The rows that hold a band's parents, and the walk of the forms that pool them.
//
// A band is taken in segments of columns. For each row with newborns, the form stages what it needs of the rows above,
// at and below it in scratch memory, and keeps that for the next row.
#if defined(VIDA_KERNELS_PARENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_PARENTS_INL_H
#undef VIDA_KERNELS_PARENTS_INL_H
#else
#define VIDA_KERNELS_PARENTS_INL_H
#endif

#include "circuits/bits-inl.h"
#include "engine/dense/kernels/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr std::int64_t kSegmentColumns = 512;

struct Segment {
  std::int64_t first;
  std::int64_t columns;
  Across west;  ///< The column before it.
  Across east;  ///< The column after it.

  /// Whether it is a whole row, whose ends meet.
  bool is_ring() const { return first == 0 && east.place == 0 && !east.wall; }
};

/// The planes with newborns, of so many with their parents: 1 on a flat board, 3, or 4 for a band and the one after it.
constexpr int own_planes(int planes) { return planes == 4 ? 2 : 1; }
/// Those before the first with newborns.
constexpr int planes_before(int planes) { return planes == 1 ? 0 : 1; }

/// A row in each plane that has parents.
template <int kPlanes>
struct PlaneRows {
  const RowSource* planes;
  std::int64_t word;  ///< This and the next lead from each plane's pointers to the row's first column.
  std::int64_t byte;
  std::int64_t ahead;  ///< From the last planes' genes to those that will be read for the first time in a while.

  /// A form calls it for each vector that it stages, as a burst for a whole row would stall.
  HWY_INLINE void prefetch(int gene, std::int64_t at_byte) const {
    for (int plane = kPlanes - own_planes(kPlanes); plane < kPlanes; ++plane) {
      __builtin_prefetch(planes[plane].genes[gene] + at_byte + ahead, 0, 2);
    }
  }
  /// So many planes from that one on.
  template <int kSome>
  HWY_INLINE PlaneRows<kSome> part(int first) const {
    return {planes + first, word, byte, first + kSome == kPlanes ? ahead : 0};
  }
  HWY_INLINE const Word* alive(int plane) const { return planes[plane].alive + word; }
  /// 1 for a live cell, else 0.
  HWY_INLINE Word alive_at(int plane, std::int64_t column) const {
    return alive(plane)[column >> 6] >> (column & 63) & 1;
  }
};

template <int kPlanes>
class BandSources {
 public:
  HWY_NOINLINE BandSources(const Grid& grid, const Band& band)
      : words_(grid.layout.words),
        columns_(grid.layout.shape.columns),
        before_first_(-band.row - 1),
        after_last_(grid.layout.rows - band.row),
        ahead_(distance_ahead(grid.layout, band)) {
    const auto find = [&](RowSource(&planes)[kPlanes], std::int64_t row) {
      for (int i = 0; i < kPlanes; ++i)
        planes[i] = grid.source(band.plane + i - planes_before(kPlanes), band.row + row);
    };
    find(first_, 0);
    if (before_first_ == -1) find(above_, before_first_);
    if (after_last_ == band.rows) find(below_, after_last_);
  }

  /// The row counts from the band's first, and may be the one above or below the band.
  HWY_INLINE PlaneRows<kPlanes> at(std::int64_t row) const {
    if (HWY_UNLIKELY(row == before_first_ || row == after_last_)) return {row < 0 ? above_ : below_, 0, 0, 0};
    return {first_, row * words_, row * columns_, ahead_};
  }

 private:
  /// To the same band of the planes that come next, or to a flat board's next rows.
  static HWY_INLINE std::int64_t distance_ahead(const Layout& layout, const Band& band) {
    constexpr int kOwn = own_planes(kPlanes);
    if constexpr (kPlanes > 1) return band.plane + 2 * kOwn < layout.planes ? kOwn * layout.gene_plane_pitch : 0;
    return band.row + band.rows + 4 <= layout.rows ? 3 * layout.shape.columns : 0;
  }

  std::int64_t words_;
  std::int64_t columns_;
  std::int64_t before_first_;  // This and the next wrap, and so lie elsewhere.
  std::int64_t after_last_;
  std::int64_t ahead_;
  RowSource first_[kPlanes];
  RowSource above_[kPlanes];
  RowSource below_[kPlanes];
};

/// From its segment's first column on. Bits past the segment's last are noise.
struct NewbornRow {
  int plane;  ///< From the first with newborns.
  const Word* born;
  std::uint8_t* genes[3];
};

/// A Form has `stage`, which is given the rows in order, and `inherit`, called for each plane once the row below the
/// newborns is staged.
template <int kPlanes, class Form>
HWY_INLINE void inherit_segment(Form& form, const Grid& grid, const Band band, const Segment& segment) {
  const Layout& layout = grid.layout;
  const BandSources<kPlanes> sources(grid, band);
  const Position corner{band.row, segment.first, band.plane};
  std::int64_t word = layout.word_index(corner);
  std::int64_t byte = layout.gene_index(corner);
  std::int64_t unstaged = -1;
  constexpr int kOwn = own_planes(kPlanes);
  alignas(64) Word born[kOwn][kSegmentColumns / 64];
  for (std::int64_t row = 0; row < band.rows; ++row, word += layout.words, byte += layout.gene_pitch) {
    Bits any_born = no_bits();
    for (std::int64_t i = 0; i * 64 < segment.columns && i < std::ssize(born[0]); i += kLanes) {
      for (int plane = 0; plane < kOwn; ++plane) {
        const std::int64_t at = word + plane * layout.plane_pitch + i;
        const Bits cells = without(load(grid.next + at), load(grid.alive + at));
        store(cells, born[plane] + i);
        any_born = any_born | cells;
      }
    }
    if (!any(any_born)) continue;
    for (unstaged = std::max(unstaged, row - 1); unstaged <= row + 1; ++unstaged) {
      form.stage(sources.at(unstaged), segment, unstaged > row);
    }
    for (int plane = 0; plane < kOwn; ++plane) {
      const std::int64_t at = byte + plane * layout.gene_plane_pitch;
      const NewbornRow newborns{plane, born[plane], {grid.genes[0] + at, grid.genes[1] + at, grid.genes[2] + at}};
      form.template inherit<kPlanes>(newborns, segment.columns);
    }
  }
}

template <int kPlanes, class Form>
HWY_FLATTEN void inherit_planes(const Turn& turn, const Band& band, Worker& worker) {
  Form form(turn, worker);
  const std::int64_t columns = turn.grid.layout.played_columns;
  for (std::int64_t first = 0; first < columns; first += kSegmentColumns) {
    const std::int64_t end = std::min(first + kSegmentColumns, columns);
    const Segment segment{first, end - first, turn.grid.column_at(first - 1), turn.grid.column_at(end)};
    inherit_segment<kPlanes>(form, turn.grid, band, segment);
  }
}

template <class Form>
void inherit_band(const Turn& turn, const Band& band, int planes, Worker& worker) {
  if (planes == 2) return inherit_planes<4, Form>(turn, band, worker);
  (turn.plan.scenario.shape.flat() ? inherit_planes<1, Form> : inherit_planes<3, Form>)(turn, band, worker);
}

/// `crossover` and `clone`: see picked.cpp.
void inherit_picked(const Turn& turn, const Band& band);

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
