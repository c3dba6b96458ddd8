// Finding a band's newborns and their live neighbours, in time that follows their number.
//
// A row is cut into chunks of columns, one to a lane. A chunk with newborns joins a queue, with the cells above, at and
// below it. Each round takes the first newborn of every chunk, and keeps those that have more:
//
//   queue     .x..x.   x.....   ..x.xx         x is a newborn
//   round 1    1       1          1
//   queue     ....x.   ....xx
//   round 2       2        2
#if defined(VIDA_KERNELS_NEWBORNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_NEWBORNS_INL_H
#undef VIDA_KERNELS_NEWBORNS_INL_H
#else
#define VIDA_KERNELS_NEWBORNS_INL_H
#endif

#include "engine/dense/kernels/entries-inl.h"
#include "engine/dense/kernels/parents-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// A group has at most so many rows and columns.
constexpr std::int64_t kGroupRows = 16;
constexpr std::int64_t kGroupColumns = 1 << 15;

/// A set of neighbours has a bit for each, in the parents' order: 10 * plane + 3 * row + column, each counted from the
/// first that there is.
template <int kPlanes>
constexpr std::uint32_t neighbour_bit(Offset offset) {
  return 1U << (10 * (offset.plane + kPlanes / 2) + 3 * offset.row + offset.column + 4);
}
/// Which bit of the set that is, from 1.
HWY_INLINE DrawLanes neighbour_number(DrawLanes bit) { return hn::Add(place_of(bit), lanes(1)); }
HWY_INLINE DrawLanes neighbour_with(DrawLanes number) { return hn::Shl(lanes(1), hn::Sub(number, lanes(1))); }
template <int kPlanes>
constexpr auto kNeighbourAt = [] {
  std::array<Offset, 10 * kPlanes> offsets{};
  for (int place = 0; place < 10 * kPlanes; ++place) {
    offsets[place].plane = place / 10 - kPlanes / 2;
    offsets[place].row = place % 10 / 3 - 1;
    offsets[place].column = place % 10 % 3 - 1;
  }
  return offsets;
}();
template <int kPlanes>
HWY_INLINE std::uint32_t all_neighbours(const Offsets& offsets) {
  std::uint32_t all = 0;
  for (const Offset offset : offsets) all |= neighbour_bit<kPlanes>(offset);
  return all;
}
template <int kPlanes>
constexpr std::uint32_t kEveryPlane = kPlanes == 1 ? 1 : 1 | 1 << 10 | 1 << 20;

/// A vector of them. Places count from the group's first cell.
struct Newborns {
  DrawLanes row;
  DrawLanes column;
  DrawLanes around;  ///< The live cells, as a set of neighbours, with noise in the bits between.
};

/// Some rows and columns of a band, counted from the slab's first.
struct Group {
  Band band;
  std::int64_t column;
  std::int64_t columns;
};

/// A queue with so many chunks plays a round before it takes more, while their genes are still in the cache.
constexpr std::int64_t kFullQueue = 128;
constexpr std::int64_t kQueueRoom = kFullQueue + (kGroupRows + 1) * kEntries;

template <int kPlanes>
struct NewbornList {
  /// It has room for another round unless it is longer.
  static constexpr std::int64_t kLong = 512;
  static constexpr std::int64_t kMost = kLong + kQueueRoom + kEntries;
  /// Of a place, below its row.
  static constexpr int kColumnBits = kPlanes == 1 ? 16 : 15;

  HWY_INLINE Newborns at(std::int64_t i) const {
    const DrawLanes place = load_entries(places + i);
    return {hn::ShiftRight<kColumnBits>(place), place & lanes((1 << kColumnBits) - 1), load_entries(around + i)};
  }
  /// With its last newborn.
  HWY_INLINE void fill_vector() {
    store_entries(lanes(places[size - 1]), places + size);
    store_entries(lanes(around[size - 1]), around + size);
  }

  alignas(64) std::uint32_t places[kMost];
  std::uint32_t around[kMost];
  std::int64_t size = 0;
};

