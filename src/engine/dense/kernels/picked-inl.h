// The forms that copy genes from parents picked by chance: `crossover` picks one for each gene, and `clone` one for
// all.
#if defined(VIDA_KERNELS_PICKED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_PICKED_INL_H
#undef VIDA_KERNELS_PICKED_INL_H
#else
#define VIDA_KERNELS_PICKED_INL_H
#endif

#include <bit>

#include "engine/dense/kernels/chunks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Few cells are newborns, and each needs only three of its 78 neighbouring genes. So the newborns of several rows are
/// listed, their parents are picked a vector of the list at a time, and then just those bytes are copied.
template <int kPicks>
class Picked {
 public:
  HWY_INLINE Picked(const Turn& turn, const Band& band, Worker& worker)
      : neighbours_(lanes(0)),
        grid_(turn.grid),
        layout_(grid_.layout),
        draws_(turn.draws(Stream::crossover).plane(grid_.origin.plane + band.plane)),
        scratch_(*reinterpret_cast<Scratch*>(worker.parents.data())),
        band_rows_(band.rows),
        birth_counts_(turn.plan.birth_counts),
        selection_(turn.plan.scenario.selection),
        in_cache_(turn.in_cache) {
    std::uint32_t bits = 0;
    for (const Offset offset : turn.plan.offsets)
      bits |= 1U << (9 * offset.plane + 3 * offset.row + offset.column + 13);
    neighbours_ = lanes(bits);
  }

  template <int kPlanes>
  HWY_INLINE void stage(const PlaneRows<kPlanes> rows, const Segment segment) {
    scratch_.list.push_row(rows, segment);
  }

  HWY_INLINE void inherit(Position first, const Segment segment, const SegmentWords words) {
    // Within a list the rows around each newborn are a fixed distance from those around the first, so none may wrap.
    if (listed_ >= NewbornList::kFull || first_.row == 0 || first.row == layout_.rows - 1) end_segment();
    if (listed_ == 0) first_ = first;
    const std::int64_t end = scratch_.list.add_row(listed_, first.row - first_.row, words, segment.columns);
    note_draws(grid_.row_draws(draws_, first.row).from(segment.first), std::exchange(listed_, end), end);
  }

