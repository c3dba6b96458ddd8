// Tracing genes back from newborns to their parents: see lineages/lineages.h.
//
// Each stage is a short loop over all the newborns, as the processor overlaps those far better than one long one.
#include <bit>

#include "engine/dense/lineages/tracer.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/lineages.cpp"
#include <hwy/foreach_target.h>

#include "circuits/tally-inl.h"
#include "engine/dense/kernels/newborns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Counts all of the rows, and then takes out what lies beside the plot's columns.
template <Also kAlso>
Changes count_between(const BandWords& words, std::int64_t end_column) {
  const Counted all = count_again<kAlso>(words.alive, words.next, words.count);
  Counted beside{0, 0};
  const auto leave_out = [&](std::int64_t first, std::int64_t end, std::int64_t step, Word bits) HWY_ATTR {
    for (std::int64_t i = first; i < end; i += step) {
      beside.born += hwy::PopCount(words.next[i] & ~words.alive[i] & bits);
      if constexpr (kAlso == Also::population) beside.also += hwy::PopCount(words.next[i] & bits);
    }
  };
  for (std::int64_t word = 0; word < kPlotMargin / 64; ++word) leave_out(word, words.count, words.row, ~Word{0});
  for (std::int64_t word = end_column / 64; word < words.row; ++word) {
    leave_out(word, words.count, words.row, bit_range(end_column - 64 * word, 64));
  }
  leave_out(words.count, round_up(words.count, kLanes), 1, ~Word{0});
  const std::uint64_t born = all.born - beside.born;
  return {born, born - (all.also - beside.also)};
}

Changes count_plot(const Turn& turn, const Band& band, std::int64_t columns, bool with_population) {
  const auto count = with_population ? count_between<Also::population> : count_between<Also::nothing>;
  return count({turn, band}, kPlotMargin + columns);
}

/// Takes the newborns out of `ancestors`, and queues the chunks that have any.
HWY_NOINLINE std::int64_t queue_chunks(const Births& births, Word* ancestors, TraceLists& lists) {
  // Lineages seldom stray far into the margin.
  std::int64_t first = births.first_word;
  std::int64_t end = births.end_word;
  while (first < end && !any(load(ancestors + first))) first += kLanes;
  while (first < end && !any(load(ancestors + end - kLanes))) end -= kLanes;

  const Word* alive = births.turn.grid.alive;
  const Word* coming = births.coming;
  std::uint32_t* chunks = lists.chunks.data();
  std::uint32_t* chunk_places = lists.chunk_places.data();
  std::int64_t size = 0;
  DrawLanes number = lanes(2 * first);
  for (std::int64_t i = first; i < end; i += kLanes, number = hn::Add(number, lanes(kEntries))) {
    __builtin_prefetch(coming + i, 0, 2);
    const Bits survivors = load(ancestors + i) & load(alive + i);
    const DrawLanes newborns = hn::BitCast(DrawTag(), load(ancestors + i) ^ survivors);
    const Packer packer(hn::Ne(newborns, lanes(0)));
    const DrawLanes packed = packer.packed(newborns);
    const DrawLanes places = hn::ShiftLeft<5>(hn::Add(number, packer.lane_numbers()));
    store(survivors, ancestors + i);
    store_entries(packed, chunks + size);
    store_entries(places, chunk_places + size);
    size += packer.count();
  }
  return size;
}

