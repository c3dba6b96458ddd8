// The circuits that turn a cell and its total into the cell's next state.
#if defined(VIDA_CIRCUITS_RULES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_CIRCUITS_RULES_INL_H
#undef VIDA_CIRCUITS_RULES_INL_H
#else
#define VIDA_CIRCUITS_RULES_INL_H
#endif

#include "circuits/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Every rule has next(total, alive), and one with kFertile also fertile(total, alive).
class PlainRule {
 public:
  static constexpr bool kFertile = false;

  explicit PlainRule(const Circuit& circuit) : circuit_(circuit) {}

 protected:
  const Circuit& circuit_;
};

/// B3/S23: a total of 3, or of 4 for a live cell.
struct DefaultFlatRule : PlainRule {
  using PlainRule::PlainRule;

  /// 8 and 9 look like 0 and 1 here.
  static HWY_INLINE Bits next(const Total& total, Bits alive) {
    const Bits three_or_four = without(total.bit[1] ^ total.bit[2], total.bit[0] ^ total.bit[1]);
    return three_or_four & (total.bit[0] | alive);
  }

  /// The same without finishing the sum. Half the total, rounded up, is `any_ones + two.twos + third.twos + 2 *
  /// two.fours`, and it must be 2: even, with either the fours or two of the others.
  static HWY_INLINE Bits next(TwoRows two, Pair third, Bits alive) {
    const Bits any_ones = two.ones | third.ones;
    const Bits three_or_four = without(two.fours ^ (any_ones | third.twos), hn::Xor3(any_ones, two.twos, third.twos));
    return three_or_four & ((two.ones ^ third.ones) | alive);
  }
};

/// B5/S4..6: a total of 5, or of 6 or 7 for a live cell.
struct DefaultSolidRule : PlainRule {
  using PlainRule::PlainRule;

  static HWY_INLINE Bits next(const Total& total, Bits alive) {
    if constexpr (kTernaryLogic) {
      return ternary<(kA & kB) | (~kA & kC)>(total.bit[1], alive, total.bit[0]) & total.four_to_seven;
    }
    return total.four_to_seven & (without(total.bit[0], total.bit[1]) | (total.bit[1] & alive));
  }
};

/// Clears the cells whose total, at most kMost, does not fit in kBits.
template <int kBits, int kMost>
HWY_INLINE Bits if_fits(Bits cells, const Total& total) {
  if constexpr (kMost >> kBits == 0) return cells;
  return without(cells, kBits == 3 ? total.eight_or_more : total.bit[4]);
}

/// One birth count and a range of survival counts on a flat board, whose bounds are known but for their lowest bits.
template <int kBits, int kHalfLowest, int kHalfHighest>
struct HalvedRangeRule : PlainRule {
  using PlainRule::PlainRule;

  HWY_INLINE Bits next(const Total& total, Bits alive) const {
    const Bits enough = carry_out<kHalfLowest>(total, total.bit[0] | load(circuit_.lowest_survival.clear[0]));
    const Bits crowded = carry_out<kHalfHighest>(total, total.bit[0] & load(circuit_.highest_survival.clear[0]));
    Bits born = total.bit[0] ^ load(circuit_.birth.clear[0]);
    for (int bit = 1; bit < kBits; ++bit) born = born & (total.bit[bit] ^ load(circuit_.birth.clear[bit]));
    return if_fits<kBits, 9>((without(enough, crowded) & alive) | without(born, alive), total);
  }

 private:
  /// Goes on from the carry out of bit 0 of total + ~bound to the carry out of the whole, which compares the two.
  template <int kHalf>
  static HWY_INLINE Bits carry_out(const Total& total, Bits carry) {
    for (int bit = 1; bit < kBits; ++bit) {
      carry = (2 * kHalf >> bit & 1) != 0 ? carry & total.bit[bit] : carry | total.bit[bit];
    }
    return carry;
  }
};

/// The same on a flat board with ternary logic, where a range of totals that is known takes one instruction.
template <int kLowest, int kHighest>
struct TernaryRangeRule : PlainRule {
  using PlainRule::PlainRule;

  HWY_INLINE Bits next(const Total& total, Bits alive) const {
    // Three bits take 8 for 0, which no live cell has, and 9 for 1.
    constexpr int kTotals = counts(kLowest, kHighest);
    Bits survives = ternary<(kTotals & 0xFE) | (kTotals >> 8 & 1)>(total.bit[2], total.bit[1], total.bit[0]);
    if constexpr ((kLowest == 1) != (kHighest == 9)) survives = survives ^ (total.bit[3] & total.bit[0]);
    Bits born = total.bit[3] ^ load(circuit_.birth.clear[3]);
    for (int bit = 0; bit < 3; ++bit)
      born = ternary<kA&(kB ^ kC)>(born, total.bit[bit], load(circuit_.birth.clear[bit]));
    return ternary<(kA & kC) | (kB & ~kC)>(survives, born, alive);
  }
};

