#include "engine/open/kernels/brick_kernels.h"

#include <algorithm>
#include <utility>

#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/open/kernels/brick_kernels.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/choice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// A brick, or half of one. It is the lower half of an AVX-512 vector.
using RowTag = hn::CappedTag<std::uint16_t, kBrickSide>;
using Rows = hn::Vec<RowTag>;
constexpr int kRowsInVector = hn::MaxLanes(RowTag());
using WideRowTag = hn::Repartition<std::uint16_t, WordTag>;

#if VIDA_AVX512
HWY_INLINE Bits bits_of(Rows rows) { return hn::BitCast(WordTag(), hn::ZeroExtendVector(WideRowTag(), rows)); }
HWY_INLINE Rows rows_of(Bits bits) { return hn::LowerHalf(hn::BitCast(WideRowTag(), bits)); }
#else
HWY_INLINE Bits bits_of(Rows rows) { return hn::BitCast(WordTag(), rows); }
HWY_INLINE Rows rows_of(Bits bits) { return hn::BitCast(RowTag(), bits); }
#endif

/// For each next cell, three cells that are above one another.
struct Column {
  Bits above;
  Bits here;
  Bits below;
};

/// For the next cells from row `first` on.
template <int kPhase>
HWY_INLINE Column column_of(const Brick& brick, int first) {
  constexpr int kHalf = kBrickSide / 2;
  const std::uint16_t* own = brick.rows[kPhase].data();
  const std::uint16_t* under = brick.under[kPhase]->rows[kPhase].data();
  const RowTag tag;
  const Rows rows = hn::Load(tag, own + first);
  // Rows move only within 128 bits, so `other` is half a brick further on.
#if HWY_MAX_BYTES > 16
  const hn::Half<RowTag> half;
  const Rows other = kPhase == 0 ? hn::Combine(tag, hn::Load(half, under), hn::Load(half, own + kHalf))
                                 : hn::Combine(tag, hn::Load(half, own), hn::Load(half, under + kHalf));
#else
  const Rows other = hn::Load(tag, (first == kPhase * kHalf ? own : under) + kHalf - first);
#endif
  if constexpr (kPhase == 0) {
    return {bits_of(rows), bits_of(hn::CombineShiftRightBytes<2>(tag, other, rows)),
            bits_of(hn::CombineShiftRightBytes<4>(tag, other, rows))};
  } else {
    return {bits_of(hn::CombineShiftRightBytes<12>(tag, rows, other)),
            bits_of(hn::CombineShiftRightBytes<14>(tag, rows, other)), bits_of(rows)};
  }
}

template <int kPhase>
HWY_INLINE Sides sides_of(Bits own, Bits beside) {
  const auto near = hn::BitCast(WideRowTag(), own);
  const auto far = hn::BitCast(WideRowTag(), beside);
  if constexpr (kPhase == 0) {
    return {own, hn::BitCast(WordTag(), hn::ShiftRight<1>(near) | hn::ShiftLeft<15>(far)),
            hn::BitCast(WordTag(), hn::ShiftRight<2>(near) | hn::ShiftLeft<14>(far))};
  } else {
    return {hn::BitCast(WordTag(), hn::ShiftLeft<2>(near) | hn::ShiftRight<14>(far)),
            hn::BitCast(WordTag(), hn::Add(near, near) | hn::ShiftRight<15>(far)), own};
  }
}

// Each of these gives a rule what it reads.

struct FullSums {
  explicit FullSums(const Plan& /*plan*/) {}

  template <int kPhase>
  static HWY_INLINE Total total(Column own, Column beside) {
    const Pair near = full_add(own.above, own.here, own.below);
    const Pair far = full_add(beside.above, beside.here, beside.below);
    const Sides ones = sides_of<kPhase>(near.ones, far.ones);
    const Sides twos = sides_of<kPhase>(near.twos, far.twos);
    return add_rows({ones.west, twos.west}, {ones.centre, twos.centre}, {ones.east, twos.east});
  }
};

struct Arrangements {
  explicit Arrangements(const Plan& /*plan*/) {}

  template <int kPhase>
  static HWY_INLINE Around total(Column own, Column beside) {
    return {sides_of<kPhase>(own.above, beside.above), sides_of<kPhase>(own.here, beside.here),
            sides_of<kPhase>(own.below, beside.below)};
  }
};

/// Von Neumann's neighbourhood, or the hexagonal one, which has two corners more.
struct CrossSums {
  HWY_INLINE explicit CrossSums(const Plan& plan) : corners(all_if(plan.offsets.size() > 4)) {}

  template <int kPhase>
  HWY_INLINE Total total(Column own, Column beside) const {
    const auto [above, here, below] = Arrangements::total<kPhase>(own, beside);
    return add_rows(half_add(above.centre, above.west & corners), add_sides(here),
                    half_add(below.centre, below.east & corners));
  }

  Bits corners;
};

HWY_INLINE std::uint32_t count_cells(const BrickRows& rows) {
  const auto four = [&](int first) HWY_ATTR { return hwy::PopCount(rows_from<Word>(rows, first)); };
  return static_cast<std::uint32_t>(four(0) + four(4) + four(8) + four(12));
}

