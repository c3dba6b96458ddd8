// Vectors of a byte a cell, and the draws for their cells.
//
// Wider values never change lanes: 16-bit ones are kept as two vectors, of the even and of the odd columns, and 32-bit
// ones as four, with columns 4i + phase. Shifts and masks then convert between them, on every instruction set alike.
#if defined(VIDA_KERNELS_BYTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_BYTES_INL_H
#undef VIDA_KERNELS_BYTES_INL_H
#else
#define VIDA_KERNELS_BYTES_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "engine/dense/turn.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using ShortTag = hn::ScalableTag<std::uint16_t>;
using DrawTag = hn::ScalableTag<std::uint32_t>;
using Bytes = hn::Vec<ByteTag>;
using Shorts = hn::Vec<ShortTag>;
using DrawLanes = hn::Vec<DrawTag>;

/// The cells in a vector: 16, 32 or 64.
constexpr std::int64_t kCells = hn::MaxLanes(ByteTag());

HWY_INLINE Bytes load_bytes(const std::uint8_t* from) { return hn::LoadU(ByteTag(), from); }
HWY_INLINE void store_bytes(Bytes bytes, std::uint8_t* to) { hn::StoreU(bytes, ByteTag(), to); }
/// Without masked stores it writes the other bytes back as they were.
HWY_INLINE void store_where(hn::Mask<ByteTag> mask, Bytes bytes, std::uint8_t* to) {
#if VIDA_AVX512
  hn::BlendedStore(bytes, mask, ByteTag(), to);
#else
  store_bytes(hn::IfThenElse(mask, bytes, load_bytes(to)), to);
#endif
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> in_every_lane(hn::TFromD<Tag> value) {
  hn::Vec<Tag> all = hn::Set(Tag(), value);
#if HWY_TARGET == HWY_AVX2 && !HWY_COMPILER_CLANG
  // Short of registers, g++ 12 would build a constant anew on every use, in two vector operations.
  if (__builtin_constant_p(value) && value != 0) asm("" : "+x"(all.raw));
#endif
  return all;
}
HWY_INLINE Shorts shorts(int value) { return in_every_lane<ShortTag>(static_cast<std::uint16_t>(value)); }
HWY_INLINE DrawLanes lanes(std::uint64_t value) { return in_every_lane<DrawTag>(static_cast<std::uint32_t>(value)); }

HWY_INLINE Shorts even_columns(Bytes bytes) { return hn::BitCast(ShortTag(), bytes) & shorts(0xFF); }
HWY_INLINE Shorts odd_columns(Bytes bytes) { return hn::ShiftRight<8>(hn::BitCast(ShortTag(), bytes)); }
/// The values must be below 256.
HWY_INLINE Bytes join_columns(Shorts even, Shorts odd) { return hn::BitCast(ByteTag(), even | hn::ShiftLeft<8>(odd)); }
HWY_INLINE Bytes join_phases(const DrawLanes (&phases)[4]) {
  return join_columns(hn::BitCast(ShortTag(), phases[0] | hn::ShiftLeft<16>(phases[2])),
                      hn::BitCast(ShortTag(), phases[1] | hn::ShiftLeft<16>(phases[3])));
}

/// The bits of a row for the vector that starts at a column, a multiple of kCells.
HWY_INLINE Word bits_at(const Word* row, std::int64_t column) {
  Word bits = 0;
  std::memcpy(&bits, reinterpret_cast<const std::uint8_t*>(row) + (column >> 3), kCells / 8);
  return bits;
}
HWY_INLINE hn::Mask<ByteTag> mask_at(const Word* row, std::int64_t column) {
  return hn::LoadMaskBits(ByteTag(), reinterpret_cast<const std::uint8_t*>(row) + (column >> 3));
}
HWY_INLINE Word bits_of(hn::Mask<ByteTag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(ByteTag(), mask, bytes);
  Word bits = 0;
  std::memcpy(&bits, bytes, kCells / 8);
  return bits;
}

/// The high half of a row's key goes through a draw's second shift by itself, once for the whole row.
constexpr std::uint32_t shifted_high_key(RowDraws draws) {
  return static_cast<std::uint32_t>(draws.key >> 32 ^ draws.key >> 47);
}
HWY_INLINE DrawLanes shifted_high_keys(DrawLanes high_keys) { return high_keys ^ hn::ShiftRight<15>(high_keys); }

/// RowDraws::at from its second line on, but for the last, which changes only the low half.
HWY_INLINE DrawLanes mix_high_halves(DrawLanes x, DrawLanes shifted_key) {
  x = hn::Mul(x ^ hn::ShiftRight<16>(x), lanes(kFirstMixer));
  return hn::Mul(hn::Xor3(x, hn::ShiftRight<15>(x), shifted_key), lanes(kSecondMixer));
}
HWY_INLINE DrawLanes finish_draws(DrawLanes mixed) { return mixed ^ hn::ShiftRight<16>(mixed); }

/// A row's draws, a vector of cells at a time.
class VectorDraws {
 public:
  explicit HWY_INLINE VectorDraws(RowDraws draws)
      : start_(hn::Add(hn::Mul(hn::Iota(DrawTag(), 0), lanes(4 * kColumnStep)), lanes(draws.key))),
        shifted_key_(lanes(shifted_high_key(draws))) {}

  /// Makes columns count from that many further on.
  HWY_INLINE void move_on(std::uint64_t columns) { start_ = hn::Add(start_, lanes(columns * kColumnStep)); }

  /// The draws of the kCells columns from `column` on, by phase.
  HWY_INLINE void at(std::int64_t column, DrawLanes (&phases)[4]) const {
    high_halves(column, phases);
    for (DrawLanes& phase : phases) phase = finish_draws(phase);
  }

  /// The byte of each that follows its first `skipped` bits, at most 8, or 255 if any of those is set.
  HWY_INLINE Bytes saturated_bytes(std::int64_t column, int skipped) const {
    DrawLanes phases[4];
    high_halves(column, phases);
#if HWY_TARGET == HWY_AVX2  // Highway 1.0.3 has no packing of two vectors into bytes.
    for (DrawLanes& phase : phases) phase = hn::Shr(phase, lanes(24 - skipped));
    const Bytes by_phase{_mm256_packus_epi16(_mm256_packs_epi32(phases[0].raw, phases[1].raw),
                                             _mm256_packs_epi32(phases[2].raw, phases[3].raw))};
    alignas(16) static constexpr std::uint8_t kOrder[] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return hn::TableLookupBytes(by_phase, hn::LoadDup128(ByteTag(), kOrder));
#else
    const auto tops = [&](int phase) HWY_ATTR {
      const Shorts halves = hn::OddEven(hn::BitCast(ShortTag(), phases[phase + 2]),
                                        hn::BitCast(ShortTag(), hn::ShiftRight<16>(phases[phase])));
      return hn::Min(hn::ShiftRightSame(halves, 8 - skipped), shorts(255));
    };
    return join_columns(tops(0), tops(1));
#endif
  }

 private:
  HWY_INLINE void high_halves(std::int64_t column, DrawLanes (&phases)[4]) const {
    DrawLanes stepped = hn::Add(start_, lanes(static_cast<std::uint64_t>(column) * kColumnStep));
    for (DrawLanes& phase : phases) {
      phase = mix_high_halves(stepped, shifted_key_);
      stepped = hn::Add(stepped, lanes(kColumnStep));
    }
  }

  DrawLanes start_;
  DrawLanes shifted_key_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