/// The exclusive-or of 2^kInputs products from kFirst on, by Horner's scheme. Those from kEnd on need a total that
/// cannot occur.
template <int kInputs, int kFirst, int kEnd, class Factors>
HWY_INLINE Bits sum_terms(const Factors& factors, const Bits* inputs) {
  if constexpr (kInputs == 0) {
    return factors(kFirst);
  } else {
    constexpr int kSecond = kFirst + (1 << (kInputs - 1));
    const Bits low = sum_terms<kInputs - 1, kFirst, kEnd>(factors, inputs);
    if constexpr (kSecond >= kEnd) return low;
    return low ^ (inputs[kInputs - 1] & sum_terms<kInputs - 1, kSecond, kEnd>(factors, inputs));
  }
}

/// The calling thread's table of each Factor, with the two constants set. If it were inlined, g++ would look for the
/// table again on every row.
HWY_NOINLINE inline Word* thread_factors() {
  alignas(64) thread_local Word table[4 * kWidestVector];
  store(all_if(true), table + static_cast<std::size_t>(Factor::always));
  return table;
}

/// Storing the cells and picking each Factor from memory takes fewer operations than making them one more input.
class FactorRule : public PlainRule {
 public:
  explicit FactorRule(const Circuit& circuit) : PlainRule(circuit), factors_(thread_factors()) {}

 protected:
  HWY_INLINE void set_cells(Bits alive) const {
    store(alive, at(Factor::alive));
    store(hn::Not(alive), at(Factor::dead));
  }
  HWY_INLINE Bits pick(Factor factor) const { return hn::Load(WordTag(), at(factor)); }

 private:
  HWY_INLINE Word* at(Factor factor) const { return factors_ + static_cast<std::size_t>(factor); }

  Word* factors_;
};

/// Any one birth count and range of survival counts, by comparing each total with the bounds for its cell's state.
template <int kBits, int kMost>
struct RangeRule : FactorRule {
  using FactorRule::FactorRule;

  HWY_INLINE Bits next(const Total& total, Bits alive) const {
    set_cells(alive);
    const Bits enough = carry_out(total, circuit_.lowest, total.bit[0] | pick(circuit_.lowest.clear[0]));
    const Bits crowded = carry_out(total, circuit_.highest, total.bit[0] & pick(circuit_.highest.clear[0]));
    return if_fits<kBits, kMost>(without(enough, crowded), total);
  }

 private:
  /// As in HalvedRangeRule.
  HWY_INLINE Bits carry_out(const Total& total, const CellBound& bound, Bits carry) const {
    if constexpr (kTernaryLogic) {
      for (int bit = 1; bit < kBits; ++bit) carry = majority(carry, total.bit[bit], pick(bound.clear[bit]));
    } else {
      // majority(t, c, k) is ((t ^ k) & (c ^ k)) ^ k, and the last ^ k merges with the next bit's first.
      carry = carry ^ pick(bound.clear[1]);
      for (int bit = 1; bit < kBits; ++bit) {
        carry = ((total.bit[bit] ^ pick(bound.clear[bit])) & carry) ^ pick(bound.differs[bit]);
      }
    }
    return carry;
  }
};

template <int kBits, int kMost>
struct TableRule : FactorRule {
  using FactorRule::FactorRule;

  HWY_INLINE Bits next(const Total& total, Bits alive) const {
    set_cells(alive);
    const auto factor = [&](int term) HWY_ATTR { return pick(circuit_.terms[term]); };
    return if_fits<kBits, kMost>(sum_terms<kBits, 0, kMost + 1>(factor, total.bit), total);
  }
};

/// For Circuit::window.
template <Window kWindow>
struct WindowRule : FactorRule {
  using FactorRule::FactorRule;

  HWY_INLINE Bits next(const Total& total, Bits alive) const {
    set_cells(alive);
    const auto factor = [&](int term) HWY_ATTR { return pick(circuit_.window_terms[term]); };
    const Bits six_to_nine = without((total.bit[3] ^ total.bit[2]) & (total.bit[3] ^ total.bit[1]), total.bit[4]);
    return sum_terms<2, 0, 4>(factor, total.bit) &
           (kWindow == Window::four_to_seven ? total.four_to_seven : six_to_nine);
  }
};

template <int kBits, int kMost>
HWY_INLINE Bits born_if_fertile(const Circuit& circuit, const Total& total, Bits alive) {
  const auto factor = [&](int term) HWY_ATTR { return load(circuit.fertile_terms[term]); };
  return if_fits<kBits, kMost>(without(sum_terms<kBits, 0, kMost>(factor, total.bit), alive), total);
}

template <int kBits, int kMost>
struct FertileRule : TableRule<kBits, kMost> {
  static constexpr bool kFertile = true;

  using TableRule<kBits, kMost>::TableRule;

  HWY_INLINE Bits fertile(const Total& total, Bits alive) const {
    return born_if_fertile<kBits, kMost>(this->circuit_, total, alive);
  }
};

/// Kernel<Rule>::run for the narrowest Rule of a family that fits the circuit. Totals are at most kMost.
template <template <class> class Kernel, template <int, int> class Family, int kMost>
auto narrowest(const Circuit& circuit) {
  if constexpr (kMost >= 16) {
    if (circuit.bits == 5) return &Kernel<Family<5, kMost>>::run;
  }
  if constexpr (kMost >= 8) {
    if (circuit.bits == 4) return &Kernel<Family<4, kMost>>::run;
  }
  return &Kernel<Family<3, kMost>>::run;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
