// A node's cells are right only up to as many from its faces as turns were played. So bits may be shifted in from any
// other row, and lanes may wrap: none of that reaches the middle.
#include "engine/hashlife/kernels/leaves.h"

#include <cstring>
#include <utility>

#include "model/neighbourhood.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/hashlife/kernels/leaves.cpp"
#include <hwy/foreach_target.h>

#include "circuits/arrangements-inl.h"
#include "circuits/rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

using hashlife::LeafKernel;
using hashlife::LeafWork;

HWY_INLINE Sides leaf_sides(Bits cells) { return {hn::Add(cells, cells), cells, hn::ShiftRight<1>(cells)}; }

HWY_INLINE Bits side_at(const Sides& sides, int column) {
  if (column == 0) return sides.centre;
  return column < 0 ? sides.west : sides.east;
}

/// A cell and its neighbours, two at a time, in any but the full neighbourhood. `cells(offset)` gives each.
template <Neighbourhood kNeighbourhood, bool kFlat, class Cells>
HWY_INLINE Total add_neighbours(const Cells& cells) {
  static constexpr Offsets kOffsets(kNeighbourhood, kFlat);
  constexpr int kCount = kOffsets.size();
  Total total{{cells(Offset{}), no_bits(), no_bits(), no_bits(), no_bits()}, no_bits()};
#pragma GCC unroll 6
  for (int i = 0; i < kCount; i += 2) {
    const Pair ones = full_add(cells(kOffsets[i]), cells(kOffsets[i + 1]), total.bit[0]);
    const Pair twos = half_add(total.bit[1], ones.twos);
    const Pair fours = half_add(total.bit[2], twos.twos);
    total = {{ones.ones, twos.ones, fours.ones, total.bit[3] | fours.twos, no_bits()}, total.bit[3] | fours.twos};
  }
  return total;
}

// The rules of squares. Each plays the middle two of four rows.

struct NextRows {
  Bits upper;
  Bits lower;
};

struct ConwayRows {
  explicit ConwayRows(const Circuit& /*circuit*/) {}

  HWY_INLINE NextRows next(const Sides* rows) const {
    const TwoRows both = add_rows(add_sides(rows[1]), add_sides(rows[2]));
    return {DefaultFlatRule::next(both, add_sides(rows[0]), rows[1].centre),
            DefaultFlatRule::next(both, add_sides(rows[3]), rows[2].centre)};
  }
};

template <class Table>
struct FullRows {
  explicit FullRows(const Circuit& circuit) : rule(circuit) {}

  HWY_INLINE NextRows next(const Sides* rows) const {
    const TwoRows both = add_rows(add_sides(rows[1]), add_sides(rows[2]));
    return {rule.next(add_rows(both, add_sides(rows[0])), rows[1].centre),
            rule.next(add_rows(both, add_sides(rows[3])), rows[2].centre)};
  }

  Table rule;
};

struct ArrangedRows {
  explicit ArrangedRows(const Circuit& circuit) : rule(circuit) {}

  HWY_INLINE NextRows next(const Sides* rows) const {
    return {rule.next(rows[0], rows[1], rows[2]), rule.next(rows[1], rows[2], rows[3])};
  }

  ArrangementRule rule;
};

template <Neighbourhood kNeighbourhood>
struct PartialRows {
  explicit PartialRows(const Circuit& circuit) : rule(circuit) {}

  HWY_INLINE NextRows next(const Sides* rows) const { return {next_row(rows + 1), next_row(rows + 2)}; }
  HWY_INLINE Bits next_row(const Sides* row) const {
    const auto cells = [&](Offset offset) HWY_ATTR { return side_at(row[offset.row], offset.column); };
    return rule.next(add_neighbours<kNeighbourhood, true>(cells), row->centre);
  }

  TableRule<3, 7> rule;
};

/// The 32 rows of 32 cells of a node, dealt to the vectors in turn: row r is lane r / kVectors of vector r % kVectors.
/// So only the first and the last vector have a neighbour in another lane.
class Square {
 public:
  static constexpr int kRowLanes = 2 * kLanes;
  static constexpr int kVectors = 32 / kRowLanes;