template <int kPlanes>
class NewbornQueue {
 public:
  /// Queues a group's newborns, and calls `play_round(size)`, which returns the new size, until all are taken.
  template <class PlayRound>
  HWY_INLINE void take_all(const Grid& grid, const BandSources<kPlanes>& sources, const Group group,
                           const PlayRound& play_round) {
    const std::int64_t words = grid.layout.words;
    const std::int64_t first = grid.layout.word_index(group.band.plane, group.band.row);
    const std::int64_t rows = group.band.rows;
    std::int64_t size = 0;
    for (std::int64_t column = 0; column < group.columns; column += kColumns) {
      const Strip strip(grid, group, column);
      const auto newborns = [&](std::int64_t row) HWY_ATTR {
        return strip.newborns(grid.alive + first + row * words, grid.next + first + row * words);
      };
      std::int64_t row = 0;
      while (row < rows && !any(hn::BitCast(WordTag(), newborns(row)))) ++row;
      if (row == rows) continue;
      // Which later rows have newborns is too hard to predict for skipping them to pay.
      DrawLanes place = hn::Add(hn::ShiftLeft<16>(hn::Iota(DrawTag(), 0)), lanes(row << 28 | column / kChunk << 16));
      DrawLanes cells[] = {lanes(0), strip.cells(sources.at(row - 1)), strip.cells(sources.at(row))};
      for (; row < rows; ++row, place = hn::Add(place, lanes(1 << 28))) {
        // Not std::exchange: it is compiled for the baseline, which returns a vector in another way.
        cells[0] = cells[1];
        cells[1] = cells[2];
        cells[2] = strip.cells(sources.at(row + 1));
        const DrawLanes found = newborns(row);
        size = keep(size, above(found, lanes(0)), found | place, cells);
      }
      while (size >= kFullQueue) size = play_round(size);
    }
    while (size != 0) size = play_round(size);
  }

  /// Calls `take(row, column, around)` for every newborn in the queue, as in Newborns.
  template <class Take>
  HWY_INLINE void take_each(std::int64_t size, const Take& take) const {
    for (std::int64_t i = 0; i < size; ++i) {
      const std::uint32_t chunk = chunks_[i];
      for_each_bit(chunk & 0xFFFF, 0, [&](std::int64_t column) HWY_ATTR {
        std::uint32_t around = 0;
        for (int row = 0; row < 3; ++row) around |= (cells_[row][i] >> column & 7 * kEveryPlane<kPlanes>) << 3 * row;
        take(chunk >> 28, (chunk >> 16 & 0xFFF) * kChunk + column, around);
      });
    }
  }

  /// Moves the first newborn of each chunk to a list, for each whole vector of the queue, or for what is left of it.
  /// Returns its new size.
  HWY_INLINE std::int64_t round(std::int64_t size, NewbornList<kPlanes>& list) {
    std::int64_t listed = list.size;
    list.size += size < kEntries ? size : size & -kEntries;
    if (size < kEntries) size = fill_vector(size);
    std::int64_t kept = 0;
    std::int64_t i = 0;
    for (; i + kEntries <= size; i += kEntries, listed += kEntries) {
      const DrawLanes chunk = load_entries(chunks_ + i);
      const DrawLanes rest = without_lowest_bit(chunk);
      const DrawLanes column = place_of(chunk ^ rest);
      const DrawLanes cells[] = {load_entries(cells_[0] + i), load_entries(cells_[1] + i), load_entries(cells_[2] + i)};
      kept = keep(kept, above(rest & lanes(0xFFFF), lanes(0)), rest, cells);
      const DrawLanes two_rows = merge(lanes(7 * kEveryPlane<kPlanes>), hn::Shr(cells[0], column),
                                       hn::ShiftLeft<3>(hn::Shr(cells[1], column)));
      store_entries(hn::ShiftRight<kToColumn>(chunk & lanes(0xFFFF0000)) | column, list.places + listed);
      store_entries(merge(lanes(63 * kEveryPlane<kPlanes>), two_rows, hn::ShiftLeft<6>(hn::Shr(cells[2], column))),
                    list.around + listed);
    }
    store_entries(load_entries(chunks_ + i), chunks_ + kept);
    for (std::uint32_t* cells : cells_) store_entries(load_entries(cells + i), cells + kept);
    return kept + size - i;
  }

 private:
  /// A lane has room for a row of a chunk and a column to each side, in every plane.
  static constexpr std::int64_t kChunk = kPlanes == 1 ? 16 : 8;
  static constexpr int kToColumn = 28 - NewbornList<kPlanes>::kColumnBits;
  static constexpr std::int64_t kColumns = kChunk * kEntries;

  /// The cell beyond one end of the rows, for the strip that has that end.
  struct RowEnd {
    HWY_INLINE RowEnd(bool is_here, Across beyond, std::int64_t lane, std::int64_t place)
        : bits(hn::IfThenElseZero(hn::Eq(hn::Iota(DrawTag(), 0), lanes(lane)), lanes(kEveryPlane<kPlanes> << place))),
          here(is_here),
          byte(beyond.place / 8),
          shift(32 + beyond.place % 8 - place),
          if_open(beyond.wall ? 0 : ~Word{0}) {}

    HWY_INLINE DrawLanes put(const PlaneRows<kPlanes> rows, DrawLanes cells) const {
      if (!here) return cells;
      Word bytes = 0;
      for (int plane = 0; plane < kPlanes; ++plane) {
        bytes |= Word{reinterpret_cast<const std::uint8_t*>(rows.alive(plane))[byte]} << (32 + 10 * plane);
      }
      return merge(bits, lanes((bytes & if_open) >> shift), cells);
    }

