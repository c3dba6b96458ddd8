// Finding the newborns of a wide flat board and their live neighbours, in time that follows their number.
//
// A row is cut into chunks of 16 columns, one to a lane. A chunk with newborns joins a queue, with the cells above, at
// and below it. Each round takes the first newborn of every chunk, and keeps those that have more:
//
//   queue     .x..x.   x.....   ..x.xx         x is a newborn
//   round 1    1       1          1
//   queue     ....x.   ....xx
//   round 2       2        2
#if defined(VIDA_KERNELS_CHUNKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_CHUNKS_INL_H
#undef VIDA_KERNELS_CHUNKS_INL_H
#else
#define VIDA_KERNELS_CHUNKS_INL_H
#endif

#include "engine/dense/kernels/newborns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

class ChunkQueue {
 public:
  /// Rows count from the first of a group of at most so many.
  static constexpr std::int64_t kRows = 16;
  static constexpr std::int64_t kMostColumns = 1 << 16;
  /// The most to add between two rounds.
  static constexpr std::int64_t kMostWords = 64;
  /// A round on fewer chunks would leave too many lanes idle, so they can wait for more.
  static constexpr std::int64_t kFew = 32;

  static bool suits(const Layout& layout) {
    return layout.shape.flat() && layout.played_columns >= 256 && layout.shape.columns <= kMostColumns;
  }

  /// Adds the chunks of a vector of a row's words, from that word on, which is at `alive`. Returns the new size.
  HWY_INLINE std::int64_t add(std::int64_t size, Bits born, std::int64_t row, std::int64_t word, const Word* alive,
                              std::int64_t pitch) {
    const DrawLanes both = hn::BitCast(DrawTag(), born);
    const DrawLanes even = hn::Add(hn::ShiftLeft<17>(hn::Iota(DrawTag(), 0)), lanes(row << 28 | word << 18));
    for (int half = 0; half < 2; ++half) {
      const DrawLanes newborns = half == 0 ? both & lanes(0xFFFF) : hn::ShiftRight<16>(both);
      DrawLanes cells[3];
      for (int i = 0; i < 3; ++i) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(alive + (i - 1) * pitch);
        cells[i] = hn::BitCast(DrawTag(), load_bytes(bytes + 2 * half - 1));
      }
      size = keep(size, hn::Gt(as_signed(newborns), as_signed(lanes(0))), newborns | even | lanes(half << 16), cells);
    }
    return size;
  }

  /// Calls `take(i, places, around)` for each vector of `size` newborns, in the forms of NewbornList. Returns the new
  /// size.
  template <class Take>
  HWY_INLINE std::int64_t round(std::int64_t size, const Take& take) {
    store_entries(lanes(1), chunks_ + size);
    std::int64_t kept = 0;
    for (std::int64_t i = 0; i < size; i += kEntries) {
      const DrawLanes chunk = load_entries(chunks_ + i);
      const DrawLanes rest = chunk & hn::Sub(chunk, lanes(1));
      const DrawLanes column = place_of(chunk ^ rest);
      const DrawLanes cells[] = {load_entries(cells_[0] + i), load_entries(cells_[1] + i), load_entries(cells_[2] + i)};
      const auto three = [&](int row) HWY_ATTR { return hn::Shr(cells[row], column) & lanes(7 << 7); };
      take(i, hn::ShiftLeft<4>(hn::ShiftRight<16>(chunk)) | column,
           hn::Or3(hn::ShiftLeft<2>(three(0)), hn::ShiftLeft<5>(three(1)), hn::ShiftLeft<8>(three(2))));
      kept = keep(kept, hn::Gt(as_signed(rest & lanes(0xFFFF)), as_signed(lanes(0))), rest, cells);
    }
    return kept;
  }

 private:
  using SignedTag = hn::RebindToSigned<DrawTag>;
  static constexpr std::int64_t kRoom = kFew + 4 * kMostWords + 2 * kEntries;

  static HWY_INLINE hn::Vec<SignedTag> as_signed(DrawLanes values) { return hn::BitCast(SignedTag(), values); }

  HWY_INLINE std::int64_t keep(std::int64_t size, hn::Mask<SignedTag> which, DrawLanes chunk,
                               const DrawLanes (&cells)[3]) {
    const auto mask = hn::RebindMask(DrawTag(), which);
#if VIDA_AVX512
    const auto packed = [&](DrawLanes values) HWY_ATTR { return hn::Compress(values, mask); };
#else  // With g++, Highway 1.0.3 would copy its table on every call.
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(DrawTag(), mask, bits);
    const auto order = hn::IndicesFromVec(DrawTag(), load_narrow_entries(kBitsOfByte[bits[0]].data()));
    const auto packed = [&](DrawLanes values) HWY_ATTR { return hn::TableLookupLanes(values, order); };
#endif
    store_entries(packed(chunk), chunks_ + size);
    for (int row = 0; row < 3; ++row) store_entries(packed(cells[row]), cells_[row] + size);
    return size + static_cast<std::int64_t>(hn::CountTrue(DrawTag(), mask));
  }

  alignas(64) std::uint32_t chunks_[kRoom];  // The row in 4 bits, the first column / 16 in 12, and the newborns in 16.
  std::uint32_t cells_[3][kRoom];            // From 8 columns before the chunk's first.
};

/// A value for each row of a group.
struct RowTable {
  HWY_INLINE DrawLanes at(DrawLanes row) const {
    const auto lane = hn::IndicesFromVec(DrawTag(), row & lanes(kEntries - 1));
    DrawLanes found = hn::TableLookupLanes(load_entries(values), lane);
    for (std::int64_t first = kEntries; first < ChunkQueue::kRows; first += kEntries) {
      found = hn::IfThenElse(hn::Eq(hn::AndNot(lanes(kEntries - 1), row), lanes(first)),
                             hn::TableLookupLanes(load_entries(values + first), lane), found);
    }
    return found;
  }

  alignas(64) std::uint32_t values[ChunkQueue::kRows] = {};
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
