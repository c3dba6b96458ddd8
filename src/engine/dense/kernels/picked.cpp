// The forms that copy genes from parents picked by chance: `crossover` picks one for each gene, and `clone` one for
// all.
//
// Few cells are newborns, and each needs only three of its 78 neighbouring genes. So parents are picked for a vector of
// newborns at a time, and just those bytes are copied.
#include <bit>

#include "engine/dense/kernels/kernels.h"
#include "model/geometry.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/picked.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/one_by_one-inl.h"
#include "engine/dense/kernels/whereabouts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Picks parents for the newborns of a group.
template <int kPlanes, int kPicks>
class Picker {
 public:
  HWY_INLINE Picker(const Turn& turn, const Heritage& heritage, const Group& group)
      : neighbours_(heritage.neighbours),
        fewest_parents_(std::countr_zero(turn.plan.birth_counts)),
        most_parents_(std::max(static_cast<int>(std::bit_width(turn.plan.birth_counts)) - 1, 1)) {
    for (std::int64_t row = 0; row < group.band.rows; ++row) {
      const std::uint64_t key = turn.grid.row_draws(heritage.draws, group.band.row + row).from(group.column).key;
      low_keys_.values[row] = static_cast<std::uint32_t>(key);
      high_keys_.values[row] = static_cast<std::uint32_t>(key >> 32);
    }
  }

  HWY_INLINE int most_parents() const { return most_parents_; }
  HWY_INLINE bool may_have_no_parent() const { return fewest_parents_ == 0; }
  /// A newborn without any counts as its own.
  HWY_INLINE DrawLanes parents(const Newborns& cells) const {
    const DrawLanes found = cells.around & lanes(neighbours_);
    if (HWY_LIKELY(!may_have_no_parent())) return found;
    return hn::IfThenElse(hn::Eq(found, lanes(0)), lanes(neighbour_bit<kPlanes>({})), found);
  }
  HWY_INLINE DrawLanes draw(const Newborns& cells) const {
    return draws_at(cells.column, low_keys_.at(cells.row), high_keys_.at(cells.row));
  }

  /// Gives each pick's parent as a bit, where all weigh the same.
  HWY_INLINE void pick(const Newborns& cells, DrawLanes drawn, DrawLanes (&picked)[kPicks]) const {
    const DrawLanes all = parents(cells);
    const DrawLanes count = fewest_parents_ == most_parents_ ? lanes(most_parents_) : count_parents(all);
    DrawLanes numbers[kPicks];
    for (int i = 0; i < kPicks; ++i) {
      numbers[i] = kPicks == 1 ? share_of(count, drawn) : crossover_parent(count, drawn, i);
      picked[i] = all;
    }
    keep_numbered_bits(picked, numbers, most_parents_);
  }

 private:
  LaneTable<kGroupRows> low_keys_;
  LaneTable<kGroupRows> high_keys_;
  std::uint32_t neighbours_;
  int fewest_parents_;
  int most_parents_;
};