/// Each round takes the first newborn of every chunk, as in newborns-inl.h. Returns how many there were.
HWY_NOINLINE std::int64_t list_newborns(std::int64_t size, TraceLists& lists) {
  std::uint32_t* chunks = lists.chunks.data();
  std::uint32_t* chunk_places = lists.chunk_places.data();
  std::uint32_t* places = lists.places.data();
  std::int64_t listed = 0;
  while (size != 0) {
    store_entries(lanes(0), chunks + size);
    std::int64_t kept = 0;
    for (std::int64_t i = 0; i < size; i += kEntries) {
      const DrawLanes chunk = load_entries(chunks + i);
      const DrawLanes chunk_place = load_entries(chunk_places + i);
      const DrawLanes rest = without_lowest_bit(chunk);
      const Packer packer(hn::Ne(rest, lanes(0)));
      const DrawLanes packed = packer.packed(rest);
      const DrawLanes packed_places = packer.packed(chunk_place);
      store_entries(hn::Add(chunk_place, place_of(chunk ^ rest) & lanes(31)), places + listed + i);
      store_entries(packed, chunks + kept);
      store_entries(packed_places, chunk_places + kept);
      kept += packer.count();
    }
    listed += std::exchange(size, kept);
  }
  return listed;
}

/// Two vectors of 64-bit values as their low and their high halves.
struct Halves {
  explicit HWY_INLINE Halves(const Word* values)
      : low(hn::ConcatEven(DrawTag(), entries(values + kLanes), entries(values))),
        high(hn::ConcatOdd(DrawTag(), entries(values + kLanes), entries(values))) {}

  static HWY_INLINE DrawLanes entries(const Word* values) { return hn::BitCast(DrawTag(), load(values)); }

  DrawLanes low;
  DrawLanes high;
};

/// Fills TraceLists::rows, `keys` and `around`: the stage that takes one newborn at a time.
HWY_NOINLINE void look_up(const Births& births, std::int64_t count, TraceLists& lists) {
  const Grid& grid = births.turn.grid;
  const std::uint32_t* places = lists.places.data();
  std::uint32_t* rows = lists.rows.data();
  std::uint32_t* bytes = lists.picked.data();  // Free until the parents are picked.
  const hn::RebindToFloat<DrawTag> floats;
  const hn::RebindToSigned<DrawTag> integers;
  const auto per_column = hn::Set(floats, 0.5F / static_cast<float>(grid.layout.shape.columns));
  for (std::int64_t i = 0; i < count; i += kEntries) {
    const DrawLanes place = load_entries(places + i);
    const DrawLanes middle = hn::ShiftLeft<1>(place) | lanes(1);  // So that rounding cannot change the row.
    const auto row = hn::Mul(hn::ConvertTo(floats, hn::BitCast(integers, middle)), per_column);
    store_entries(hn::BitCast(DrawTag(), hn::ConvertTo(integers, row)), rows + i);
    store_entries(hn::ShiftRight<3>(hn::Sub(place, lanes(1))), bytes + i);
  }

  const auto* above = reinterpret_cast<const std::uint8_t*>(grid.alive - grid.layout.words);
  const auto* beside = reinterpret_cast<const std::uint8_t*>(grid.alive);
  const auto* below = reinterpret_cast<const std::uint8_t*>(grid.alive + grid.layout.words);
  const RowDraws* draws = births.draws;
  Word* around = lists.around.data();
  Word* keys = lists.keys.data();
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < count; ++i) {
    const auto cells = [byte = bytes[i]](const std::uint8_t* row) HWY_ATTR {
      std::uint16_t two_bytes = 0;
      std::memcpy(&two_bytes, row + byte, sizeof two_bytes);
      return Word{two_bytes};
    };
    around[i] = cells(above) | cells(beside) << 16 | cells(below) << 32;
  }
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < count; ++i) keys[i] = draws[rows[i]].key;
}

/// Puts each newborn's draw in place of its row.
HWY_NOINLINE void draw(const Births& births, std::int64_t count, TraceLists& lists) {
  const std::uint32_t* places = lists.places.data();
  const Word* keys = lists.keys.data();
  std::uint32_t* rows = lists.rows.data();
  const DrawLanes side = lanes(births.columns_of_board);
  const DrawLanes columns = lanes(births.turn.grid.layout.shape.columns);
  const DrawLanes first_column = lanes(births.turn.grid.origin.column);
  for (std::int64_t i = 0; i < count; i += kEntries) {
    const DrawLanes first_of_row = hn::Mul(load_entries(rows + i), columns);
    DrawLanes column = hn::Sub(hn::Add(load_entries(places + i), first_column), first_of_row);
    // As unsigned numbers, the least of the three is the one on the board.
    column = hn::Min(column, hn::Min(hn::Add(column, side), hn::Sub(column, side)));
    const Halves key(keys + i);
    store_entries(draws_at(column, key.low, shifted_high_keys(key.high)), rows + i);
  }
}