  /// In place of the walk in parents-inl.h, where ChunkQueue suits, for a group of rows whose neighbours are all in the
  /// slab's own arrays.
  HWY_INLINE void inherit_by_chunks(std::int64_t first_row, std::int64_t rows) {
    Scratch& scratch = scratch_;
    const Layout layout = layout_;
    const Position first{first_row, 0, 0};
    RowTable low_keys;
    RowTable high_keys;
    std::int64_t listed = 0;
    std::int64_t queued = 0;
    const auto take = [&](std::int64_t i, DrawLanes places, DrawLanes around) HWY_ATTR {
      store_entries(places, scratch.list.places() + listed + i);
      const DrawLanes row = hn::ShiftRight<16>(places);
      draw_numbers(listed + i, places, low_keys.at(row), high_keys.at(row), around);
    };
    const auto play_rounds = [&](std::int64_t until) HWY_ATTR {
      while (queued > until) {
        const std::int64_t taken = std::exchange(queued, scratch.queue.round(queued, take));
        if ((listed += taken) >= NewbornList::kFull) give_genes(first, std::exchange(listed, 0));
      }
    };
    // The first and last columns have neighbours across the seam, so they go one by one.
    const std::int64_t last = layout.shape.columns - 1;
    const std::int64_t last_vector = last / 64 / kLanes * kLanes;
    const Bits after_first = bits_between(1, 64 * kLanes);
    const Bits before_last = bits_between(0, last - 64 * last_vector);
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::uint64_t key = grid_.row_draws(draws_, first_row + row).key;
      low_keys.values[row] = static_cast<std::uint32_t>(key);
      high_keys.values[row] = static_cast<std::uint32_t>(key >> 32);
    }
    for (std::int64_t row = 0; row < rows; ++row) {
      const SegmentWords cells{grid_.alive + (first_row + row) * layout.words,
                               grid_.next + (first_row + row) * layout.words};
      for (const std::int64_t column : {std::int64_t{0}, last}) {
        if (HWY_LIKELY((cells.born(column / 64) & bit_of(column)) == 0)) continue;
        take(0, lanes(row << 16 | column), lanes(cells_around(cells.alive, column)));
        if (++listed >= NewbornList::kFull) give_genes(first, std::exchange(listed, 0));
      }
      for (std::int64_t word = 0; word <= last_vector;) {
        for (const std::int64_t end = std::min(word + ChunkQueue::kMostWords, last_vector + 1); word < end;
             word += kLanes) {
          Bits born = without(load(cells.next + word), load(cells.alive + word));
          if (word == 0) born = born & after_first;
          if (word == last_vector) born = born & before_last;
          if (!any(born)) continue;
          queued = scratch.queue.add(queued, born, row, word, cells.alive + word, layout.words);
          if (!in_cache_) prefetch_genes((first_row + row + 1) * layout.gene_pitch + 64 * word);
        }
        play_rounds(ChunkQueue::kFew);
      }
    }
    play_rounds(0);
    if (listed != 0) give_genes(first, listed);
  }

  HWY_INLINE void end_segment() {
    if (listed_ != 0) give_listed_genes(first_, std::exchange(listed_, 0));
  }

 private:
  static constexpr std::uint32_t kWestward = 0x1249249;  ///< The neighbours in the column before.

  /// The arrays have an entry for each listed newborn.
  struct Scratch {
    NewbornList list;
    ChunkQueue queue;
    alignas(64) std::uint32_t low_keys[NewbornList::kRoom];
    std::uint32_t high_keys[NewbornList::kRoom];
    std::uint32_t alive[NewbornList::kRoom];            ///< Its live neighbours; at last, its byte.
    std::uint32_t parents[kPicks][NewbornList::kRoom];  ///< For each pick its parent's number, then bit, then byte.
  };
  static_assert(sizeof(Scratch) <= Worker::kParentBytes);

  /// For values below 2^16 of whose product only the high half is wanted: cheaper than a 32-bit multiplication.
  static HWY_INLINE Shorts narrow(DrawLanes values) { return hn::BitCast(ShortTag(), values); }
  static HWY_INLINE DrawLanes widen(Shorts values) { return hn::BitCast(DrawTag(), values); }

  static HWY_INLINE DrawLanes count_parents(DrawLanes bits) {
    if constexpr (HWY_TARGET == HWY_AVX3_DL) return hn::PopulationCount(bits);
    const Bytes counts = hn::PopulationCount(hn::BitCast(ByteTag(), bits));
    return hn::ShiftRight<24>(hn::Mul(hn::BitCast(DrawTag(), counts), lanes(0x01010101)));
  }

  /// `whole * draw >> 32`.
  static HWY_INLINE DrawLanes share_of(DrawLanes whole, DrawLanes draw) {
    const auto odd_lanes = [](DrawLanes values) HWY_ATTR {
      return hn::BitCast(DrawTag(), hn::ShiftRight<32>(hn::BitCast(WordTag(), values)));
    };
    return hn::OddEven(hn::BitCast(DrawTag(), hn::MulEven(odd_lanes(whole), odd_lanes(draw))),
                       odd_lanes(hn::BitCast(DrawTag(), hn::MulEven(whole, draw))));
  }

  HWY_INLINE int most_parents() const { return static_cast<int>(std::bit_width(birth_counts_)) - 1; }

  /// The bytes from a cell to its neighbour at a place from 0 to 26, where nothing wraps.
  class Distances {
   public:
    explicit HWY_INLINE Distances(const Layout& layout)
        : row_step_(lanes(layout.shape.columns - 3)),
          plane_step_(lanes(layout.gene_plane_pitch - 3 * layout.shape.columns)),
          corner_(lanes(layout.gene_plane_pitch + layout.shape.columns + 1)),
          rows_(of_rows(hn::Iota(DrawTag(), 0))),
          last_row_(of_rows(lanes(8))) {}

    HWY_INLINE DrawLanes to(DrawLanes place) const {
      const DrawLanes row = third(place);
      if constexpr (kEntries < 8) return hn::Add(place, of_rows(row));
      // Lanes past the list's end hold any place.
      const DrawLanes found = hn::TableLookupLanes(rows_, hn::IndicesFromVec(DrawTag(), row & lanes(kEntries - 1)));
      return hn::Add(place, kEntries > 8 ? found : hn::IfThenElse(hn::Eq(row, lanes(8)), last_row_, found));
    }

   private:
    static HWY_INLINE DrawLanes third(DrawLanes small) {
      return widen(hn::MulHigh(narrow(small), shorts(0x10000 / 3 + 1)));
    }
    HWY_INLINE DrawLanes of_rows(DrawLanes row) const {
      return hn::Sub(hn::Add(hn::Mul(row, row_step_), hn::Mul(third(row), plane_step_)), corner_);
    }

    DrawLanes row_step_;
    DrawLanes plane_step_;
    DrawLanes corner_;
    DrawLanes rows_;
    DrawLanes last_row_;
  };

  HWY_INLINE void note_draws(RowDraws draws, std::int64_t start, std::int64_t end) const {
    Scratch& scratch = scratch_;
    for (std::int64_t group = start; group < end; group += NewbornList::kOverrun) {
      for (std::int64_t i = 0; i < NewbornList::kOverrun; i += kEntries) {
        store_entries(lanes(draws.key), scratch.low_keys + group + i);
        store_entries(lanes(draws.key >> 32), scratch.high_keys + group + i);
      }
    }
  }

  static HWY_INLINE Bits bits_between(std::int64_t first, std::int64_t end) {
    Word words[kLanes];
    const auto below = [](std::int64_t bit) { return bit >= 64 ? ~Word{0} : (bit <= 0 ? 0 : bit_of(bit) - 1); };
    for (std::int64_t i = 0; i < kLanes; ++i) words[i] = below(end - 64 * i) & ~below(first - 64 * i);
    return load(words);
  }

  /// Of the cells in a vector of words.
  HWY_INLINE void prefetch_genes(std::int64_t byte) const {
    for (const std::uint8_t* genes : grid_.genes) {
#pragma GCC unroll 8
      for (int line = 0; line < kLanes; ++line) __builtin_prefetch(genes + byte + 64 * line, 0, 2);
    }
  }

  /// As NewbornList::cells_around, for one cell of a flat board's row.
  HWY_INLINE Word cells_around(const Word* row, std::int64_t column) const {
    Word around = 0;
    for (int cell = 0; cell < 9; ++cell) {
      const auto [place, wall] = grid_.column_at(column + cell % 3 - 1);
      if (!wall) around |= (row[(cell / 3 - 1) * layout_.words + place / 64] >> place % 64 & 1) << (9 + cell);
    }
    return around;
  }

  HWY_NOINLINE void give_listed_genes(Position first, std::int64_t count) const {
    const Scratch& scratch = scratch_;
    for (std::int64_t i = 0; i < count; i += kEntries) {
      draw_numbers(i, load_entries(scratch.list.places() + i), load_entries(scratch.low_keys + i),
                   load_entries(scratch.high_keys + i), scratch.list.cells_around(i));
    }
    give_genes(first, count);
  }

  /// In short loops, each of whose constants fit in registers.
  HWY_NOINLINE void give_genes(Position first, std::int64_t count) const {
    const bool weighs = kPicks == 1 && selection_ != 0;
    if (!weighs) drop_earlier_parents(count);
    if (!is_inside(first)) return copy_across_edges(first, count);
    weighs ? weigh_parents(first, count) : locate_parents(first, count);
    copy_genes(first, count);
  }

  /// For a vector of the list, from entry i on.
  HWY_INLINE void draw_numbers(std::int64_t i, DrawLanes places, DrawLanes low_key, DrawLanes high_key,
                               DrawLanes around) const {
    Scratch& scratch = scratch_;
    const DrawLanes stepped = hn::Mul(places & lanes(0xFFFF), lanes(kColumnStep));
    const DrawLanes draw = finish_draws(mix_high_halves(hn::Add(stepped, low_key), high_key));
    const DrawLanes alive = neighbours_ & around;
    store_entries(alive, scratch.alive + i);
    if constexpr (kPicks == 1) {
      // With equal weights, the running sum passes the drawn share of the whole at that share of the parents.
      return store_entries(selection_ != 0 ? draw : share_of(count_parents(alive), draw), scratch.parents[0] + i);
    }
    const Shorts parents = narrow(count_parents(alive));
    // With a ten-bit field at the top of 16 bits, field * parents >> 10 is the product's high half.
    const DrawLanes fields[] = {hn::ShiftLeft<6>(draw), hn::ShiftRight<4>(draw), hn::ShiftRight<14>(draw)};
    for (int gene = 0; gene < kPicks; ++gene) {
      store_entries(widen(hn::MulHigh(narrow(fields[gene] & lanes(0xFFC0)), parents)), scratch.parents[gene] + i);
    }
  }

  /// Leaves each pick's parent as the lowest bit.
  HWY_INLINE void drop_earlier_parents(std::int64_t count) const {
    Scratch& scratch = scratch_;
    const int highest_number = most_parents() - 1;
    for (std::int64_t i = 0; i < count; i += kEntries) {
      DrawLanes later = load_entries(scratch.alive + i);
      DrawLanes left[kPicks];
      DrawLanes numbers[kPicks];
      for (int pick = 0; pick < kPicks; ++pick) {
        left[pick] = later;
        numbers[pick] = load_entries(scratch.parents[pick] + i);
      }
      DrawLanes number = lanes(0);
      for (int round = 0; round < highest_number; ++round) {
        number = hn::Add(number, lanes(1));
        later = later & hn::Sub(later, lanes(1));
        for (int pick = 0; pick < kPicks; ++pick) {
          left[pick] = hn::IfThenElse(hn::Eq(numbers[pick], number), later, left[pick]);
        }
      }
      for (int pick = 0; pick < kPicks; ++pick) store_entries(left[pick], scratch.parents[pick] + i);
    }
  }

  /// Whether every parent of a list is in the slab's own arrays without wrapping rows or planes, and near enough for
  /// a 32-bit distance, and every newborn has one.
  HWY_INLINE bool is_inside(Position first) const {
    const bool flat = layout_.shape.flat();
    const std::int64_t farthest = (band_rows_ + 2) * layout_.shape.columns + (flat ? 0 : layout_.gene_plane_pitch);
    return first.row > 0 && first.row < layout_.rows - 1 && farthest <= INT32_MAX && (birth_counts_ & 1) == 0 &&
           layout_.shape.columns > 1 && (flat || (first.plane > 0 && first.plane < layout_.planes - 1));
  }

  /// Where a vector of listed newborns and their neighbours lie, in bytes from the start of the list's first row.
  class Whereabouts {
   public:
    HWY_INLINE Whereabouts(DrawLanes places, Position first, const Layout& layout) {
      const DrawLanes columns = lanes(layout.shape.columns);
      const DrawLanes column = hn::Add(places & lanes(0xFFFF), lanes(first.column));
      const auto is_first = hn::Eq(column, lanes(0));
      const auto is_last = hn::Eq(column, lanes(layout.shape.columns - 1));
      own_ = hn::Add(hn::Mul(hn::ShiftRight<16>(places), columns), column);
      across_seam_ = hn::IfThenElse(is_first, lanes(kWestward), hn::IfThenElseZero(is_last, lanes(kWestward << 2)));
      wrapped_ = hn::IfThenElse(is_first, hn::Add(own_, columns), hn::Sub(own_, columns));
    }

    HWY_INLINE DrawLanes own() const { return own_; }
    /// The neighbour that has the lowest bit.
    HWY_INLINE DrawLanes first_of(DrawLanes neighbours, const Distances& distances) const {
      const DrawLanes bit = neighbours & hn::Sub(lanes(0), neighbours);
      return hn::Add(hn::IfThenElse(hn::TestBit(across_seam_, bit), wrapped_, own_), distances.to(place_of(bit)));
    }

   private:
    DrawLanes own_;
    DrawLanes across_seam_;
    DrawLanes wrapped_;
  };

  HWY_INLINE void locate_parents(Position first, std::int64_t count) const {
    Scratch& scratch = scratch_;
    const Layout layout = layout_;
    const Distances distances(layout);
    for (std::int64_t i = 0; i < count; i += kEntries) {
      const Whereabouts newborns(load_entries(scratch.list.places() + i), first, layout);
      for (std::uint32_t* parents : scratch.parents) {
        store_entries(newborns.first_of(load_entries(parents + i), distances), parents + i);
      }
      store_entries(newborns.own(), scratch.alive + i);
    }
  }

  /// Picks and locates the one parent under selection. Each round takes the next parent of a group of newborns.
  HWY_INLINE void weigh_parents(Position first, std::int64_t count) const {
    constexpr std::int64_t kGroup = NewbornList::kOverrun;
    Scratch& scratch = scratch_;
    const Layout layout = layout_;
    const Distances distances(layout);
    const std::uint8_t* first_genes = &grid_.genes[0][layout.gene_index({first.row, 0, first.plane})];
    const int rounds = most_parents();
    alignas(64) std::uint32_t bytes[26][kGroup];
    alignas(64) std::uint32_t sums[26][kGroup];  // At first all ones for a parent, then the running sum of weights.
    alignas(64) std::uint8_t genes[26][kGroup];
    for (std::int64_t group = 0; group < count; group += kGroup) {
      const std::int64_t size = std::min(count - group, kGroup);
      for (std::int64_t i = 0; i < size; i += kEntries) {
        const Whereabouts newborns(load_entries(scratch.list.places() + group + i), first, layout);
        DrawLanes later = load_entries(scratch.alive + group + i);
        store_entries(newborns.own(), scratch.alive + group + i);
        for (int round = 0; round < rounds; ++round, later = later & hn::Sub(later, lanes(1))) {
          const auto none = hn::Eq(later, lanes(0));
          store_entries(hn::IfThenElse(none, newborns.own(), newborns.first_of(later, distances)), bytes[round] + i);
          store_entries(hn::VecFromMask(DrawTag(), hn::Not(none)), sums[round] + i);
        }
      }
      for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
        for (std::int64_t i = 0; i < size; ++i)
          genes[round][i] = first_genes[static_cast<std::int32_t>(bytes[round][i])];
      }
      for (std::int64_t i = 0; i < size; i += kEntries) {
        DrawLanes sum = lanes(0);
        for (int round = 0; round < rounds; ++round) {
          const DrawLanes gene = load_narrow_entries(genes[round] + i);
          const DrawLanes weight =
              hn::Add(widen(hn::Mul(narrow(gene), shorts(static_cast<int>(selection_)))), lanes(256));
          store_entries(sum = hn::Add(sum, weight & load_entries(sums[round] + i)), sums[round] + i);
        }
        const hn::RebindToSigned<DrawTag> as_signed;
        const auto drawn = hn::BitCast(as_signed, share_of(sum, load_entries(scratch.parents[0] + group + i)));
        DrawLanes picked = load_entries(bytes[rounds - 1] + i);
        for (int round = rounds - 2; round >= 0; --round) {
          const auto passed = hn::Gt(hn::BitCast(as_signed, load_entries(sums[round] + i)), drawn);
          picked = hn::IfThenElse(hn::RebindMask(DrawTag(), passed), load_entries(bytes[round] + i), picked);
        }
        store_entries(picked, scratch.parents[0] + group + i);
      }
    }
  }

  HWY_INLINE void copy_genes(Position first, std::int64_t count) const {
    const std::int64_t start = layout_.gene_index({first.row, 0, first.plane});
    std::uint8_t* const bytes[] = {&grid_.genes[0][start], &grid_.genes[1][start], &grid_.genes[2][start]};
    const Scratch& scratch = scratch_;
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < count; ++i) {
      const std::uint32_t byte = scratch.alive[i];
      Genes genes;
      for (int gene = 0; gene < 3; ++gene)
        genes[gene] = bytes[gene][static_cast<std::int32_t>(scratch.parents[gene % kPicks][i])];
      for (int gene = 0; gene < 3; ++gene) bytes[gene][byte] = genes[gene];
    }
  }

  HWY_INLINE void copy_across_edges(Position first, std::int64_t count) const {
    const std::int64_t columns = layout_.shape.columns;
    const bool flat = layout_.shape.flat();
    RowSource rows[9] = {};
    for (int row = flat ? 3 : 0; row < (flat ? 6 : 9); ++row) {
      rows[row] = grid_.source(first.plane + row / 3 - 1, first.row + row % 3 - 1);
    }
    const std::int64_t start = layout_.gene_index({first.row, 0, first.plane});
    std::uint8_t* const out[] = {&grid_.genes[0][start], &grid_.genes[1][start], &grid_.genes[2][start]};
    const Scratch& scratch = scratch_;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t row_start = (scratch.list.places()[i] >> 16) * columns;
      const std::int64_t column = first.column + (scratch.list.places()[i] & 0xFFFF);
      const std::int64_t beside[] = {grid_.column_at(column - 1).place, column, grid_.column_at(column + 1).place};
      const auto gene_of_first = [&](std::uint32_t parents, int gene) -> std::uint32_t {
        const auto place = static_cast<unsigned>(__builtin_ctz(parents | 1U << 26));
        return parents == 0 ? 0 : rows[place / 3].genes[gene][row_start + beside[place % 3]];
      };
      std::uint32_t left = scratch.parents[0][i];
      if (kPicks == 1 && selection_ != 0) {
        const auto weight = [&](std::uint32_t parents) { return 256 + selection_ * gene_of_first(parents, 0); };
        std::uint64_t whole = 0;
        for (std::uint32_t later = scratch.alive[i]; later != 0; later &= later - 1) whole += weight(later);
        const std::uint64_t drawn = whole * left >> 32;
        left = scratch.alive[i];
        for (std::uint64_t sum = 0; left != 0 && (sum += weight(left)) <= drawn;) left &= left - 1;
      }
      for (int gene = 0; gene < 3; ++gene) {
        out[gene][row_start + column] = gene_of_first(kPicks == 1 ? left : scratch.parents[gene % kPicks][i], gene);
      }
    }
  }

  DrawLanes neighbours_;
  const Grid& grid_;
  const Layout& layout_;
  PlaneDraws draws_;
  Scratch& scratch_;
  std::int64_t band_rows_;
  Counts birth_counts_;
  std::uint32_t selection_;
  bool in_cache_;
  Position first_;  // The start of the segment in the list's first row.
  std::int64_t listed_ = 0;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