/// Gives the newborns of a group their genes. Each way to do so is a round of the queue.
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
    coming_end_ = turn.in_cache || is_last ? 0 : coming_ + group.band.rows * layout.gene_pitch;
  }

  /// Whereabouts must reach every parent.
  HWY_INLINE void inherit() {
    const auto play_round = [&](std::int64_t size) HWY_ATTR {
      if constexpr (kPicks == 1) {
        if (selection_ != 0) return copy_weighed(size);
      }
      return copy_picked(size);
    };
    queue_.take_all(grid_, BandSources<kPlanes>(grid_, group_.band), group_, play_round);
    if (taken_ != 0) play_round(0);
  }

 private:
  using GeneArrays = std::array<std::uint8_t*, 3>;

  /// In vectors. A load from the upper half of a vector that was only just stored would stall.
  static constexpr std::uint64_t kCopyLag = 2;
  static constexpr std::uint64_t kKeptCopies = 4;

  struct Drawn {
    Newborns cells;
    DrawLanes draws;
  };
  /// For a vector of newborns, in bytes from the group's first cell.
  struct Copies {
    alignas(64) std::uint32_t to[kEntries];
    std::uint32_t from[kPicks][kEntries];
  };

  static HWY_INLINE void copy(const Copies& copies, const GeneArrays genes) {
#pragma GCC unroll 16
    for (std::int64_t i = 0; i < kEntries; ++i) {
      const std::uint32_t to = copies.to[i];
      Genes values;
      for (int gene = 0; gene < 3; ++gene) {
        values[gene] = genes[gene][static_cast<std::int32_t>(copies.from[gene % kPicks][i])];
      }
      for (int gene = 0; gene < 3; ++gene) genes[gene][to] = values[gene];
    }
  }

  /// A round in which `find(drawn, own, from)` gives the parents' bytes. Drawing, finding and copying are each done
  /// for another vector, so that none waits for the one before. A round of size 0 finishes those that are under way.
  template <class Find>
  HWY_INLINE std::int64_t find_and_copy(std::int64_t size, const Find& find) {
    constexpr int kLinesAhead = kEntries * (kPlanes == 3 ? 12 : 32) / 64 + (kEntries < 16 ? 1 : 0);
    const GeneArrays genes = genes_;
    const std::int64_t coming_end = coming_end_;
    std::int64_t coming = coming_;
    std::uint64_t taken = taken_;
    Drawn drawn{{drawn_.cells.row, drawn_.cells.column, drawn_.cells.around}, drawn_.draws};
    const auto find_drawn = [&]() HWY_ATTR __attribute__((always_inline)) {
      Copies& found = copies_[taken % kKeptCopies];
      const DrawLanes own = whereabouts_.own(drawn.cells);
      DrawLanes from[kPicks];
      find(drawn, own, from);
      store_entries(own, found.to);
      for (int i = 0; i < kPicks; ++i) store_entries(from[i], found.from[i]);
      if (HWY_UNLIKELY(picker_.may_have_no_parent())) {
        for (const std::uint32_t to : found.to) genes[0][to] = genes[1][to] = genes[2][to] = 0;
      }
    };
    if (size == 0) {
      find_drawn();
      for (std::uint64_t late = std::min<std::uint64_t>(taken, kCopyLag + 1); late-- > 0;)
        copy(copies_[(taken - late) % kKeptCopies], genes);
      return 0;
    }
    size = queue_.round(size, [&](const Newborns& cells) HWY_ATTR {
      const DrawLanes draws = picker_.draw(cells);
      if (HWY_LIKELY(taken > 0)) find_drawn();
      drawn = {cells, draws};
      if (coming < coming_end) {
        for (int line = 0; line < kLinesAhead; ++line, coming += 64) {
          for (const std::uint8_t* gene : genes) __builtin_prefetch(gene + coming, 0, 2);
        }
      }
      if (HWY_LIKELY(taken > kCopyLag)) copy(copies_[(taken - kCopyLag) % kKeptCopies], genes);
      ++taken;
    });
    drawn_ = {{drawn.cells.row, drawn.cells.column, drawn.cells.around}, drawn.draws};
    taken_ = taken;
    coming_ = coming;
    return size;
  }

  HWY_NOINLINE HWY_FLATTEN std::int64_t copy_picked(std::int64_t size) {
    return find_and_copy(
        size, [&](const Drawn& drawn, DrawLanes own, DrawLanes(&from)[kPicks]) HWY_ATTR __attribute__((always_inline)) {
          DrawLanes picked[kPicks];
          picker_.pick(drawn.cells, drawn.draws, picked);
          for (int i = 0; i < kPicks; ++i) from[i] = hn::Add(own, whereabouts_.distance_to(picked[i]));
          if (HWY_LIKELY(!whereabouts_.any_at_edge(drawn.cells))) return;
          for (int i = 0; i < kPicks; ++i)
            from[i] = hn::Add(from[i], whereabouts_.across_edges(drawn.cells, picked[i]));
        });
  }

  /// Picks the one parent under selection. Each step takes the next parent of every newborn.
  HWY_NOINLINE HWY_FLATTEN std::int64_t copy_weighed(std::int64_t size) {
    const int steps = picker_.most_parents();
    const volatile std::uint8_t* first_genes = genes_[0];  // Or g++ would join the loads in a vector, more slowly.
    alignas(64) std::uint32_t bytes[26][kEntries];
    alignas(64) std::uint32_t sums[26][kEntries];  // At first all ones for a parent, then the running sum of weights.
    alignas(64) std::uint8_t genes[26][kEntries];
    return find_and_copy(
        size, [&](const Drawn& drawn, DrawLanes own, DrawLanes(&from)[kPicks]) HWY_ATTR __attribute__((always_inline)) {
          const Newborns& cells = drawn.cells;
          const bool at_edge = whereabouts_.any_at_edge(cells);
          DrawLanes later = picker_.parents(cells);
          for (int step = 0; step < steps; ++step, later = without_lowest_bit(later)) {
            const auto any = above(later, lanes(0));
            const DrawLanes bit = lowest_bit(hn::IfThenElse(any, later, picker_.parents(cells)));
            const DrawLanes byte = hn::Add(own, whereabouts_.distance_to(bit));
            store_entries(at_edge ? hn::Add(byte, whereabouts_.across_edges(cells, bit)) : byte, bytes[step]);
            store_entries(hn::VecFromMask(DrawTag(), any), sums[step]);
          }
          for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 16
            for (int i = 0; i < kEntries; ++i) genes[step][i] = first_genes[static_cast<std::int32_t>(bytes[step][i])];
          }
          DrawLanes sum = lanes(0);
          for (int step = 0; step < steps; ++step) {
            const DrawLanes gene = load_narrow_entries(genes[step]);
            const DrawLanes weight =
                hn::Add(widen(hn::Mul(narrow(gene), shorts(static_cast<int>(selection_)))), lanes(256));
            store_entries(sum = hn::Add(sum, weight & load_entries(sums[step])), sums[step]);
          }
          const DrawLanes share = share_of(sum, drawn.draws);
          from[0] = load_entries(bytes[steps - 1]);
          for (int step = steps - 2; step >= 0; --step) {
            from[0] = hn::IfThenElse(above(load_entries(sums[step]), share), load_entries(bytes[step]), from[0]);
          }
        });
  }

  NewbornQueue<kPlanes> queue_;
  Drawn drawn_{};
  Copies copies_[kKeptCopies];
  Picker<kPlanes, kPicks> picker_;
  Whereabouts<kPlanes> whereabouts_;
  const Grid& grid_;
  Group group_;
  GeneArrays genes_{};
  std::uint64_t taken_ = 0;  // Vectors of newborns.
  std::int64_t coming_;      // From here up to the next, the bytes that a later group will be the first to read.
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
