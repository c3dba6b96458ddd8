// A list of a band's newborns, each with its live neighbours.
#if defined(VIDA_KERNELS_NEWBORNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_NEWBORNS_INL_H
#undef VIDA_KERNELS_NEWBORNS_INL_H
#else
#define VIDA_KERNELS_NEWBORNS_INL_H
#endif

#include "engine/dense/kernels/parents-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// The entries in a vector.
constexpr std::int64_t kEntries = kCells / 4;

HWY_INLINE DrawLanes load_entries(const std::uint32_t* from) { return hn::LoadU(DrawTag(), from); }
HWY_INLINE DrawLanes load_narrow_entries(const std::uint8_t* from) {
  return hn::PromoteTo(DrawTag(), hn::LoadU(hn::Rebind<std::uint8_t, DrawTag>(), from));
}
HWY_INLINE void store_entries(DrawLanes values, std::uint32_t* to) { hn::StoreU(values, DrawTag(), to); }

/// The place of a single bit, read from the exponent that it has as a float.
HWY_INLINE DrawLanes place_of(DrawLanes bit) {
  const auto as_float = hn::ConvertTo(hn::RebindToFloat<DrawTag>(), hn::BitCast(hn::RebindToSigned<DrawTag>(), bit));
  return hn::Sub(hn::ShiftRight<23>(hn::BitCast(DrawTag(), as_float)), lanes(127));
}

