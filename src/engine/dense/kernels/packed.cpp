// The turn on a board whose rows are packed in 32 bits each.
#include "engine/dense/bands/packed.h"

#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/packed.cpp"
#include <hwy/foreach_target.h>

#include "circuits/tally-inl.h"
#include "engine/dense/kernels/choice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

using RowTag = hn::Repartition<std::uint32_t, WordTag>;
constexpr std::int64_t kRowLanes = 2 * kLanes;

HWY_INLINE Bits load_rows(const std::uint32_t* from) { return hn::BitCast(WordTag(), hn::LoadU(RowTag(), from)); }
HWY_INLINE void store_rows(Bits rows, std::uint32_t* to) { hn::StoreU(hn::BitCast(RowTag(), rows), RowTag(), to); }

/// The low bits of a plane's sums across three columns. The high ones are PackedCells::sums_pitch further on.
HWY_INLINE std::uint32_t* packed_sums(const PackedCells& cells, std::int64_t plane) {
  return cells.sums + 2 * plane * cells.sums_pitch() + PackedCells::kVectorRows;
}

HWY_NOINLINE void sum_packed_rows(const PackedCells cells) {
  const std::int64_t rows = cells.shape.rows;
  const Across beyond = across(cells.edges, -1, cells.shape.columns);
  const auto last = static_cast<int>(beyond.place);
  const Bits if_open = all_if(!beyond.wall);
  for (std::int64_t plane = 0; plane < cells.shape.planes; ++plane) {
    std::uint32_t* ones = packed_sums(cells, plane);
    for (std::int64_t row = 0; row < rows; row += kRowLanes) {
      const Bits alive = load_rows(cells.alive + plane * cells.pitch + row);
      const auto centre = hn::BitCast(RowTag(), alive);
      const auto around = hn::BitCast(RowTag(), alive & if_open);
      const Pair sum =
          full_add(hn::BitCast(WordTag(), hn::Add(centre, centre) | hn::ShiftRightSame(around, last)),
                   hn::BitCast(WordTag(), hn::ShiftRight<1>(centre) | hn::ShiftLeftSame(around, last)), alive);
      store_rows(sum.ones, ones + row);
      store_rows(sum.twos, ones + cells.sums_pitch() + row);
    }
  }
  // Behind a wall, the rows before and after a plane are 0 already.
  for (std::int64_t array = 0; array < 2 * cells.shape.planes && !beyond.wall; ++array) {
    std::uint32_t* sums = packed_sums(cells, 0) + array * cells.sums_pitch();
    for (const std::int64_t row : {std::int64_t{-1}, rows}) sums[row] = sums[across(Edges::wrap, row, rows).place];
  }
}

HWY_NOINLINE HWY_FLATTEN Changes count_packed(const PackedCells& cells) {
  const auto [born, died] =
      count_again<Also::deaths>(reinterpret_cast<const Word*>(cells.alive), reinterpret_cast<const Word*>(cells.next),
                                cells.shape.planes * cells.pitch / 2);
  return {born, died};
}

/// Takes each vector of rows through the planes.
template <class Rule>
struct PackedTurn {
  static Changes run(const Plan& plan, const PackedCells& shared) {
    const PackedCells cells = shared;
    sum_packed_rows(cells);
    const Rule rule(plan.circuit);
    const std::int64_t planes = cells.shape.planes;
    for (std::int64_t row = 0; row < cells.shape.rows; row += kRowLanes) {
      const auto square = [&](std::int64_t plane) HWY_ATTR {
        const Across found = across(cells.edges, plane, planes);
        const std::uint32_t* ones = packed_sums(cells, found.wall ? planes : found.place) + row;
        const auto at = [&](int step) HWY_ATTR {
          return Pair{load_rows(ones + step), load_rows(ones + cells.sums_pitch() + step)};
        };
        return add_rows(at(-1), at(0), at(1));
      };
      Total before = square(-1);
      Total here = square(0);
      for (std::int64_t plane = 0, i = row; plane < planes; ++plane, i += cells.pitch) {
        const Total after = square(plane + 1);
        const Bits next = rule.next(add_squares(before, here, after), load_rows(cells.alive + i));
        store_rows(next & load_rows(cells.columns + row), cells.next + i);
        before = here;
        here = after;
      }
    }
    return count_packed(cells);
  }
};

PackedKernel packed_turn(const Plan& plan) { return counting_kernel<PackedTurn, DefaultSolidRule, 27>(plan.circuit); }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::PackedKernel vida::packed_kernel(const Plan& plan) { return VIDA_DISPATCH(packed_turn)(plan); }
#endif
