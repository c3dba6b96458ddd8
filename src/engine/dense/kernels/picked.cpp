// The forms that copy genes from parents picked by chance: `crossover` picks one for each gene, and `clone` one for
// all.
//
// Few cells are newborns, and each needs only three of its 78 neighbouring genes. So parents are picked for a vector of
// newborns at a time, and just those bytes are copied.
#include <algorithm>
#include <utility>

#include "engine/dense/kernels/kernels.h"
#include "model/geometry.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/picked.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/picker-inl.h"
#include "engine/dense/kernels/whereabouts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Gives the newborns of a group their genes. They are listed, then drawn for, and then copied to.
template <int kPlanes, int kPicks>
class GroupHeirs {
 public:
  HWY_INLINE GroupHeirs(const Turn& turn, const Heritage& heritage, const Group& group)
      : picker_(turn, heritage, group),
        whereabouts_(turn.grid.layout, group),
        grid_(turn.grid),
        group_(group),
        selection_(turn.plan.scenario.selection) {
    const Layout& layout = grid_.layout;
    const std::int64_t first = layout.gene_index({group.band.row, group.column, group.band.plane});
    for (int gene = 0; gene < 3; ++gene) genes_[gene] = grid_.genes[gene] + first;
    const bool is_last =
        kPlanes == 3 ? group.band.plane + 2 >= layout.planes : group.band.row + 2 * kGroupRows >= layout.rows;
    coming_ = kPlanes == 3 ? 2 * layout.gene_plane_pitch : (group.band.rows + 1) * layout.gene_pitch;
    coming_end_ =
        turn.in_cache || turn.draws_fetch_genes() || is_last ? 0 : coming_ + group.band.rows * layout.gene_pitch;
  }

  /// Whereabouts must reach every parent.
  HWY_INLINE void inherit() {
    const auto play_round = [&](std::int64_t size) HWY_ATTR {
      if (list_.size > NewbornList<kPlanes>::kLong) inherit_listed();
      return list_round(size);
    };
    queue_.take_all(grid_, BandSources<kPlanes>(grid_, group_.band), group_, play_round);
    if (list_.size != 0) inherit_listed();
  }

 private:
  using GeneArrays = std::array<std::uint8_t*, 3>;

  /// In vectors. A load from the upper half of a vector that was only just stored would stall.
  static constexpr std::uint64_t kCopyLag = 2;
  static constexpr std::uint64_t kKeptCopies = 4;

  /// For a vector of newborns, in bytes from the group's first cell.
  struct Copies {
    alignas(64) std::uint32_t to[kEntries];
    std::uint32_t from[kPicks][kEntries];
  };

  /// Half of a vector, a few newborns and one gene at a time, since stores to one line of the cache are quicker.
  static HWY_INLINE void copy_half(const Copies& copies, int half, const GeneArrays genes) {
    constexpr std::int64_t kAtOnce = std::min<std::int64_t>(kEntries / 2, 4);
#pragma GCC unroll 2
    for (std::int64_t first = half * kEntries / 2; first < (half + 1) * kEntries / 2; first += kAtOnce) {
      std::uint32_t to[kAtOnce];
#pragma GCC unroll 4
      for (std::int64_t i = 0; i < kAtOnce; ++i) to[i] = copies.to[first + i];
#pragma GCC unroll 3
      for (int gene = 0; gene < 3; ++gene) {
#pragma GCC unroll 4
        for (std::int64_t i = 0; i < kAtOnce; ++i)
          genes[gene][to[i]] = genes[gene][static_cast<std::int32_t>(copies.from[gene % kPicks][first + i])];
      }
    }
  }

  HWY_NOINLINE HWY_FLATTEN std::int64_t list_round(std::int64_t size) { return queue_.round(size, list_); }

  HWY_NOINLINE HWY_FLATTEN void inherit_listed() {
    list_.fill_vector();
    for (std::int64_t i = 0, size = list_.size; i < size; i += kEntries) {
      store_entries(picker_.draw(list_.at(i)), draws_ + i);
    }
    if constexpr (kPicks == 1) {
      if (selection_ != 0) return copy_weighed();
    }
    copy_picked();
  }