/// What the rule did to a brick.
struct alignas(64) Change {
  BrickRows born;
  BrickRows differs;  ///< From two turns ago.
};

template <int kPhase, class Sums, class Rule>
HWY_INLINE void apply_rule(Brick& brick, const Sums& sums, const Rule& rule, Change& change) {
  const RowTag tag;
  BrickRows& next_rows = brick.rows[1 - kPhase];
#pragma GCC unroll 1
  for (int first = 0; first < kBrickSide; first += kRowsInVector) {
    const Column near = column_of<kPhase>(brick, first);
    const Column far = column_of<kPhase>(*brick.beside[kPhase], first);
    const Bits alive = sides_of<kPhase>(near.here, far.here).centre;
    const Rows next = rows_of(rule.next(sums.template total<kPhase>(near, far), alive));
    hn::Store(hn::AndNot(rows_of(alive), next), tag, &change.born[first]);
    hn::Store(next ^ hn::Load(tag, &next_rows[first]), tag, &change.differs[first]);
    hn::Store(next, tag, &next_rows[first]);
  }
}

/// Counts a run's cells and fills its lists. Whom a change wakes is hard to predict, so there is no branch on that.
template <int kPhase>
struct Waker {
  HWY_INLINE void add(Brick* brick, const Change& change) {
    const std::uint32_t counts = count_cells(change.born) | count_cells(brick->rows[1 - kPhase]) << 16;
    grown += counts - std::exchange(brick->counts[kPhase], counts);

    constexpr Word kAtSide = 0x0001000100010001 * Word{kPhase == 0 ? 0xC000 : 3};
    const Word columns = overlay_of(change.differs);
    const auto at_end = rows_from<std::uint32_t>(change.differs, kPhase == 0 ? kBrickSide - 2 : 0);
    Brick* beside = brick->beside[kPhase];
    reached[reached_count] = beside;
    reached_count += (columns & kAtSide) != 0;
    reached[reached_count] = brick->under[kPhase];
    reached_count += at_end != 0;
    reached[reached_count] = beside->under[kPhase];
    reached_count += (at_end & kAtSide) != 0;

    const bool was_awake = brick->awake[1 - kPhase];
    const bool is_awake = was_awake | (columns != 0);
    brick->awake[kPhase] = false;
    brick->awake[1 - kPhase] = is_awake;
    awake[awake_count] = brick;
    awake_count += is_awake > was_awake;
  }

  HWY_INLINE BrickRun run() const {
    const auto born = static_cast<std::int16_t>(grown);
    return {born, static_cast<std::int16_t>((grown - born) >> 16), awake_count, reached_count};
  }

  Brick** awake;
  Brick** reached;
  std::size_t awake_count = 0;
  std::size_t reached_count = 0;
  std::uint32_t grown = 0;
};

template <int kPhase, class Sums>
struct BrickTurn {
  template <class Rule>
  struct Of {
    static HWY_FLATTEN BrickRun run(const Plan& plan, std::span<Brick* const> bricks, Brick** awake, Brick** reached) {
      const Rule rule(plan.circuit);
      const Sums sums(plan);
      Change changes[kBricksPerRun];
      Waker<kPhase> waker{awake, reached};
      // The waker's scalar work runs beside the rule's vector work, some bricks behind so that it never waits for it.
      constexpr std::size_t kLag = 3;
      const std::size_t lag = std::min(kLag, bricks.size());
#pragma GCC unroll 1
      for (std::size_t i = 0; i < lag; ++i) apply_rule<kPhase>(*bricks[i], sums, rule, changes[i]);
      Change* behind = changes;
      Brick* const* waking = bricks.data();
      for (Brick* const* end = bricks.data() + bricks.size() - lag; waking != end; ++waking, ++behind) {
        apply_rule<kPhase>(*waking[kLag], sums, rule, behind[kLag]);
        waker.add(*waking, *behind);
      }
#pragma GCC unroll 1
      for (std::size_t i = 0; i < lag; ++i) waker.add(waking[i], behind[i]);
      return waker.run();
    }
  };
};

template <int kPhase>
BrickKernel brick_kernel(const Plan& plan) {
  if (plan.circuit.kind == Circuit::Kind::arrangements) {
    return &BrickTurn<kPhase, Arrangements>::template Of<ArrangementRule>::run;
  }
  if (plan.scenario.rule.neighbourhood != Neighbourhood::full) {
    return narrowest<BrickTurn<kPhase, CrossSums>::template Of, TableRule, 7>(plan.circuit);
  }
  return counting_kernel<BrickTurn<kPhase, FullSums>::template Of, DefaultFlatRule, 9>(plan.circuit);
}

std::array<BrickKernel, 2> brick_table(const Plan& plan) { return {brick_kernel<0>(plan), brick_kernel<1>(plan)}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::array<vida::BrickKernel, 2> vida::brick_kernels(const Plan& plan) { return VIDA_DISPATCH(brick_table)(plan); }
#endif
