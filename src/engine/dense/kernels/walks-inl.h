// The kernels of a flat board with only a rule: strips one vector wide, each walked down its band with the sums of the
// last two rows in registers.
#if defined(VIDA_KERNELS_WALKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_WALKS_INL_H
#undef VIDA_KERNELS_WALKS_INL_H
#else
#define VIDA_KERNELS_WALKS_INL_H
#endif

#include "circuits/arrangements-inl.h"
#include "circuits/tally-inl.h"
#include "engine/dense/kernels/readers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Some rows of a strip.
struct Strip {
  const Word* above;
  const Word* first;
  const Word* below;
  Word* out;
  std::int64_t rows;
  std::int64_t pitch;

  Strip moved(std::int64_t words) const {
    return {above + words, first + words, below + words, out + words, rows, pitch};
  }
  Strip part(std::int64_t first_row, std::int64_t end_row) const {
    const Word* start = first + first_row * pitch;
    return {first_row == 0 ? above : start - pitch,
            start,
            end_row == rows ? below : first + end_row * pitch,
            out + first_row * pitch,
            end_row - first_row,
            pitch};
  }
};

/// The processor cannot guess from a walk down a strip which words come next, so the walk asks for them. These are the
/// words that a later slice will read and write, which are fetched in order, `step` of them for every two rows.
struct Lookahead {
  const Word* in;
  const Word* out;
  std::int64_t step;

  HWY_INLINE void two_rows() {
    __builtin_prefetch(in, 0, 2);
    __builtin_prefetch(out, 0, 2);
    if (2 * kLanes > kWidestVector && step > kWidestVector) {
      __builtin_prefetch(in + kWidestVector, 0, 2);
      __builtin_prefetch(out + kWidestVector, 0, 2);
    }
    in += step;
    out += step;
  }
};

/// A strip as wide as a cache line finds none of its words in the first-level cache, unless an earlier one asks.
HWY_INLINE void prefetch_beside(const Word* in) {
  if constexpr (kLanes == kWidestVector) __builtin_prefetch(in + 2 * kLanes);
}

/// What one strip hands on to the next.
struct Stride {
  RunningCount<Also::population> count;
  Lookahead ahead;
};

/// Stores a strip's next cells, and counts them.
template <class Reader>
HWY_INLINE void write_cells(const Reader& reader, Bits alive, Bits next, Word* out, Stride& stride) {
  store(reader.only_columns(next), out);
  stride.count.add(alive, reader.only_columns(next));
}

template <class Rule>
HWY_INLINE Bits next_cells(const Rule& rule, TwoRows two, Pair third, Bits alive) {
  return rule.next(add_rows(two, third), alive);
}
HWY_INLINE Bits next_cells(const DefaultFlatRule& /*rule*/, TwoRows two, Pair third, Bits alive) {
  return DefaultFlatRule::next(two, third, alive);
}

/// The full neighbourhood, two rows at a time: they share the sum of their own two rows.
template <class Rule>
struct SquareWalk {
  template <class Reader>
  static HWY_INLINE void walk(const Rule rule, const Reader reader, const Strip strip, Stride& stride) {
    const Word* in = strip.first;
    Word* out = strip.out;
    Pair above = add_sides(reader.read(strip.above));
    Pair first = add_sides(reader.read(in));
    Bits kept = load(in);
    // The row below may lie elsewhere, and then the last rows are taken singly, as an odd one is.
    const bool follows = strip.below == strip.first + strip.rows * strip.pitch;
    const std::int64_t paired_rows = (strip.rows - (follows ? 0 : 1)) / 2 * 2;
    for (const Word* end = in + paired_rows * strip.pitch; in != end; in += 2 * strip.pitch, out += 2 * strip.pitch) {
      stride.ahead.two_rows();
      prefetch_beside(in + strip.pitch);
      const Sides middle = reader.read(in + strip.pitch);
      const Pair second = add_sides(middle);
      const TwoRows both = add_rows(first, second);
      // With few registers, loading a row's cells again is cheaper than keeping them.
      Bits alive = kManyRegisters ? kept : load(in);
      write_cells(reader, alive, next_cells(rule, both, above, alive), out, stride);
      prefetch_beside(in + 2 * strip.pitch);
      const Sides last = reader.read(in + 2 * strip.pitch);
      first = add_sides(last);
      kept = last.centre;
      alive = kManyRegisters ? middle.centre : load(in + strip.pitch);
      write_cells(reader, alive, next_cells(rule, both, first, alive), out + strip.pitch, stride);
      above = second;
    }
    for (std::int64_t row = paired_rows; row < strip.rows; ++row, in += strip.pitch, out += strip.pitch) {
      const Pair below = add_sides(reader.read(row + 1 == strip.rows ? strip.below : in + strip.pitch));
      const Bits alive = load(in);
      write_cells(reader, alive, next_cells(rule, add_rows(above, first), below, alive), out, stride);
      above = first;
      first = below;
    }
  }
};

/// The four faces, and with kDiagonal the two corners that make the neighbourhood hexagonal.
template <bool kDiagonal>
struct CrossRule : TableRule<3, 7> {
  using TableRule::TableRule;

  HWY_INLINE Bits next(Sides above, Sides here, Sides below) const {
    const Pair across = add_sides(here);
    const Pair column = full_add(above.centre, below.centre, across.ones);
    const Pair ones = kDiagonal ? full_add(above.west, below.east, column.ones) : Pair{column.ones, no_bits()};
    const Pair twos = full_add(across.twos, column.twos, ones.twos);
    return TableRule::next({{ones.ones, twos.ones, twos.twos, no_bits(), no_bits()}, no_bits()}, here.centre);
  }
};