  /// Empties the list. `find(cells, draws, own, from, halfway)` gives the parents' bytes, and calls `halfway()` once.
  /// An earlier vector is copied meanwhile: that is scalar work, which runs beside vector work only if they are mixed.
  template <class Find>
  HWY_INLINE void find_and_copy(const Find& find) {
    constexpr int kLinesAhead = kEntries * (kPlanes == 3 ? 12 : 32) / 64 + (kEntries < 16 ? 1 : 0);
    const GeneArrays genes = genes_;
    const std::int64_t coming_end = coming_end_;
    std::int64_t coming = coming_;
    const auto vectors = static_cast<std::uint64_t>(ceil_div(std::exchange(list_.size, 0), kEntries));
    for (std::uint64_t i = 0; i < vectors + kCopyLag; ++i) {
      const auto copy_earlier = [&](int half) HWY_ATTR __attribute__((always_inline)) {
        if (HWY_LIKELY(i >= kCopyLag)) copy_half(copies_[(i - kCopyLag) % kKeptCopies], half, genes);
      };
      if (HWY_LIKELY(i < vectors)) {
        const Newborns cells = list_.at(i * kEntries);
        Copies& found = copies_[i % kKeptCopies];
        const DrawLanes own = whereabouts_.own(cells);
        DrawLanes from[kPicks];
        find(
            cells, load_entries(draws_ + i * kEntries), own,
            from, [&]() HWY_ATTR __attribute__((always_inline)) { copy_earlier(0); });
        store_entries(own, found.to);
        for (int pick = 0; pick < kPicks; ++pick) store_entries(from[pick], found.from[pick]);
        if (HWY_UNLIKELY(picker_.may_have_no_parent())) {
          for (const std::uint32_t to : found.to) genes[0][to] = genes[1][to] = genes[2][to] = 0;
        }
      } else {
        copy_earlier(0);
      }
      if (coming < coming_end) {
        for (int line = 0; line < kLinesAhead; ++line, coming += 64) {
          for (const std::uint8_t* gene : genes) __builtin_prefetch(gene + coming, 0, 2);
        }
      }
      copy_earlier(1);
    }
    coming_ = coming;
  }

  HWY_NOINLINE HWY_FLATTEN void copy_picked() {
    const auto find = [&](const Newborns& cells, DrawLanes draws, DrawLanes own, DrawLanes(&from)[kPicks],
                          const auto& halfway) HWY_ATTR __attribute__((always_inline)) {
      DrawLanes picked[kPicks];
      picker_.pick(cells, draws, picked);
      halfway();
      for (int i = 0; i < kPicks; ++i) from[i] = hn::Add(own, whereabouts_.distance_to(picked[i]));
      if (HWY_LIKELY(!whereabouts_.any_at_edge(cells))) return;
      for (int i = 0; i < kPicks; ++i)
        from[i] = hn::Add(from[i], whereabouts_.across_edges(cells, neighbour_with(picked[i])));
    };
    find_and_copy(find);
  }