  HWY_INLINE explicit Square(const std::array<const hashlife::Leaf<2>*, 4>& leaves) {
    const hn::Full128<std::uint16_t> rows;
    const auto four_rows = [&](int west, int word) HWY_ATTR {
      const auto of = [&](int part) HWY_ATTR {
        return hn::BitCast(rows, hn::LoadU(hn::Full128<Word>(), leaves[part]->words.data() + word / 2 * 2));
      };
      return hn::BitCast(hn::Full128<std::uint32_t>(), word % 2 == 0
                                                           ? hn::InterleaveLower(rows, of(west), of(west + 1))
                                                           : hn::InterleaveUpper(rows, of(west), of(west + 1)));
    };
#if HWY_TARGET == HWY_AVX2
    for (int i = 0; i < 4; ++i)
      cells_[i] = hn::BitCast(WordTag(), hn::Combine(RowTag(), four_rows(2, i), four_rows(0, i)));
#else
    HWY_ALIGN std::uint32_t by_four[32];
    HWY_ALIGN std::uint32_t dealt[32];
    for (int i = 0; i < 8; ++i) hn::Store(four_rows(i % 2 * 2, i / 2), hn::Full128<std::uint32_t>(), by_four + 4 * i);
    for (int row = 0; row < 32; ++row) dealt[place_of(row)] = by_four[row % 4 * 8 + row / 4];
    for (int i = 0; i < kVectors; ++i) cells_[i] = hn::BitCast(WordTag(), hn::Load(RowTag(), dealt + i * kRowLanes));
#endif
  }

  /// Adds the turn's newborns to `born`.
  template <class Rows>
  HWY_INLINE void play(const Rows& rule, Bits (&born)[kVectors]) {
    Sides rows[kVectors + 2];
    rows[0] = leaf_sides(rotated(cells_[kVectors - 1], kRowLanes - 1));
    for (int i = 0; i < kVectors; ++i) rows[i + 1] = leaf_sides(cells_[i]);
    rows[kVectors + 1] = leaf_sides(rotated(cells_[0], 1));
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; i += 2) {
      const NextRows next = rule.next(rows + i);
      born[i] = born[i] | without(next.upper, cells_[i]);
      born[i + 1] = born[i + 1] | without(next.lower, cells_[i + 1]);
      cells_[i] = next.upper;
      cells_[i + 1] = next.lower;
    }
  }

  static HWY_INLINE std::uint32_t count_middle(const Bits (&bits)[kVectors]) {
    std::size_t count = 0;
    for (const Bits vector : bits) {
      HWY_ALIGN std::uint32_t rows[kRowLanes];
      hn::Store(hn::BitCast(RowTag(), vector), RowTag(), rows);
      for (int lane = kRowLanes / 4; lane < 3 * kRowLanes / 4; lane += 2) {
        Word two_rows = 0;
        std::memcpy(&two_rows, rows + lane, sizeof two_rows);
        count += hwy::PopCount(two_rows & 0x00FFFF0000FFFF00);
      }
    }
    return static_cast<std::uint32_t>(count);
  }

  HWY_INLINE void write_middle(hashlife::Leaf<2>& leaf) const {
    HWY_ALIGN std::uint32_t rows[32];
    for (int i = 0; i < kVectors; ++i) {
      hn::Store(hn::BitCast(RowTag(), hn::ShiftRight<8>(cells_[i])), RowTag(), rows + i * kRowLanes);
    }
#if HWY_TARGET == HWY_AVX2
    const hn::Full128<std::uint16_t> halves;
    const auto word = [&](int i) HWY_ATTR {
      return hn::BitCast(halves, hn::LoadU(hn::Full128<std::uint32_t>(), rows + place_of(8 + i)));
    };
    for (int i = 0; i < 4; i += 2) {
      hn::StoreU(hn::BitCast(hn::Full128<Word>(), hn::ConcatEven(halves, word(i + 1), word(i))), hn::Full128<Word>(),
                 leaf.words.data() + i);
    }
#else
    leaf = {};
    for (int row = 0; row < 16; ++row) leaf.add_to_row(0, row, rows[place_of(8 + row)] & 0xFFFF);
#endif
  }

 private:
  using RowTag = hn::Repartition<std::uint32_t, WordTag>;

  static constexpr int place_of(int row) { return row % kVectors * kRowLanes + row / kVectors; }

  /// Each lane takes the row that many lanes on.
  static HWY_INLINE Bits rotated(Bits cells, int lanes) {
    const auto from = hn::And(hn::Iota(RowTag(), lanes), hn::Set(RowTag(), kRowLanes - 1));
    return hn::BitCast(WordTag(),
                       hn::TableLookupLanes(hn::BitCast(RowTag(), cells), hn::IndicesFromVec(RowTag(), from)));
  }

  Bits cells_[kVectors];
};

