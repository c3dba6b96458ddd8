// Arithmetic on bit-sliced numbers: a vector holds one bit of the number for each of its cells.
#if defined(VIDA_CIRCUITS_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_CIRCUITS_BITS_INL_H
#undef VIDA_CIRCUITS_BITS_INL_H
#else
#define VIDA_CIRCUITS_BITS_INL_H
#endif

#include <hwy/highway.h>

#include "circuits/circuit.h"

#if HWY_TARGET == HWY_EMU128 && HWY_ARCH_X86 && !HWY_COMPILER_CLANG && defined(__OPTIMIZE__)
// Only x86 processors from before 2011 need emulated vectors, and optimising those fully is a third of the build.
#undef HWY_BEFORE_NAMESPACE
#undef HWY_AFTER_NAMESPACE
#define HWY_BEFORE_NAMESPACE() _Pragma("GCC push_options") _Pragma("GCC optimize \"O1\"") static_assert(true)
#define HWY_AFTER_NAMESPACE() _Pragma("GCC pop_options") static_assert(true)
#endif

#if HWY_TARGET == HWY_WASM
namespace hwy::HWY_NAMESPACE {
/// Highway 1.0.3 looks up a byte at a time, also to move lanes and count bits. This overload is the better match.
template <class T, std::size_t kSize>
HWY_INLINE Vec128<T, kSize> TableLookupBytes(Vec128<T, kSize> bytes, Vec128<T, kSize> from) {
  return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}
}  // namespace hwy::HWY_NAMESPACE
#endif

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<Word>;
using Bits = hn::Vec<WordTag>;
constexpr std::int64_t kLanes = hn::MaxLanes(WordTag());
/// 32 of them, each as wide as a cache line.
constexpr bool kManyRegisters = VIDA_AVX512;

HWY_INLINE Bits load(const Word* from) {
  Bits bits = hn::LoadU(WordTag(), from);
#if VIDA_AVX512
  // Ternary logic overwrites an operand, and g++ would rather load that again than copy it. Loads are the scarcer.
  asm("" : "+v"(bits.raw));
#endif
  return bits;
}
HWY_INLINE Bits load(const Splat& splat) { return hn::Load(WordTag(), splat.words.data()); }
HWY_INLINE void store(Bits bits, Word* to) { hn::StoreU(bits, WordTag(), to); }
HWY_INLINE Bits no_bits() { return hn::Zero(WordTag()); }
HWY_INLINE Bits all_if(bool condition) { return hn::Set(WordTag(), condition ? ~Word{0} : 0); }
HWY_INLINE Bits without(Bits bits, Bits removed) { return hn::AndNot(removed, bits); }
HWY_INLINE bool any(Bits bits) { return !hn::AllTrue(WordTag(), hn::Eq(bits, no_bits())); }

/// A bit for each lane, set if the lane is not 0.
HWY_INLINE Word lanes_in_use(Bits bits) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(WordTag(), hn::Ne(bits, no_bits()), bytes);
  return bytes[0];
}

/// A vector's worth of the lanes of two, from that lane of the first on: its second or its last.
template <int kLane>
HWY_INLINE Bits lanes_from(Bits first, Bits second) {
  static_assert(kLane == 1 || kLane == kLanes - 1);  // NOLINT(misc-redundant-expression): alike with two lanes
#if VIDA_AVX512
  return Bits{_mm512_alignr_epi64(second.raw, first.raw, kLane)};
#elif HWY_TARGET == HWY_AVX2
  // Lanes move only within halves.
  const Bits middle = hn::ConcatLowerUpper(WordTag(), second, first);
  return hn::CombineShiftRightBytes<8>(WordTag(), kLane == 1 ? middle : second, kLane == 1 ? first : middle);
#else
  return hn::CombineShiftRightBytes<8>(WordTag(), second, first);
#endif
}