    DrawLanes bits;
    bool here;
    std::int64_t byte;
    std::int64_t shift;
    Word if_open;
  };

  /// A vector of chunks in each row.
  class Strip {
   public:
    HWY_INLINE Strip(const Grid& grid, const Group& group, std::int64_t column)
        : byte_((group.column + column) / 8),
          left_(grid.layout.played_columns - 8 * byte_),
          west_(byte_ == 0, grid.column_at(-1), 0, 0),
          east_(left_ <= kColumns, grid.column_at(grid.layout.played_columns), (left_ - 1) / kChunk,
                (left_ - 1) % kChunk + 2),
          columns_(hn::IfThenElse(hn::FirstN(DrawTag(), std::min(left_, kColumns) / kChunk), lanes(0xFFFF),
                                  hn::IfThenElseZero(hn::Eq(hn::Iota(DrawTag(), 0), lanes(left_ / kChunk)),
                                                     lanes(bit_of(left_ % kChunk) - 1)))) {}

    HWY_INLINE DrawLanes newborns(const Word* alive, const Word* next) const {
      using Chunk = std::conditional_t<kChunk == 16, std::uint16_t, std::uint8_t>;
      const auto chunks = [&](const Word* words) HWY_ATTR {
        return load_narrow_entries(reinterpret_cast<const Chunk*>(words) + byte_ / sizeof(Chunk));
      };
      return hn::AndNot(chunks(alive), chunks(next)) & columns_;
    }

    /// Each chunk's cells from the column before it on, ten bits apart for each plane.
    HWY_INLINE DrawLanes cells(const PlaneRows<kPlanes> rows) const {
      DrawLanes cells = hn::ShiftRight<7>(from_byte_before(rows.alive(0)));
      if constexpr (kPlanes == 3) {
        cells = merge(lanes(0x3FF), cells, hn::ShiftLeft<3>(from_byte_before(rows.alive(1))));
        cells = merge(lanes(0xFFFFF), cells, hn::ShiftLeft<13>(from_byte_before(rows.alive(2))));
      }
      return east_.put(rows, west_.put(rows, cells));
    }

   private:
    /// Bytes move only within blocks of 16, so each block first gets those that it needs: the same ones if they fit.
    static constexpr bool kFitsBlock = kColumns / 8 + 3 <= 16;
    static constexpr auto kLanesOfBlocks = [] {
      std::array<std::uint32_t, kEntries> order{};
      for (std::size_t i = 0; i < order.size(); ++i) order[i] = i / 4 * kChunk / 8 + i % 4;
      return order;
    }();
    static constexpr auto kBytesOfLanes = [] {
      std::array<std::uint8_t, kCells> order{};
      for (std::size_t i = 0; i < order.size(); ++i) order[i] = (kFitsBlock ? i / 4 : i / 4 % 4) * kChunk / 8 + i % 4;
      return order;
    }();

    HWY_INLINE DrawLanes from_byte_before(const Word* row) const {
      const std::uint8_t* first = reinterpret_cast<const std::uint8_t*>(row) + byte_ - 1;
      const auto order = hn::IndicesFromVec(DrawTag(), load_entries(kLanesOfBlocks.data()));
      const Bytes blocks =
          kFitsBlock ? hn::LoadDup128(ByteTag(), first)
                     : hn::BitCast(ByteTag(), hn::TableLookupLanes(hn::BitCast(DrawTag(), load_bytes(first)), order));
      return hn::BitCast(DrawTag(), hn::TableLookupBytes(blocks, load_bytes(kBytesOfLanes.data())));
    }

    std::int64_t byte_;
    std::int64_t left_;  // The row's columns from the strip's first on.
    RowEnd west_;
    RowEnd east_;
    DrawLanes columns_;
  };

  HWY_INLINE std::int64_t keep(std::int64_t size, hn::Mask<DrawTag> which, DrawLanes chunk,
                               const DrawLanes (&cells)[3]) {
    const Packer packer(which);
    store_entries(packer.packed(chunk), chunks_ + size);
    for (int row = 0; row < 3; ++row) store_entries(packer.packed(cells[row]), cells_[row] + size);
    return size + packer.count();
  }

  /// With chunks that have no newborn to keep.
  HWY_INLINE std::int64_t fill_vector(std::int64_t size) {
    store_entries(lanes(1), chunks_ + size);
    for (std::uint32_t* cells : cells_) store_entries(lanes(0), cells + size);
    return kEntries;
  }

  // The row in 4 bits, the chunk's number in 12, and the newborns in 16.
  alignas(64) std::uint32_t chunks_[kQueueRoom];
  std::uint32_t cells_[3][kQueueRoom];
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
