// Vectors of 32-bit entries, one for each cell in a list.
#if defined(VIDA_KERNELS_ENTRIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_ENTRIES_INL_H
#undef VIDA_KERNELS_ENTRIES_INL_H
#else
#define VIDA_KERNELS_ENTRIES_INL_H
#endif

#include "circuits/bits-inl.h"
#include "engine/dense/kernels/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// The entries in a vector.
constexpr std::int64_t kEntries = kCells / 4;

HWY_INLINE DrawLanes load_entries(const std::uint32_t* from) { return hn::LoadU(DrawTag(), from); }
template <class Narrow>
HWY_INLINE DrawLanes load_narrow_entries(const Narrow* from) {
  return hn::PromoteTo(DrawTag(), hn::LoadU(hn::Rebind<Narrow, DrawTag>(), from));
}
HWY_INLINE void store_entries(DrawLanes values, std::uint32_t* to) { hn::StoreU(values, DrawTag(), to); }
/// For values below 2^31.
HWY_INLINE hn::Mask<DrawTag> above(DrawLanes a, DrawLanes b) {
  const hn::RebindToSigned<DrawTag> tag;
  return hn::RebindMask(DrawTag(), hn::Gt(hn::BitCast(tag, a), hn::BitCast(tag, b)));
}
/// The bits of `a` that are set in `mask`, and those of `b` elsewhere.
HWY_INLINE DrawLanes merge(DrawLanes mask, DrawLanes a, DrawLanes b) { return ((a ^ b) & mask) ^ b; }

HWY_INLINE DrawLanes without_lowest_bit(DrawLanes bits) { return bits & hn::Sub(bits, lanes(1)); }

HWY_INLINE DrawLanes lowest_bit(DrawLanes bits) { return bits & hn::Sub(lanes(0), bits); }

HWY_INLINE DrawLanes one_less_where(hn::Mask<DrawTag> which, DrawLanes values) {
  if constexpr (VIDA_AVX512) return hn::IfThenElse(which, hn::Sub(values, lanes(1)), values);
  return hn::Add(values, hn::VecFromMask(DrawTag(), which));
}

HWY_INLINE DrawLanes count_parents(DrawLanes bits) {
  if constexpr (HWY_TARGET == HWY_AVX3_DL) return hn::PopulationCount(bits);
  const Bytes counts = hn::PopulationCount(hn::BitCast(ByteTag(), bits));
  return hn::ShiftRight<24>(hn::Mul(hn::BitCast(DrawTag(), counts), lanes(0x01010101)));
}

/// RowDraws::at, where each lane has the low half of its own row's key, and its shifted_high_key.
HWY_INLINE DrawLanes draws_at(DrawLanes column, DrawLanes low_key, DrawLanes shifted_key) {
  return finish_draws(mix_high_halves(hn::Add(hn::Mul(column, lanes(kColumnStep)), low_key), shifted_key));
}

/// `whole * draw >> 32`.
HWY_INLINE DrawLanes share_of(DrawLanes whole, DrawLanes draw) {
  const auto odd_lanes = [](DrawLanes values) HWY_ATTR {
    return hn::BitCast(DrawTag(), hn::ShiftRight<32>(hn::BitCast(WordTag(), values)));
  };
  return hn::OddEven(hn::BitCast(DrawTag(), hn::MulEven(odd_lanes(whole), odd_lanes(draw))),
                     odd_lanes(hn::BitCast(DrawTag(), hn::MulEven(whole, draw))));
}

/// For values below 2^16, these multiply more cheaply than 32 bits.
HWY_INLINE Shorts narrow(DrawLanes values) { return hn::BitCast(ShortTag(), values); }
HWY_INLINE DrawLanes widen(Shorts values) { return hn::BitCast(DrawTag(), values); }

/// The number of the parent, among so many, from which `crossover` copies that gene.
HWY_INLINE DrawLanes crossover_parent(DrawLanes parents, DrawLanes draw, int gene) {
  // With a ten-bit field at the top of 16 bits, field * parents >> 10 is the product's high half.
  const DrawLanes field = gene == 0 ? hn::ShiftLeft<6>(draw) : hn::ShiftRightSame(draw, 10 * gene - 6);
  return widen(hn::MulHigh(narrow(field & lanes(0xFFC0)), narrow(parents)));
}

/// Leaves only the set bit with that number, from 0. No lane has more than `most`.
template <int kCount>
HWY_INLINE void keep_numbered_bits(DrawLanes (&bits)[kCount], const DrawLanes (&numbers)[kCount], int most) {
  DrawLanes passed = lanes(0);
  for (int step = 1; step < most; ++step, passed = hn::Add(passed, lanes(1))) {
    for (int i = 0; i < kCount; ++i) bits[i] = bits[i] & one_less_where(above(numbers[i], passed), bits[i]);
  }
  for (DrawLanes& each : bits) each = lowest_bit(each);
}

/// The bits that a value has as a float.
HWY_INLINE DrawLanes as_float(DrawLanes value) {
  return hn::BitCast(DrawTag(),
                     hn::ConvertTo(hn::RebindToFloat<DrawTag>(), hn::BitCast(hn::RebindToSigned<DrawTag>(), value)));
}
/// The place of a single bit, read from its exponent.
HWY_INLINE DrawLanes place_of(DrawLanes bit) { return hn::Sub(hn::ShiftRight<23>(as_float(bit)), lanes(127)); }

/// The places of each byte's set bits, in order.
inline constexpr auto kBitsOfByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    std::size_t found = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

/// Moves the same lanes of several vectors to the front.
class Packer {
 public:
  explicit HWY_INLINE Packer(hn::Mask<DrawTag> which) : which_(which) {}

  HWY_INLINE DrawLanes packed(DrawLanes values) const {
#if VIDA_AVX512
    return hn::Compress(values, which_);
#else  // With g++, Highway 1.0.3 would copy its table on every call.
    return hn::TableLookupLanes(values, hn::IndicesFromVec(DrawTag(), lane_numbers()));
#endif
  }
  HWY_INLINE DrawLanes lane_numbers() const {
    if constexpr (VIDA_AVX512) return hn::Compress(hn::Iota(DrawTag(), 0), which_);
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(DrawTag(), which_, bits);
    return load_narrow_entries(kBitsOfByte[bits[0]].data());
  }
  HWY_INLINE std::int64_t count() const { return static_cast<std::int64_t>(hn::CountTrue(DrawTag(), which_)); }

 private:
  hn::Mask<DrawTag> which_;
};

/// A few values, for each lane to look up its own.
template <std::int64_t kSize>
struct LaneTable {
  HWY_INLINE DrawLanes at(DrawLanes index) const {
#if HWY_TARGET == HWY_AVX2  // It ignores the bits of an index that are too high.
    const hn::Indices256<std::uint32_t> lane{index.raw};
#else
    const auto lane = hn::IndicesFromVec(DrawTag(), kEntries < kSize ? index & lanes(kEntries - 1) : index);
#endif
    DrawLanes found = hn::TableLookupLanes(load_entries(values), lane);
    for (std::int64_t first = kEntries; first < kSize; first += kEntries) {
      const DrawLanes later =
          first + 1 == kSize ? lanes(values[first]) : hn::TableLookupLanes(load_entries(values + first), lane);
      found = hn::IfThenElse(above(index, lanes(first - 1)), later, found);
    }
    return found;
  }

  alignas(64) std::uint32_t values[round_up(kSize, kEntries)] = {};
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