template <class Rows>
void play_squares(const Circuit& circuit, const LeafWork<2>& work) {
  const Rows rule(circuit);
  for (int i = 0; i < work.count; ++i) {
    Square square(work.nodes[i]);
    std::uint32_t births = 0;
    // No cell is born in two turns in a row, so their newborns can be counted together.
    for (int left = work.turns; left > 0; left -= 2) {
      Bits born[Square::kVectors];
      for (Bits& bits : born) bits = no_bits();
      square.play(rule, born);
      if (left > 1) square.play(rule, born);
      births += Square::count_middle(born);
    }
    square.write_middle(work.middles[i]);
    work.births[i] = births;
  }
}

/// 16 planes of 16 rows of 16 cells, and a margin that loads may reach into.
class Cube {
 public:
  static constexpr int kPlaneWords = 4;
  static constexpr int kWords = 16 * kPlaneWords;

  HWY_INLINE Word* words() { return words_ + kWidestVector; }
  HWY_INLINE const Word* words() const { return words_ + kWidestVector; }

  /// The cells that many rows on from a word's.
  HWY_INLINE Bits rows_at(int word, int rows) const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(words() + word);
    return hn::BitCast(WordTag(), hn::LoadU(hn::Repartition<std::uint8_t, WordTag>(), bytes + 2 * rows));
  }

  HWY_INLINE void read(const std::array<const hashlife::Leaf<3>*, 8>& leaves) {
    const hn::Full128<Word> pair;
    const hn::Full128<std::uint8_t> bytes;
    for (int west = 0; west < 8; west += 2) {
      for (int plane = 0; plane < 8; plane += 2) {
        const auto left = hn::BitCast(bytes, hn::LoadU(pair, leaves[west]->words.data() + plane));
        const auto right = hn::BitCast(bytes, hn::LoadU(pair, leaves[west + 1]->words.data() + plane));
        Word* to = words() + (west / 4 * 8 + plane) * kPlaneWords + west % 4;
        hn::Store(hn::BitCast(pair, hn::InterleaveLower(bytes, left, right)), pair, to);
        hn::Store(hn::BitCast(pair, hn::InterleaveUpper(bytes, left, right)), pair, to + kPlaneWords);
      }
    }
  }

  HWY_INLINE void write_middle(hashlife::Leaf<3>& leaf) const {
    const hn::Full128<Word> pair;
    const hn::Full128<std::uint8_t> bytes;
    const auto rows = [&](int plane) HWY_ATTR {
      return hn::BitCast(bytes, hn::ShiftRight<4>(hn::LoadU(pair, words() + (4 + plane) * kPlaneWords + 1)));
    };
    for (int plane = 0; plane < 8; plane += 2) {
      hn::StoreU(hn::BitCast(pair, hn::ConcatEven(bytes, rows(plane + 1), rows(plane))), pair,
                 leaf.words.data() + plane);
    }
  }

  HWY_INLINE std::uint32_t births_in_middle(const Cube& before) const {
    std::size_t count = 0;
    for (int i = 4 * kPlaneWords + 1; i < 12 * kPlaneWords; i += kPlaneWords) {
      const auto born = [&](int word) { return words()[word] & ~before.words()[word] & 0x0FF00FF00FF00FF0; };
      count += hwy::PopCount(born(i) >> 4 | born(i + 1) << 4);
    }
    return static_cast<std::uint32_t>(count);
  }

 private:
  alignas(64) Word words_[kWords + 2 * kWidestVector] = {};
};

