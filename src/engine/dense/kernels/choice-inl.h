// The choice of a rule's kernel, and the totals that bands and the tiles of open space find in the same way.
#if defined(VIDA_KERNELS_CHOICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_CHOICE_INL_H
#undef VIDA_KERNELS_CHOICE_INL_H
#else
#define VIDA_KERNELS_CHOICE_INL_H
#endif

#include "circuits/arrangements-inl.h"
#include "engine/dense/turn.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Cells as seen from each of three columns, in arrays that are `apart` words apart.
struct KeptSides {
  HWY_INLINE void put(std::int64_t i, Sides sides) const {
    store(sides.west, centre - apart + i);
    store(sides.centre, centre + i);
    store(sides.east, centre + apart + i);
  }
  HWY_INLINE Sides at(std::int64_t i) const {
    return {load(centre - apart + i), load(centre + i), load(centre + apart + i)};
  }

  Word* centre;
  std::int64_t apart;
};

/// Totals on a neighbourhood that is not the full one: the sum of up to kMost runs of words, the cell's own among them.
template <int kMost>
class OffsetTotals {
 public:
  /// `run_at(offset)` gives the run of words that holds those neighbours, and `zeros` is one that is all 0.
  template <class RunAt>
  HWY_INLINE OffsetTotals(const Offsets& offsets, const RunAt& run_at, const Word* zeros) {
    for (int i = 0; i < kMost; ++i) {
      runs_[i] = i > offsets.size() ? zeros : run_at(i < offsets.size() ? offsets[i] : Offset{});
    }
  }

  HWY_INLINE Total total(std::int64_t i) const {
    Bits ones = load(runs_[0] + i);
    const Total low = add_six(ones, runs_ + 1, i);
    if constexpr (kMost == 7) return low;
    const Total high = add_six(ones, runs_ + kMost - 6, i);
    const Pair twos = half_add(low.bit[1], high.bit[1]);
    const Pair fours = full_add(low.bit[2], high.bit[2], twos.twos);
    return {{ones, twos.ones, fours.ones, fours.twos, no_bits()}, fours.twos};
  }

 private:
  /// The sum of `ones` and six runs; `ones` becomes its lowest bit.
  static HWY_INLINE Total add_six(Bits& ones, const Word* const* six, std::int64_t i) {
    const Pair a = full_add(load(six[0] + i), load(six[1] + i), load(six[2] + i));
    const Pair b = full_add(load(six[3] + i), load(six[4] + i), load(six[5] + i));
    const Pair low = full_add(a.ones, b.ones, ones);
    const Pair high = full_add(a.twos, b.twos, low.twos);
    ones = low.ones;
    return {{ones, high.ones, high.twos, no_bits(), no_bits()}, no_bits()};
  }

  const Word* runs_[kMost];
};

/// In place of totals, for a rule that tells arrangements apart. Rows are `row` words apart.
struct Blocks {
  HWY_INLINE Around total(std::int64_t i) const { return {sides.at(i - row), sides.at(i), sides.at(i + row)}; }

  KeptSides sides;
  std::int64_t row;
};

template <template <class> class Kernel, class DefaultRule, int kMost>
auto counting_kernel(const Circuit& circuit) {
  if (circuit.kind == Circuit::Kind::default_rule) return &Kernel<DefaultRule>::run;
  if (circuit.kind == Circuit::Kind::range) return narrowest<Kernel, RangeRule, kMost>(circuit);
  return narrowest<Kernel, TableRule, kMost>(circuit);
}

template <template <class> class Kernel, class DefaultRule, int kMost>
auto full_kernel(const Plan& plan) {
  return plan.has_fertile ? narrowest<Kernel, FertileRule, kMost>(plan.circuit)
                          : counting_kernel<Kernel, DefaultRule, kMost>(plan.circuit);
}

template <template <class> class Kernel, int kMost>
auto offset_kernel(const Plan& plan) {
  return plan.has_fertile ? narrowest<Kernel, FertileRule, kMost>(plan.circuit)
                          : narrowest<Kernel, TableRule, kMost>(plan.circuit);
}

/// Kernel<Rule>::run, of the kernel that sums the game's neighbourhood and of the cheapest Rule that can play it.
template <template <class> class Flat, template <class> class Solid, template <class> class UpToSeven,
          template <class> class UpToThirteen, template <class> class Arranged>
auto kernel_for(const Plan& plan) {
  if (plan.circuit.kind == Circuit::Kind::arrangements) {
    return plan.has_fertile ? &Arranged<FertileArrangementRule>::run : &Arranged<ArrangementRule>::run;
  }
  if (plan.scenario.rule.neighbourhood != Neighbourhood::full) {
    return plan.offsets.size() < 7 ? offset_kernel<UpToSeven, 7>(plan) : offset_kernel<UpToThirteen, 13>(plan);
  }
  return plan.scenario.shape.flat() ? full_kernel<Flat, DefaultFlatRule, 9>(plan)
                                    : full_kernel<Solid, DefaultSolidRule, 27>(plan);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