/// Fills TraceLists::picked.
HWY_NOINLINE void pick(const Plan& plan, int gene, std::int64_t count, TraceLists& lists) {
  const DrawLanes neighbours = lanes(all_neighbours<1>(plan.offsets));
  const int most_parents = static_cast<int>(std::bit_width(plan.birth_counts)) - 1;
  const bool one_count = std::has_single_bit(plan.birth_counts);
  const bool clones = plan.scenario.inheritance == Inheritance::clone;
  const std::uint32_t* places = lists.places.data();
  const std::uint32_t* draws = lists.rows.data();
  const Word* around = lists.around.data();
  std::uint32_t* picked = lists.picked.data();
  for (std::int64_t i = 0; i < count; i += kEntries) {
    const DrawLanes shift = hn::Sub(load_entries(places + i), lanes(1)) & lanes(7);
    const Halves rows(around + i);
    const DrawLanes two_rows = hn::Shr(rows.low, shift) & lanes(0x70007);
    DrawLanes bits[] = {(two_rows | hn::ShiftRight<13>(two_rows) | hn::ShiftLeft<6>(hn::Shr(rows.high, shift))) &
                        neighbours};
    const DrawLanes parents = one_count ? lanes(most_parents) : count_parents(bits[0]);
    const DrawLanes drawn = load_entries(draws + i);
    const DrawLanes numbers[] = {clones ? share_of(parents, drawn) : crossover_parent(parents, drawn, gene)};
    keep_numbered_bits(bits, numbers, most_parents);
    store_entries(bits[0], picked + i);
  }
}

/// Writes the copies, and sets each parent in `ancestors`.
HWY_NOINLINE void go_to_parents(std::int64_t columns, std::int64_t count, TraceLists& lists, Copy* copies,
                                Word* ancestors) {
  const std::uint32_t* picked = lists.picked.data();
  std::uint32_t* places = lists.places.data();
  for (std::int64_t i = 0; i < count; i += kEntries) {
    const DrawLanes neighbour = place_of(load_entries(picked + i));
    const Shorts row = hn::MulHigh(narrow(neighbour), shorts(0x10000 / 3 + 1));
    const DrawLanes distance =
        hn::Add(widen(hn::Mul(row, shorts(static_cast<int>(columns) - 3))), hn::Sub(neighbour, lanes(columns + 1)));
    const DrawLanes place = load_entries(places + i);
    store_entries(hn::Add(place, distance), places + i);
    store_entries(hn::Add(hn::ShiftLeft<Copy::kDistanceBits>(place), hn::Add(distance, lanes(Copy::kNoDistance))),
                  &copies[i].packed);
  }
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < count; ++i) ancestors[places[i] >> 6] |= bit_of(places[i]);
}

void trace(const Births& births, int gene, Word* ancestors, TraceLists& lists, std::vector<Copy>& copies) {
  const std::int64_t count = list_newborns(queue_chunks(births, ancestors, lists), lists);
  if (count == 0) return;
  look_up(births, count, lists);
  draw(births, count, lists);
  pick(births.turn.plan, gene, count, lists);
  const std::int64_t earlier = std::ssize(copies);
  copies.resize(earlier + count + kEntries);
  go_to_parents(births.turn.grid.layout.shape.columns, count, lists, &copies[earlier], ancestors);
  copies.resize(earlier + count);
}

LineageKernels lineage_table() { return {count_plot, trace}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::LineageKernels vida::lineage_kernels() { return VIDA_DISPATCH(lineage_table)(); }
#endif