  /// Picks the one parent under selection. Each step takes the next parent of every newborn.
  HWY_NOINLINE HWY_FLATTEN void copy_weighed() {
    const int steps = picker_.most_parents();
    const volatile std::uint8_t* first_genes = genes_[0];  // Or g++ would join the loads in a vector, more slowly.
    alignas(64) std::uint32_t bytes[26][kEntries];
    alignas(64) std::uint32_t sums[26][kEntries];  // At first all ones for a parent, then the running sum of weights.
    alignas(64) std::uint8_t genes[26][kEntries];
    const auto find = [&](const Newborns& cells, DrawLanes draws, DrawLanes own, DrawLanes(&from)[kPicks],
                          const auto& halfway) HWY_ATTR __attribute__((always_inline)) {
      const bool at_edge = whereabouts_.any_at_edge(cells);
      DrawLanes later = picker_.parents(cells);
      for (int step = 0; step < steps; ++step, later = without_lowest_bit(later)) {
        const auto any = above(later, lanes(0));
        const DrawLanes bit = lowest_bit(hn::IfThenElse(any, later, picker_.parents(cells)));
        const DrawLanes byte = hn::Add(own, whereabouts_.distance_to(neighbour_number(bit)));
        store_entries(at_edge ? hn::Add(byte, whereabouts_.across_edges(cells, bit)) : byte, bytes[step]);
        store_entries(hn::VecFromMask(DrawTag(), any), sums[step]);
      }
      for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 16
        for (int i = 0; i < kEntries; ++i) genes[step][i] = first_genes[static_cast<std::int32_t>(bytes[step][i])];
      }
      halfway();
      DrawLanes sum = lanes(0);
      for (int step = 0; step < steps; ++step) {
        const DrawLanes gene = load_narrow_entries(genes[step]);
        const DrawLanes weight =
            hn::Add(widen(hn::Mul(narrow(gene), shorts(static_cast<int>(selection_)))), lanes(256));
        store_entries(sum = hn::Add(sum, weight & load_entries(sums[step])), sums[step]);
      }
      const DrawLanes share = share_of(sum, draws);
      from[0] = load_entries(bytes[steps - 1]);
      for (int step = steps - 2; step >= 0; --step) {
        from[0] = hn::IfThenElse(above(load_entries(sums[step]), share), load_entries(bytes[step]), from[0]);
      }
    };
    find_and_copy(find);
  }

  NewbornQueue<kPlanes> queue_;
  NewbornList<kPlanes> list_;
  alignas(64) std::uint32_t draws_[NewbornList<kPlanes>::kMost];
  Copies copies_[kKeptCopies];
  Picker<kPlanes, kPicks> picker_;
  Whereabouts<kPlanes> whereabouts_;
  const Grid& grid_;
  Group group_;
  GeneArrays genes_{};
  std::int64_t coming_;  // From here up to the next, the bytes that a later group will be the first to read.
  std::int64_t coming_end_;
  std::uint32_t selection_;
};

/// Whether so few words have newborns that vectors of them would be mostly empty.
HWY_INLINE bool has_few_newborns(const Turn& turn, const Band& band) {
  constexpr std::int64_t kFewForGroup = 4;
  const BandWords words(turn, band);
  auto left = static_cast<std::uint64_t>(ceil_div(band.rows, kGroupRows) * kFewForGroup);
  for (std::int64_t i = 0; i < words.count; i += kLanes) {
    const std::uint64_t found = hwy::PopCount(lanes_in_use(without(load(words.next + i), load(words.alive + i))));
    if (found > left) return false;
    left -= found;
  }
  return true;
}

template <int kPlanes, int kPicks>
HWY_FLATTEN void inherit_groups(const Turn& turn, const Band& band) {
  const Layout& layout = turn.grid.layout;
  const Heritage heritage{turn.draws(Stream::crossover).plane(turn.grid.origin.plane + band.plane),
                          all_neighbours<kPlanes>(turn.plan.offsets)};
  // Emulated vectors are slower than none.
  const bool by_vectors =
      HWY_TARGET != HWY_EMU128 && Whereabouts<kPlanes>::reaches(turn.grid, band) && !has_few_newborns(turn, band);
  const bool ends_apart = by_vectors && !Whereabouts<kPlanes>::reaches_round(turn.grid);
  for (std::int64_t row = band.row, end = row; row < band.row + band.rows; row = end) {
    end = std::min(row + kGroupRows, band.row + band.rows);
    const bool alone = ends_apart && (row == 0 || row == layout.rows - 1);
    if (ends_apart) end = alone ? row + 1 : std::min(end, layout.rows - 1);
    for (std::int64_t column = 0; column < layout.played_columns; column += kGroupColumns) {
      const Group group{{band.plane, row, end - row}, column, std::min(kGroupColumns, layout.played_columns - column)};
      if (by_vectors && !alone) {
        GroupHeirs<kPlanes, kPicks>(turn, heritage, group).inherit();
      } else {
        inherit_one_by_one<kPlanes, kPicks>(turn, heritage, group);
      }
    }
  }
}

}  // namespace

void inherit_picked(const Turn& turn, const Band& band) {
  const bool flat = turn.grid.layout.shape.flat();
  if (turn.plan.scenario.inheritance == Inheritance::clone) {
    return (flat ? inherit_groups<1, 1> : inherit_groups<3, 1>)(turn, band);
  }
  (flat ? inherit_groups<1, 3> : inherit_groups<3, 3>)(turn, band);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