// Each lane by its own count. One of 64 or more leaves no bit, as the wider instructions of x86 have it.
#if VIDA_AVX512 || HWY_TARGET == HWY_AVX2
HWY_INLINE Bits shift_left(Bits bits, Bits counts) { return hn::Shl(bits, counts); }
HWY_INLINE Bits shift_right(Bits bits, Bits counts) { return hn::Shr(bits, counts); }
#else
HWY_INLINE Bits unless_too_far(Bits bits, Bits counts) {
  return hn::IfThenElseZero(hn::Eq(hn::ShiftRight<6>(counts), no_bits()), bits);
}
HWY_INLINE Bits shift_left(Bits bits, Bits counts) {
  return hn::Shl(unless_too_far(bits, counts), counts & hn::Set(WordTag(), 63));
}
HWY_INLINE Bits shift_right(Bits bits, Bits counts) {
  bits = unless_too_far(bits, counts);
  counts = counts & hn::Set(WordTag(), 63);
#if HWY_TARGET == HWY_WASM  // Highway 1.0.3 lacks this one for 64-bit lanes.
  return hn::OddEven(hn::ShiftRightSame(bits, static_cast<int>(hn::ExtractLane(counts, 1))),
                     hn::ShiftRightSame(bits, static_cast<int>(hn::GetLane(counts))));
#else
  return hn::Shr(bits, counts);
#endif
}
#endif

/// A number from 0 to 3.
struct Pair {
  Bits ones;
  Bits twos;
};

HWY_INLINE Pair half_add(Bits a, Bits b) { return {a ^ b, a & b}; }

// Highway has no ternary logic, and compilers do not find it by themselves where a value has two uses.
#if VIDA_AVX512
constexpr bool kTernaryLogic = true;
/// Any function of three bits in one instruction. Its table is the same function of kA, kB and kC.
template <int kTable>
HWY_INLINE Bits ternary(Bits a, Bits b, Bits c) {
  return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable & 0xFF)};
}
#else
constexpr bool kTernaryLogic = false;
template <int kTable>
Bits ternary(Bits a, Bits b, Bits c);
#endif
constexpr int kA = 0xF0;
constexpr int kB = 0xCC;
constexpr int kC = 0xAA;

HWY_INLINE Bits majority(Bits a, Bits b, Bits c) {
  if constexpr (kTernaryLogic) return ternary<(kA & kB) | ((kA ^ kB) & kC)>(a, b, c);
  return (a & b) | ((a ^ b) & c);
}

HWY_INLINE Pair full_add(Bits a, Bits b, Bits c) {
  if constexpr (kTernaryLogic) return {hn::Xor3(a, b, c), majority(a, b, c)};
  // This reads b and c once each, so that either can be an instruction's operand in memory without a second load.
  const Bits odd = a ^ b;
  const Bits ones = odd ^ c;
  return {ones, without(odd, ones) | without(a, odd)};
}

/// The same for an `a` and a `b` that are not needed again. Ternary logic overwrites an operand, and this form needs no
/// copy of one: the carry is b where b and c agree, and otherwise the opposite of the sum.
HWY_INLINE Pair add_over(Bits a, Bits b, Bits c) {
  if constexpr (!kTernaryLogic) return full_add(a, b, c);
  const Bits ones = hn::Xor3(a, b, c);
  return {ones, ternary<(kA & kC) | ((kA ^ kC) & ~kB)>(b, ones, c)};
}

/// For each cell of a vector, the cell itself and those in the columns before and after it.
struct Sides {
  Bits west;
  Bits centre;
  Bits east;
};

HWY_INLINE Pair add_sides(Sides sides) { return add_over(sides.west, sides.east, sides.centre); }

/// From whole words, with the word before and the word after each in its lane.
HWY_INLINE Sides whole_sides(Bits before, Bits centre, Bits after) {
#if HWY_TARGET == HWY_AVX3_DL
  return {Bits{_mm512_shldi_epi64(centre.raw, before.raw, 1)}, centre,
          Bits{_mm512_shrdi_epi64(centre.raw, after.raw, 1)}};
#else
  return {hn::Add(centre, centre) | hn::ShiftRight<63>(before), centre,
          hn::ShiftRight<1>(centre) | hn::ShiftLeft<63>(after)};
#endif
}

/// Adds c to the carry of a half adder of a and b.
HWY_INLINE Pair add_to_carry(Bits a, Bits b, Bits c) {
  if constexpr (!kTernaryLogic) return half_add(a & b, c);
  const Bits ones = ternary<(kA & kB) ^ kC>(a, b, c);
  return {ones, without(c, ones)};
}