/// The places of each byte's set bits, in order.
inline constexpr auto kBitsOfByte = [] {
  std::array<std::array<std::uint8_t, std::max<std::size_t>(kEntries, 8)>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    std::size_t found = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

/// Lives in a worker's scratch memory. Rows are pushed in order, and the newborns listed are those of the last but one.
class NewbornList {
 public:
  /// A list this long should be emptied before the next row.
  static constexpr std::int64_t kFull = 256;
  /// Entries are written in groups of at most so many, which may go past the list's end.
  static constexpr std::int64_t kOverrun = 32;
  static constexpr std::int64_t kRoom = kFull + kSegmentColumns + kOverrun;

  template <int kPlanes>
  HWY_INLINE void push_row(const PlaneRows<kPlanes> planes, const Segment segment) {
    const Word* rows[kPlanes];
    for (int i = 0; i < kPlanes; ++i) rows[i] = planes.alive(i);
    auto* stacks = stacks_ + 1 - kPlanes / 2;
    std::uint64_t ends = 0;
    for (int i = 0; i < kPlanes; ++i) {
      ends |= planes.alive_at(i, segment.west.place) << 16 * i;
      ends |= planes.alive_at(i, segment.east.place) << (16 * i + 8);
    }
    ends &= (segment.west.wall ? 0 : 0x000100010001) | (segment.east.wall ? 0 : 0x010001000100);
    ends_ = ends = (ends_ >> 3 & 0x090909090909) | ends << 6;
    for (std::int64_t column = 0; column < segment.columns; column += kCells) {
      for (int gene = 0; gene < 3; ++gene) planes.prefetch(gene, planes.byte + segment.first + column);
      for (int i = 0; i < kPlanes; ++i) {
        std::uint8_t* at = stacks[i] + kStackLead + column;
        const Shorts raised = hn::ShiftRight<3>(hn::BitCast(ShortTag(), load_bytes(at))) & shorts(0x0909);
        const auto alive = mask_at(rows[i], segment.first + column);
        store_bytes(hn::BitCast(ByteTag(), raised) | hn::IfThenElseZero(alive, hn::Set(ByteTag(), 1 << 6)), at);
      }
    }
    for (int i = 0; i < kPlanes; ++i) {
      stacks[i][kStackLead - 1] = static_cast<std::uint8_t>(ends >> 16 * i);
      stacks[i][kStackLead + segment.columns] = static_cast<std::uint8_t>(ends >> (16 * i + 8));
    }
  }

  /// Lists a row's newborns from that entry on. Each place is `row << 16` plus the column in the segment.
  /// Returns the entry after the last.
  HWY_INLINE std::int64_t add_row(std::int64_t start, std::int64_t row, const SegmentWords words,
                                  std::int64_t columns) {
    std::int64_t end = start;
    for (std::int64_t word = 0; word * 64 < columns; ++word) {
      const Word born = words.born(word);
      const std::int64_t word_end = end + static_cast<std::int64_t>(hwy::PopCount(born));
      add_word(born, word * 64, row << 16, end, word_end);
      end = word_end;
    }
    if constexpr (kJoinsPlanes) return end;
    const std::uint8_t* west = stacks_[0] + kStackLead - 1;
    for (std::int64_t group = start; group < end; group += 4) {
      for (std::int64_t i = group; i < group + 4; ++i) {
        const std::uint8_t* stacks = west + (places_[i] & 0xFFFF);
        std::uint32_t three[3];
        for (int plane = 0; plane < 3; ++plane) std::memcpy(&three[plane], stacks + plane * sizeof stacks_[0], 4);
        for (int plane = 0; plane < 3; ++plane) around_[plane][i] = three[plane];
      }
    }
    return end;
  }

  HWY_INLINE std::uint32_t* places() { return places_; }
  HWY_INLINE const std::uint32_t* places() const { return places_; }

  /// For a vector of entries, 27 bits in the parents' order: bit 9 * plane + 3 * row + column, each from 0 to 2.
  HWY_INLINE DrawLanes cells_around(std::int64_t i) const {
    if constexpr (kJoinsPlanes) return load_entries(around_[0] + i);
    return plane_bits(load_entries(around_[0] + i)) | hn::ShiftLeft<9>(plane_bits(load_entries(around_[1] + i))) |
           hn::ShiftLeft<18>(plane_bits(load_entries(around_[2] + i)));
  }

 private:
  static constexpr std::int64_t kStackLead = 64;

  /// Three stacks, a byte apart, as a plane's nine bits.
  static HWY_INLINE DrawLanes plane_bits(DrawLanes stacks) {
    return (stacks & lanes(0x49)) | (hn::ShiftRight<7>(stacks) & lanes(0x92)) |
           (hn::ShiftRight<14>(stacks) & lanes(0x124));
  }

  // Words are listed in fixed groups that may overrun, because a loop for each newborn would mispredict its end.
#if HWY_TARGET == HWY_AVX3_DL
  static constexpr bool kJoinsPlanes = true;

  /// Bytes can move anywhere in a vector here, so a group is a vector of newborns, which also pick their stacks.
  HWY_INLINE void add_word(Word born, std::int64_t column, std::int64_t row_place, std::int64_t entry,
                           std::int64_t end) {
    const auto each_byte = [](std::uint32_t bytes) HWY_ATTR { return hn::BitCast(ByteTag(), lanes(bytes)); };
    const __m512i bits = _mm512_maskz_compress_epi8(born, hn::Iota(ByteTag(), 0).raw);
    Bytes spread = hn::BitCast(ByteTag(), hn::Mul(hn::Iota(DrawTag(), 0), lanes(0x01010101)));
    do {
      const Bytes bit{_mm512_permutexvar_epi8(spread.raw, bits)};
      store_entries((hn::BitCast(DrawTag(), bit) & lanes(0xFF)) | lanes(row_place + column), places_ + entry);
      // Bytes -1, 0 and 1 from each. Bytes -1 and 64 of the word are the last and the first of `outer`.
      const Bytes picks = hn::Add(bit, each_byte(0x0100FF));
      DrawLanes around = lanes(0);
      for (int plane = 2; plane >= 0; --plane) {
        const std::uint8_t* stacks = stacks_[plane] + kStackLead + column;
        const Bytes outer = hn::OddEven(hn::Set(ByteTag(), stacks[-1]), hn::Set(ByteTag(), stacks[64]));
        const __m512i three = _mm512_permutex2var_epi8(load_bytes(stacks).raw, picks.raw, outer.raw);
        const __m512i weighted = _mm512_maddubs_epi16(three, each_byte(0x040201).raw);
        around = hn::ShiftLeft<9>(around) | DrawLanes{_mm512_madd_epi16(weighted, shorts(1).raw)};
      }
      store_entries(around, around_[0] + entry);
      spread = hn::Add(spread, hn::Set(ByteTag(), kEntries));
      entry += kEntries;
    } while (HWY_UNLIKELY(entry < end));
  }
#else
  static constexpr bool kJoinsPlanes = false;

  /// A group is the newborns of a byte.
  HWY_INLINE void add_word(Word born, std::int64_t column, std::int64_t row_place, std::int64_t entry,
                           std::int64_t /*end*/) {
    const DrawLanes first = lanes(row_place + column);
    std::uint32_t* to = places_ + entry;
    for (std::size_t byte = 0; byte < 8; ++byte, born >>= 8) {
      const DrawLanes from = hn::Add(first, lanes(8 * byte));
      for (std::int64_t i = 0; i < 8; i += kEntries) {
        store_entries(hn::Add(from, load_narrow_entries(&kBitsOfByte[born & 0xFF][i])), to + i);
      }
      to += hwy::PopCount(born & 0xFF);
    }
  }
#endif

  /// For each plane and column, the cells of the last three rows in bits 0, 3 and 6.
  std::uint8_t stacks_[3][kStackLead + kSegmentColumns + 64];
  std::uint32_t places_[kRoom];
  std::uint32_t around_[3][kRoom];  // Each plane's three stacks, or with kJoinsPlanes the 27 bits in the first.
  std::uint64_t ends_;              // For each plane, the stacks before and after the segment.
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