/// Plays the words of a cube from `first` up to `end`.
template <Neighbourhood kNeighbourhood, class Table>
HWY_INLINE void play_planes(const Table& rule, const Cube& now, Cube& next, int first, int end) {
  if constexpr (kNeighbourhood == Neighbourhood::full) {
    alignas(64) Word squares[4][Cube::kWords];
    for (int i = first - Cube::kPlaneWords; i < end + Cube::kPlaneWords; i += kLanes) {
      const Pair column = full_add(now.rows_at(i, -1), now.rows_at(i, 1), now.rows_at(i, 0));
      const Sides ones = leaf_sides(column.ones);
      const Sides twos = leaf_sides(column.twos);
      const Total square = add_rows(Pair{ones.west, twos.west}, column, Pair{ones.east, twos.east});
      for (int bit = 0; bit < 4; ++bit) store(square.bit[bit], squares[bit] + i);
    }
    const auto square = [&](int i) HWY_ATTR {
      return Total{{load(squares[0] + i), load(squares[1] + i), load(squares[2] + i), load(squares[3] + i), no_bits()},
                   no_bits()};
    };
    for (int i = first; i < end; i += kLanes) {
      const Total total = add_squares(square(i - Cube::kPlaneWords), square(i), square(i + Cube::kPlaneWords));
      store(rule.next(total, now.rows_at(i, 0)), next.words() + i);
    }
  } else {
    for (int i = first; i < end; i += kLanes) {
      const auto cells = [&](Offset offset) HWY_ATTR {
        return side_at(leaf_sides(now.rows_at(i, 16 * offset.plane + offset.row)), offset.column);
      };
      store(rule.next(add_neighbours<kNeighbourhood, false>(cells), now.rows_at(i, 0)), next.words() + i);
    }
  }
}

template <Neighbourhood kNeighbourhood, class Table>
void play_cubes(const Circuit& circuit, const LeafWork<3>& work) {
  const Table rule(circuit);
  Cube cubes[2];
  for (int i = 0; i < work.count; ++i) {
    Cube* now = &cubes[0];
    Cube* next = &cubes[1];
    now->read(work.nodes[i]);
    std::uint32_t births = 0;
    for (int margin = work.turns - 1; margin >= 0; --margin) {
      play_planes<kNeighbourhood>(rule, *now, *next, (4 - margin) * Cube::kPlaneWords,
                                  (12 + margin) * Cube::kPlaneWords);
      births += next->births_in_middle(*now);
      std::swap(now, next);
    }
    now->write_middle(work.middles[i]);
    work.births[i] = births;
  }
}

LeafKernel<2> choose_square_kernel(const Rule& rule, const Circuit& circuit) {
  if (rule.neighbourhood == Neighbourhood::faces) return play_squares<PartialRows<Neighbourhood::faces>>;
  if (rule.neighbourhood == Neighbourhood::hexagonal) return play_squares<PartialRows<Neighbourhood::hexagonal>>;
  if (circuit.kind == Circuit::Kind::arrangements) return play_squares<ArrangedRows>;
  if (circuit.kind == Circuit::Kind::default_rule) return play_squares<ConwayRows>;
  return play_squares<FullRows<TableRule<4, 9>>>;
}

LeafKernel<3> choose_cube_kernel(const Rule& rule, const Circuit& circuit) {
  switch (rule.neighbourhood) {
    case Neighbourhood::faces: return play_cubes<Neighbourhood::faces, TableRule<3, 7>>;
    case Neighbourhood::edges: return play_cubes<Neighbourhood::edges, TableRule<4, 13>>;
    case Neighbourhood::corners: return play_cubes<Neighbourhood::corners, TableRule<4, 9>>;
    case Neighbourhood::hexagonal: return play_cubes<Neighbourhood::hexagonal, TableRule<4, 13>>;
    case Neighbourhood::full: break;
  }
  if (circuit.bits == 3) return play_cubes<Neighbourhood::full, TableRule<3, 27>>;
  if (circuit.bits == 4) return play_cubes<Neighbourhood::full, TableRule<4, 27>>;
  return play_cubes<Neighbourhood::full, TableRule<5, 27>>;
}

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida::hashlife {

LeafKernel<2> square_kernel(const Rule& rule, const Circuit& circuit) {
  return VIDA_DISPATCH(choose_square_kernel)(rule, circuit);
}

LeafKernel<3> cube_kernel(const Rule& rule, const Circuit& circuit) {
  return VIDA_DISPATCH(choose_cube_kernel)(rule, circuit);
}

}  // namespace vida::hashlife
#endif
