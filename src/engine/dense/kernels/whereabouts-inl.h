// The bytes that hold the genes of a vector of newborns and of their neighbours.
#if defined(VIDA_KERNELS_WHEREABOUTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_WHEREABOUTS_INL_H
#undef VIDA_KERNELS_WHEREABOUTS_INL_H
#else
#define VIDA_KERNELS_WHEREABOUTS_INL_H
#endif

#include "engine/dense/kernels/newborns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// In bytes from a group's first cell.
template <int kPlanes>
class Whereabouts {
 public:
  /// Whether 32 bits lead to every neighbour of a band's inner rows, in the slab's own arrays.
  static bool reaches(const Grid& grid, const Band& band) {
    const Layout& layout = grid.layout;
    const bool at_end = kPlanes == 3 && (band.plane == 0 || band.plane == layout.planes - 1);
    const std::int64_t planes = at_end ? layout.planes : kPlanes / 2;
    return (!at_end || grid.halos[0].alive == nullptr) && layout.shape.columns > 1 &&
           planes * layout.gene_plane_pitch + (kGroupRows + 2) * layout.gene_pitch <= kFarthest;
  }
  /// Whether they also do from the first and last rows.
  static bool reaches_round(const Grid& grid) {
    return (kPlanes == 3 || grid.halos[0].alive == nullptr) && grid.layout.rows > 1 &&
           grid.layout.gene_plane_pitch <= kFarthest;
  }

  HWY_INLINE Whereabouts(const Layout& layout, const Group& group)
      : pitch_(layout.gene_pitch),
        plane_(layout.rows * layout.gene_pitch),
        first_row_(-group.band.row),
        last_row_(layout.rows - 1 - group.band.row),
        first_column_(-group.column),
        last_column_(layout.shape.columns - 1 - group.column),
        has_edge_row_(group.band.row == 0 || group.band.row + group.band.rows == layout.rows) {
    for (int plane = 0; plane < kPlanes; ++plane) {
      const std::int64_t planes =
          across(layout.edges, group.band.plane + plane - kPlanes / 2, layout.planes).place - group.band.plane;
      for (int row = 0; row < 3; ++row) {
        rows_.values[3 * plane + row] =
            planes * layout.gene_plane_pitch + (row - 1) * layout.gene_pitch - (10 * plane + 3 * row + 2);
      }
    }
  }

  HWY_INLINE DrawLanes own(const Newborns& cells) const {
    return hn::Add(hn::Mul(cells.row, lanes(pitch_)), cells.column);
  }
  /// Of one neighbour of each, by its neighbour_number, if it is not across an edge.
  HWY_INLINE DrawLanes distance_to(DrawLanes number) const {
    return hn::Add(number, rows_.at(widen(hn::MulHigh(narrow(number), shorts(0x10000 * 3 / 10 + 1)))));
  }
  HWY_INLINE bool any_at_edge(const Newborns& cells) const {
    return has_edge_row_ || !hn::AllFalse(DrawTag(), hn::Or(hn::Eq(cells.column, lanes(first_column_)),
                                                            hn::Eq(cells.column, lanes(last_column_))));
  }
  /// What an edge adds to that distance, for the neighbour with that bit.
  HWY_INLINE DrawLanes across_edges(const Newborns& cells, DrawLanes bit) const {
    const auto across_ends = [&](DrawLanes place, std::uint32_t first, std::uint32_t last, std::uint32_t before,
                                 std::uint32_t after, std::uint32_t length) HWY_ATTR {
      const auto is_first = hn::Eq(place, lanes(first));
      const DrawLanes beyond =
          hn::IfThenElse(is_first, lanes(before * kEveryPlane<kPlanes>),
                         hn::IfThenElseZero(hn::Eq(place, lanes(last)), lanes(after * kEveryPlane<kPlanes>)));
      return hn::IfThenElseZero(hn::TestBit(beyond, bit), hn::IfThenElse(is_first, lanes(length), lanes(-length)));
    };
    const DrawLanes in_row = across_ends(cells.column, first_column_, last_column_, 0111, 0444, pitch_);
    return has_edge_row_ ? hn::Add(in_row, across_ends(cells.row, first_row_, last_row_, 0007, 0700, plane_)) : in_row;
  }

 private:
  static constexpr std::int64_t kFarthest = 1 << 30;

  LaneTable<3 * kPlanes> rows_;  // The distance to each row of neighbours, less the number of its second.
  std::uint32_t pitch_;
  std::uint32_t plane_;
  std::uint32_t first_row_;
  std::uint32_t last_row_;
  std::uint32_t first_column_;
  std::uint32_t last_column_;
  bool has_edge_row_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