/// The live cells among a cell and its neighbours. What a rule does not read of it is never computed.
struct Total {
  Bits bit[5];
  Bits eight_or_more;
  Bits four_to_seven = no_bits();  ///< Only in 3D.
};

/// Two rows' sums, 0 to 6, which the cells of both rows share.
struct TwoRows {
  Bits ones;
  Bits twos;
  Bits fours;
};

HWY_INLINE TwoRows add_rows(Pair a, Pair b) {
  const Pair low = half_add(a.ones, b.ones);
  const Pair high = full_add(a.twos, b.twos, low.twos);
  return {low.ones, high.ones, high.twos};
}

HWY_INLINE Total add_rows(TwoRows two, Pair third) {
  const Pair ones = half_add(two.ones, third.ones);
  const Pair twos = full_add(two.twos, third.twos, ones.twos);
  const Pair fours = half_add(two.fours, twos.twos);
  return {{ones.ones, twos.ones, fours.ones, fours.twos, no_bits()}, fours.twos};
}

/// Three rows' sums: 0 to 9.
HWY_INLINE Total add_rows(Pair above, Pair here, Pair below) {
  const Pair low = add_over(above.ones, here.ones, below.ones);
  const Pair high = add_over(above.twos, here.twos, below.twos);
  const Pair fours = add_to_carry(low.twos, high.ones, high.twos);
  return {{low.ones, low.twos ^ high.ones, fours.ones, fours.twos, no_bits()}, fours.twos};
}

/// Two sums of whole squares of three by three cells, three squares at most. `a` is not needed again.
HWY_INLINE Total add_squares(const Total& a, const Total& b) {
  const Pair ones = half_add(a.bit[0], b.bit[0]);
  const Pair twos = add_over(a.bit[1], ones.twos, b.bit[1]);
  const Pair fours = add_over(a.bit[2], twos.twos, b.bit[2]);
  const Pair eights = add_over(a.bit[3], fours.twos, b.bit[3]);
  const Bits eight_or_more = hn::Or3(fours.twos, a.eight_or_more, b.eight_or_more);
  // An odd number of fours is one or all three, which is cheaper to tell than their carry.
  const Bits too_many = kTernaryLogic ? eight_or_more : hn::Or3(a.bit[2] & b.bit[2], a.eight_or_more, b.eight_or_more);
  return {{ones.ones, twos.ones, fours.ones, eights.ones, eights.twos | a.bit[4] | b.bit[4]},
          eight_or_more,
          without(fours.ones, too_many)};
}

/// Three sums of three by three cells: 0 to 27.
HWY_INLINE Total add_squares(const Total& a, const Total& b, const Total& c) {
  const Pair ones = add_over(a.bit[0], b.bit[0], c.bit[0]);
  const Pair twos = add_over(a.bit[1], b.bit[1], c.bit[1]);
  const Pair fours = add_over(a.bit[2], b.bit[2], c.bit[2]);
  const Pair eights = add_over(a.bit[3], b.bit[3], c.bit[3]);
  const Pair all_twos = half_add(ones.twos, twos.ones);
  const Pair all_fours = full_add(twos.twos, fours.ones, all_twos.twos);
  const Pair all_eights = full_add(fours.twos, eights.ones, all_fours.twos);
  const Bits any_eight = hn::Or3(a.bit[3], b.bit[3], c.bit[3]);
  Total sum{{ones.ones, all_twos.ones, all_fours.ones, all_eights.ones, all_eights.twos | eights.twos},
            hn::Or3(any_eight, fours.twos, all_fours.twos)};
  if constexpr (kTernaryLogic) {
    const Bits one_four = ternary<(kA ^ kB ^ kC) & ~(kA & kB & kC)>(all_twos.twos, twos.twos, fours.ones);
    sum.four_to_seven = ternary<kA & ~kB & ~kC>(one_four, any_eight, fours.twos);
  } else {
    sum.four_to_seven = without(all_fours.ones, hn::Or3(any_eight, fours.twos, twos.twos & fours.ones));
  }
  return sum;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
