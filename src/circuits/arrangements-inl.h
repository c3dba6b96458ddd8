// A rule that tells arrangements of neighbours apart, as lookups in tables of 16 bytes.
//
// Each byte holds eight cells, which are looked up one after another. A nibble with four cells of a row side by side
// serves the two in its middle:
//
//   cell           7 6 5 4  3 2 1 0
//   `low` holds    6 5 4 3  2 1 0 w      for cells 5, 4 and 1, 0     w is the cell before the byte
//   `high` holds   e 7 6 5  4 3 2 1      for cells 7, 6 and 3, 2     e the one after it
//
// The row above and the cell itself pick a byte from each of four tables, the cells to its sides pick one of those,
// and the row below picks a bit of it.
#if defined(VIDA_CIRCUITS_ARRANGEMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_CIRCUITS_ARRANGEMENTS_INL_H
#undef VIDA_CIRCUITS_ARRANGEMENTS_INL_H
#else
#define VIDA_CIRCUITS_ARRANGEMENTS_INL_H
#endif

#include "circuits/rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// The 3x3 block of each cell of a vector. Every byte must be eight cells side by side in one row.
struct Around {
  Sides above;
  Sides here;
  Sides below;
};

class ArrangementRule : public PlainRule {
 public:
  using PlainRule::PlainRule;

#if HWY_TARGET == HWY_AVX3_DL
  /// Here a byte can be looked up by six bits.
  HWY_INLINE Bits next(Sides above, Sides here, Sides below) const {
    const __m512i by_two_rows = _mm512_load_si512(circuit_.by_two_rows.data());
    const __m512i bit_of_below = hn::Set(WordTag(), 0x8040201008040201).raw;
    __m512i lives = no_bits().raw;
#pragma GCC unroll 8
    for (int cell = 0; cell < 8; ++cell) {
      const auto three = [&](const Sides& row, int to_bit) HWY_ATTR {
        const int left = to_bit - (cell < 2 ? cell : cell - 2);
        const Bits bits = cell < 2 ? low_nibbles(row) : row.east;
        return left == 0 ? bits : (left > 0 ? hn::ShiftLeftSame(bits, left) : hn::ShiftRightSame(bits, -left));
      };
      const Bits index =
          ternary<(kA & kC) | (kB & ~kC)>(three(above, 0), three(here, 3), hn::Set(WordTag(), 0x0707070707070707));
      const __mmask64 live = _mm512_test_epi8_mask(_mm512_permutexvar_epi8(index.raw, by_two_rows),
                                                   _mm512_permutexvar_epi8(three(below, 0).raw, bit_of_below));
      lives = _mm512_mask_add_epi8(lives, live, lives, _mm512_set1_epi8(static_cast<char>(1 << cell)));
    }
    return Bits{lives};
  }
#else
  HWY_INLINE Bits next(Sides above, Sides here, Sides below) const {
    const Nibbles low{low_nibbles(above), low_nibbles(here), low_nibbles(below)};
    const Nibbles high{above.east, here.east, below.east};
    // Each step shifts in a bit, and adds -1 for a cell that is dead next.
    Octets dead = hn::Zero(OctetTag());
    look_up_pair<7>(high, here, dead);
    look_up_pair<5>(low, here, dead);
    look_up_pair<3>(high, here, dead);
    look_up_pair<1>(low, here, dead);
    return hn::BitCast(WordTag(), hn::Sub(dead, hn::Set(OctetTag(), 1)));
  }
#endif
  HWY_INLINE Bits next(const Around& block, Bits /*alive*/) const { return next(block.above, block.here, block.below); }

 private:
  using OctetTag = hn::Repartition<std::int8_t, WordTag>;
  using Octets = hn::Vec<OctetTag>;

  struct Nibbles {
    Bits above;
    Bits here;
    Bits below;
  };

  static HWY_INLINE Bits each_nibble(Word nibble) { return hn::Set(WordTag(), nibble * 0x1111111111111111); }
  static HWY_INLINE Bits merge(Word nibble, Bits inside, Bits outside) {
    return (inside & each_nibble(nibble)) | without(outside, each_nibble(nibble));
  }
  static HWY_INLINE Bits low_nibbles(Sides row) { return merge(3, row.west, hn::ShiftLeft<2>(row.east)); }
  template <int kCell>
  static HWY_INLINE Octets nibble_of(Bits nibbles) {
    const Bits moved = kCell >= 4 ? hn::ShiftRight<4>(nibbles) : nibbles;
    return hn::BitCast(OctetTag(), moved & hn::Set(WordTag(), 0x0F0F0F0F0F0F0F0F));
  }
  static HWY_INLINE Octets look_up(const ArrangementTables::Table& table, Octets index) {
    return hn::TableLookupBytes(hn::LoadDup128(OctetTag(), table.data()), index);
  }

  /// The odd cell and the one below it. The bit of the upper nibble that a cell does not need makes room for itself.
  template <int kCell>
  HWY_INLINE void look_up_pair(const Nibbles& rows, Sides here, Octets& dead) const {
    const Octets below = nibble_of<kCell>(rows.below);
    look_up_cell<kCell>(merge(1, hn::ShiftRight<2>(rows.here), rows.above), below, here, dead);
    look_up_cell<kCell - 1>(merge(8, hn::ShiftLeft<2>(rows.here), rows.above), below, here, dead);
  }

  template <int kCell>
  HWY_INLINE void look_up_cell(Bits above_and_own, Octets below, Sides here, Octets& dead) const {
    const ArrangementTables& tables = circuit_.arrangements[kCell % 2];
    const Octets index = nibble_of<kCell>(above_and_own);
    const Octets west = hn::BitCast(OctetTag(), hn::ShiftLeft<7 - kCell>(here.west));
    const Octets east = hn::BitCast(OctetTag(), hn::ShiftLeft<7 - kCell>(here.east));
    const auto by_west = [&](int with_east) HWY_ATTR {
      return hn::IfNegativeThenElse(west, look_up(tables.by_sides[with_east + 1], index),
                                    look_up(tables.by_sides[with_east], index));
    };
    const Octets lives = hn::IfNegativeThenElse(east, by_west(2), by_west(0)) & look_up(tables.bit_of_below, below);
    dead = hn::Add(hn::Add(dead, dead), hn::VecFromMask(OctetTag(), hn::Eq(lives, hn::Zero(OctetTag()))));
  }
};

/// Fertile sites still go by count.
struct FertileArrangementRule : ArrangementRule {
  static constexpr bool kFertile = true;

  using ArrangementRule::ArrangementRule;

  HWY_INLINE Bits fertile(const Around& block, Bits alive) const {
    const Total total = add_rows(add_sides(block.above), add_sides(block.here), add_sides(block.below));
    return born_if_fertile<4, 9>(circuit_, total, alive);
  }
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
