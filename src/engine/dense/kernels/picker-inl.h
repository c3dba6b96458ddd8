// Picking parents by chance, for a vector of newborns at a time.
#if defined(VIDA_KERNELS_PICKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_PICKER_INL_H
#undef VIDA_KERNELS_PICKER_INL_H
#else
#define VIDA_KERNELS_PICKER_INL_H
#endif

#include <bit>

#include "engine/dense/kernels/one_by_one-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// For the newborns of a group.
template <int kPlanes, int kPicks>
class Picker {
 public:
  HWY_INLINE Picker(const Turn& turn, const Heritage& heritage, const Group& group)
      : neighbours_(heritage.neighbours),
        fewest_parents_(std::countr_zero(turn.plan.birth_counts)),
        most_parents_(std::max(static_cast<int>(std::bit_width(turn.plan.birth_counts)) - 1, 1)) {
    for (std::int64_t row = 0; row < group.band.rows; ++row) {
      const RowDraws draws = turn.grid.row_draws(heritage.draws, group.band.row + row).from(group.column);
      low_keys_.values[row] = static_cast<std::uint32_t>(draws.key);
      shifted_keys_.values[row] = shifted_high_key(draws);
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
    return draws_at(cells.column, low_keys_.at(cells.row), shifted_keys_.at(cells.row));
  }

  /// Gives each pick's parent, where all weigh the same, by its neighbour_number.
  HWY_INLINE void pick(const Newborns& cells, DrawLanes drawn, DrawLanes (&picked)[kPicks]) const {
    const DrawLanes all = parents(cells);
    if constexpr (kPicks == 3) {
      if (most_parents_ <= kFewParents) return pick_of_few(all, drawn, picked);
    }
    const DrawLanes count = fewest_parents_ == most_parents_ ? lanes(most_parents_) : count_parents(all);
    DrawLanes numbers[kPicks];
    for (int i = 0; i < kPicks; ++i) {
      numbers[i] = kPicks == 1 ? share_of(count, drawn) : crossover_parent(count, drawn, i);
      picked[i] = all;
    }
    keep_numbered_bits(picked, numbers, most_parents_);
    for (DrawLanes& each : picked) each = neighbour_number(each);
  }

 private:
  static constexpr int kFewParents = 5;

  /// Lists the parents once for all three genes, in five bits each. As a float, four times a parent's bit has the
  /// exponent 128 plus its number. That 128 falls in the next parent's field, and is taken out at the end.
  HWY_INLINE void pick_of_few(DrawLanes parents, DrawLanes drawn, DrawLanes (&picked)[kPicks]) const {
    DrawLanes left = hn::ShiftLeft<2>(parents);
    DrawLanes listed = lanes(0);
    DrawLanes count = lanes(kFewParents);
#pragma GCC unroll 5
    for (int parent = 0; parent < kFewParents; ++parent) {
      const DrawLanes rest = parent + 1 == kFewParents ? lanes(0) : without_lowest_bit(left);
      listed = hn::ShiftRight<5>(listed) ^ as_float(left ^ rest);
      const bool may_lack = parent + 1 == kFewParents || (parent > 0 && fewest_parents_ + 1 < kFewParents);
      if (may_lack) count = one_less_where(hn::Eq(left, lanes(0)), count);
      left = rest;
    }
    listed = hn::ShiftRight<3>(listed ^ lanes(0x42108400));
    for (int i = 0; i < kPicks; ++i) {
      picked[i] = hn::Shr(listed, widen(hn::Mul(narrow(crossover_parent(count, drawn, i)), shorts(5)))) & lanes(31);
    }
  }

  LaneTable<kGroupRows> low_keys_;
  LaneTable<kGroupRows> shifted_keys_;
  std::uint32_t neighbours_;
  int fewest_parents_;
  int most_parents_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
