// Reading a vector of cells together with their neighbours to the west and east. The readers differ in where they find
// the bit that each word lacks, and a kernel takes the cheapest that suits the vector's place in its row.
#if defined(VIDA_KERNELS_READERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_READERS_INL_H
#undef VIDA_KERNELS_READERS_INL_H
#else
#define VIDA_KERNELS_READERS_INL_H
#endif

#include "circuits/bits-inl.h"
#include "engine/dense/turn.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Whether the vector that starts at that word of a row holds the first or the last word of a row, and that matters.
HWY_INLINE bool at_seam(const Turn& turn, std::int64_t word) {
  return (word == 0 || word + kLanes >= turn.grid.layout.words) && !turn.plan.seams.are_dead;
}

/// Reads words that are not at either end of their row. The bit that a shift lacks comes from the next word, which an
/// unaligned load puts in the same lane:
///
///   load(at - 1)   [ w0 | w1 | w2 | w3 ]  >> 63
///   load(at)       [ w1 | w2 | w3 | w4 ]  << 1     or-ed: each cell's neighbour to the west
struct InnerReader {
  HWY_INLINE Sides read(const Word* at) const { return whole_sides(load(at - 1), load(at), load(at + 1)); }
  HWY_INLINE Bits only_columns(Bits bits) const { return bits; }
};

/// Reads the first vector of a row of several whole ones, or the last. The missing word is in that at the other end.
template <bool kFirst>
class EndReader {
 public:
  explicit HWY_INLINE EndReader(const Turn& turn)
      : wraps_(all_if(turn.grid.layout.edges == Edges::wrap)), other_end_(turn.grid.layout.words - kLanes) {}

  static HWY_INLINE bool fits(const Layout& layout) {
    return layout.shape.columns % (64 * kLanes) == 0 && layout.words > kLanes;
  }

  HWY_INLINE Sides read(const Word* at) const {
    const Bits centre = load(at);
    if constexpr (kFirst)
      return whole_sides(lanes_from<kLanes - 1>(load(at + other_end_) & wraps_, centre), centre, load(at + 1));
    return whole_sides(load(at - 1), centre, lanes_from<1>(centre, load(at - other_end_) & wraps_));
  }
  HWY_INLINE Bits only_columns(Bits bits) const { return bits; }

 private:
  Bits wraps_;
  std::int64_t other_end_;
};

/// The same shifts for the readers below, where a word or the one before it may be its row's last, and so not full.
/// What they read past a row's last column is noise.
class SeamShifts {
 public:
  /// For vectors that start at that word of a row.
  HWY_INLINE SeamShifts(const Turn& turn, std::int64_t word)
      : west_(load(&turn.plan.seams.west_shift[word])),
        east_(load(&turn.plan.seams.east_shift[word])),
        east_is_open_(hn::VecFromMask(WordTag(), hn::Ne(east_, hn::Set(WordTag(), Seams::kWall)))) {
#if HWY_TARGET == HWY_AVX3_DL
    east_ = hn::Min(east_, hn::Set(WordTag(), 63));
#endif
  }

  HWY_INLINE Sides sides(Bits before, Bits centre, Bits after) const {
#if HWY_TARGET == HWY_AVX3_DL
    // A word's cells are first moved to its top, where a shift of two words as one expects them.
    const Bits top = hn::Set(WordTag(), 63);
    return {Bits{_mm512_shldi_epi64(centre.raw, shift_left(before, hn::Sub(top, west_)).raw, 1)}, centre,
            Bits{_mm512_shldv_epi64((after & east_is_open_).raw, hn::Shl(centre, hn::Sub(top, east_)).raw, east_.raw)}};
#else
    return {hn::Add(centre, centre) | shift_right(before, west_), centre,
            hn::ShiftRight<1>(centre) | shift_left(after, east_)};
#endif
  }

 private:
  Bits west_;
  Bits east_;
  [[maybe_unused]] Bits east_is_open_;
};

/// Reads vectors that hold whole rows, so that every missing bit is in another lane.
class RowReader {
 public:
  explicit HWY_INLINE RowReader(const Turn& turn)
      : shifts_(turn, 0), before_(lanes_beside(turn, -1)), after_(lanes_beside(turn, 1)) {}

  static HWY_INLINE bool fits(const Turn& turn) { return turn.plan.seams.vector_period == kLanes; }

  HWY_INLINE Sides read(const Word* at) const {
    const Bits centre = load(at);
    return shifts_.sides(hn::TableLookupLanes(centre, before_), centre, hn::TableLookupLanes(centre, after_));
  }

 private:
  using Order = decltype(hn::IndicesFromVec(WordTag(), no_bits()));

  /// A row that fits has a power of two of words, so the low bits of a lane's number are its place in the row.
  static HWY_INLINE Order lanes_beside(const Turn& turn, int step) {
    const Bits lane = hn::Iota(WordTag(), 0);
    const Bits in_row = hn::Set(WordTag(), turn.grid.layout.words - 1);
    const Bits moved = hn::Add(lane, hn::Set(WordTag(), step));
    return hn::IndicesFromVec(WordTag(), (moved & in_row) | without(lane, in_row));
  }

  SeamShifts shifts_;
  Order before_;
  Order after_;
};

/// Reads vectors that hold no more than one row, so that only two lanes look beyond them, each for a single word.
class EdgeReader {
 public:
  HWY_INLINE EdgeReader(const Turn& turn, std::int64_t word)
      : shifts_(turn, word),
        columns_(load(&turn.plan.seams.columns[word])),
        not_last_(hn::FirstN(WordTag(), std::min(kLanes, turn.grid.layout.words - word) - 1)),
        west_(word == 0 ? turn.grid.layout.words - 1 : -1),
        east_(word + kLanes >= turn.grid.layout.words ? -word : kLanes) {}

  HWY_INLINE Sides read(const Word* at) const {
    const Bits centre = load(at);
    const Bits west = hn::Set(WordTag(), at[west_]);
    const Bits east = hn::Set(WordTag(), at[east_]);
#if VIDA_AVX512
    const Bits before = lanes_from<kLanes - 1>(west, centre);
    const Bits after{_mm512_mask_alignr_epi64(east.raw, not_last_.raw, centre.raw, centre.raw, 1)};
#else
    const Bits before = hn::IfThenElse(hn::FirstN(WordTag(), 1), west, load(at - 1));
    const Bits after = hn::IfThenElse(not_last_, load(at + 1), east);
#endif
    return shifts_.sides(before, centre, after);
  }
  /// Removes the noise.
  HWY_INLINE Bits only_columns(Bits bits) const { return bits & columns_; }

 private:
  SeamShifts shifts_;
  Bits columns_;
  hn::Mask<WordTag> not_last_;
  std::int64_t west_;
  std::int64_t east_;
};

/// Reads any words: a lane at one end of its row takes its missing bit from the other end.
class SeamReader {
 public:
  HWY_INLINE SeamReader(const Turn& turn, std::int64_t word)
      : shifts_(turn, word),
        is_first_(load(&turn.plan.seams.is_first[word])),
        is_last_(load(&turn.plan.seams.is_last[word])),
        words_(turn.grid.layout.words) {}

  HWY_INLINE Sides read(const Word* at) const {
    return shifts_.sides(hn::IfVecThenElse(is_first_, load(at + words_ - 1), load(at - 1)), load(at),
                         hn::IfVecThenElse(is_last_, load(at - words_ + 1), load(at + 1)));
  }

 private:
  SeamShifts shifts_;
  Bits is_first_;
  Bits is_last_;
  std::int64_t words_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