/// One row at a time, for a rule that reads each cell's block itself.
struct BlockWalk {
  template <class Rule, class Reader>
  static HWY_INLINE void walk(const Rule rule, const Reader reader, const Strip strip, Stride& stride) {
    Sides above = reader.read(strip.above);
    Sides here = reader.read(strip.first);
    for (std::int64_t row = 0; row < strip.rows; ++row) {
      if (row % 2 == 0) stride.ahead.two_rows();
      prefetch_beside(strip.first + row * strip.pitch);
      const Sides below = reader.read(row + 1 == strip.rows ? strip.below : strip.first + (row + 1) * strip.pitch);
      write_cells(reader, here.centre, rule.next(above, here, below), strip.out + row * strip.pitch, stride);
      above = here;
      here = below;
    }
  }
};

/// Plays the strips from `word` up to `end_word`, given the row's first.
template <class Walk, class Rule>
HWY_FLATTEN void walk_strips(const Turn& turn, const Strip& leftmost, std::int64_t word, std::int64_t end_word,
                             Stride& carried) {
  const Rule rule(turn.plan.circuit);
  Stride stride = carried;
  for (Strip strip = leftmost.moved(word); word < end_word; word += kLanes, strip = strip.moved(kLanes)) {
    if (!at_seam(turn, word)) {
      Walk::walk(rule, InnerReader(), strip, stride);
      continue;
    }
    // Two more copies of the walk pay only where it is so short that the seams are a twentieth of it.
    if constexpr (VIDA_AVX512 && std::is_same_v<Rule, DefaultFlatRule>) {
      if (EndReader<true>::fits(turn.grid.layout)) {
        word == 0 ? Walk::walk(rule, EndReader<true>(turn), strip, stride)
                  : Walk::walk(rule, EndReader<false>(turn), strip, stride);
        continue;
      }
    }
    Walk::walk(rule, EdgeReader(turn, word), strip, stride);
  }
  carried = stride;
}

using StripKernel = void (*)(const Turn&, const Strip&, std::int64_t, std::int64_t, Stride&);

template <class Rule>
struct SquareKernel {
  static void run(const Turn& turn, const Strip& leftmost, std::int64_t word, std::int64_t end_word, Stride& stride) {
    walk_strips<SquareWalk<Rule>, Rule>(turn, leftmost, word, end_word, stride);
  }
};

/// A flat board has so few survival ranges that a kernel for each pair of halved bounds is affordable, and with
/// variable bounds a turn would take a quarter longer.
template <int kLow = 0, int kHigh = 0>
StripKernel halved_range_kernel(const Circuit& circuit) {
  constexpr int kBits = kHigh == 4 ? 4 : 3;
  using Rule = HalvedRangeRule<kBits, kLow, kHigh>;
  if constexpr (kHigh < 4) {
    if (circuit.highest_survival.value / 2 > kHigh) return halved_range_kernel<kLow, kHigh + 1>(circuit);
  }
  if constexpr (kLow < kHigh) {
    if (circuit.lowest_survival.value / 2 > kLow) return halved_range_kernel<kLow + 1, kHigh>(circuit);
  }
  // Birth on 8 may need a fourth bit that the range does not.
  return circuit.bits == kBits ? &SquareKernel<Rule>::run : &SquareKernel<TableRule<4, 9>>::run;
}

/// These play 10 to 25% faster than the halved ones where bits are counted in one instruction.
template <int kLowest = 1, int kHighest = 1>
StripKernel ternary_range_kernel(const Circuit& circuit) {
  if constexpr (kHighest < 9) {
    if (circuit.highest_survival.value > kHighest) return ternary_range_kernel<kLowest, kHighest + 1>(circuit);
  }
  if constexpr (kLowest < kHighest) {
    if (circuit.lowest_survival.value > kLowest) return ternary_range_kernel<kLowest + 1, kHighest>(circuit);
  }
  return &SquareKernel<TernaryRangeRule<kLowest, kHighest>>::run;
}

/// A template, so that only the family in use is compiled.
template <std::int64_t kTarget = HWY_TARGET>
StripKernel range_kernel(const Circuit& circuit) {
  if constexpr (kTarget == HWY_AVX3_DL) {
    return ternary_range_kernel(circuit);
  } else if constexpr (kTarget == HWY_EMU128) {
    return narrowest<SquareKernel, RangeRule, 9>(circuit);
  } else {
    return halved_range_kernel(circuit);
  }
}

inline StripKernel strip_kernel(const Plan& plan) {
  const Neighbourhood neighbourhood = plan.scenario.rule.neighbourhood;
  if (neighbourhood == Neighbourhood::faces) return &walk_strips<BlockWalk, CrossRule<false>>;
  if (neighbourhood == Neighbourhood::hexagonal) return &walk_strips<BlockWalk, CrossRule<true>>;
  if (plan.circuit.kind == Circuit::Kind::arrangements) return &walk_strips<BlockWalk, ArrangementRule>;
  if (plan.circuit.kind == Circuit::Kind::default_rule) return &SquareKernel<DefaultFlatRule>::run;
  if (plan.circuit.kind == Circuit::Kind::range) return range_kernel(plan.circuit);
  return narrowest<SquareKernel, TableRule, 9>(plan.circuit);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
