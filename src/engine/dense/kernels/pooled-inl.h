// The forms that pool all the parents' genes: `average`, `ranked` and `peak`.
#if defined(VIDA_KERNELS_POOLED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_POOLED_INL_H
#undef VIDA_KERNELS_POOLED_INL_H
#else
#define VIDA_KERNELS_POOLED_INL_H
#endif

#include "engine/dense/kernels/parents-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// What a newborn takes of one gene. A dead neighbour adds 0 to a pool, so the lowest is pooled as the highest
/// complement.
enum class Take : std::uint8_t { mean, highest, lowest, peak };

/// The rounded mean for one number of parents, as a multiplication that rounds.
class FixedParents {
 public:
  /// For more, the reciprocal's error would show.
  static constexpr int kMost = 12;

  explicit HWY_INLINE FixedParents(int count)
      : count_(shorts(count)), reciprocal_(shorts(count <= 1 ? 0x7FFF : (0x8000 + count - 1) / count)) {}

  HWY_INLINE Shorts count() const { return count_; }
  HWY_INLINE Shorts mean(Shorts sum) const {
    const hn::RebindToSigned<ShortTag> tag;
    return hn::BitCast(ShortTag(), hn::MulFixedPoint15(hn::BitCast(tag, sum), hn::BitCast(tag, reciprocal_)));
  }

 private:
  Shorts count_;
  Shorts reciprocal_;
};

/// The rounded mean for each cell's own number of parents: an estimate that is at most 1 short, then corrected.
class CountedParents {
 public:
  explicit HWY_INLINE CountedParents(Shorts count) : count_(count), divisor_(hn::Max(count, shorts(1))) {
    const DrawLanes pairs = hn::BitCast(DrawTag(), divisor_);
    const DrawLanes low = reciprocal(pairs & hn::Set(DrawTag(), 0xFFFF));
    reciprocal_ = hn::BitCast(ShortTag(), low | hn::ShiftLeft<16>(reciprocal(hn::ShiftRight<16>(pairs))));
  }

  HWY_INLINE Shorts count() const { return count_; }
  HWY_INLINE Shorts mean(Shorts sum) const {
    const hn::RebindToSigned<ShortTag> signed_tag;
    const Shorts rounded = hn::Add(sum, hn::ShiftRight<1>(count_));
    const Shorts above = hn::Add(hn::MulHigh(rounded, reciprocal_), shorts(1));
    const auto too_high = hn::Gt(hn::BitCast(signed_tag, hn::Mul(above, divisor_)), hn::BitCast(signed_tag, rounded));
    return hn::Add(above, hn::BitCast(ShortTag(), hn::VecFromMask(signed_tag, too_high)));
  }

 private:
  static HWY_INLINE DrawLanes reciprocal(DrawLanes divisor) {
    const hn::RebindToSigned<DrawTag> signed_tag;
    const hn::RebindToFloat<DrawTag> float_tag;
    const auto quotient =
        hn::Div(hn::Set(float_tag, 65535.0F), hn::ConvertTo(float_tag, hn::BitCast(signed_tag, divisor)));
    return hn::BitCast(DrawTag(), hn::ConvertTo(signed_tag, quotient));
  }

  Shorts count_;
  Shorts divisor_;
  Shorts reciprocal_;
};

/// The one number of parents that every newborn has, or -1 if it varies or is too high for FixedParents.
inline int fixed_parents(const Plan& plan) {
  const bool fixed = hwy::PopCount(plan.birth_counts) == 1 && plan.birth_counts <= counts(FixedParents::kMost);
  return fixed ? __builtin_ctz(plan.birth_counts) : -1;
}

/// Computes genes for whole vectors of cells, and keeps the newborns'. On the full neighbourhood a staged row is
/// already pooled through the planes, so a newborn pools three rows and three columns. On the others each plane is
/// staged by itself and a newborn pools its offsets. With kCounted the parents are counted too, as a fourth channel.
template <Take kFirst, Take kSecond, Take kThird, bool kCounted>
class Pooled {
 public:
  HWY_INLINE Pooled(const Turn& turn, Worker& worker)
      : fixed_(std::max(fixed_parents(turn.plan), 0)),
        staged_(reinterpret_cast<std::uint16_t*>(worker.parents.data()) + kPlane),
        offsets_(turn.plan.offsets),
        full_(turn.plan.scenario.rule.neighbourhood == Neighbourhood::full) {
    for (int row = 0; row < 3; ++row) rows_[row] = staged_ + row * kRow;
  }

  template <int kPlanes>
  HWY_INLINE void stage(const PlaneRows<kPlanes> rows, const Segment& segment) {
    std::uint16_t* to = std::exchange(rows_[0], rows_[1]);
    rows_[1] = std::exchange(rows_[2], to);
    if (full_) {
      pool_planes(rows, segment, to);
      pool_ends(rows, segment, to);
      return;
    }
    for (int i = 0; i < kPlanes; ++i) {
      const PlaneRows<1> alone{rows.planes + i, rows.word, rows.byte, i + 1 == kPlanes ? rows.ahead : 0};
      pool_planes(alone, segment, to + (i - kPlanes / 2) * kPlane);
      pool_ends(alone, segment, to + (i - kPlanes / 2) * kPlane);
    }
  }

  HWY_INLINE void inherit(const NewbornRow& row, std::int64_t columns) const {
    full_ ? write_squares(row, columns) : write_offsets(row, columns);
  }

 private:
  static constexpr int kChannels = kCounted ? 4 : 3;
  static constexpr Take kTakes[] = {kFirst, kSecond, kThird, Take::mean};
  /// A staged row has, for each channel, a run of the even columns and a run of the odd ones.
  static constexpr int kRun = kSegmentColumns / 2 + 32;
  static constexpr int kPlane = kChannels * 2 * kRun;
  static constexpr int kRow = 3 * kPlane;
  static_assert(3 * kRow * sizeof(std::uint16_t) <= Worker::kParentBytes);

  struct Pools {
    Shorts even;
    Shorts odd;
  };

  static constexpr std::int64_t cell(std::int64_t column) { return (column & 1) * kRun + (column >> 1); }

  static HWY_INLINE Shorts get(const std::uint16_t* from, int channel) {
    return hn::LoadU(ShortTag(), from + channel * 2 * kRun);
  }
  static HWY_INLINE void put(Shorts values, std::uint16_t* to, int channel) {
    hn::StoreU(values, ShortTag(), to + channel * 2 * kRun);
  }
  static HWY_INLINE Shorts pool(int channel, Shorts a, Shorts b) {
    return kTakes[channel] == Take::mean ? hn::Add(a, b) : hn::Max(a, b);
  }

  /// What each cell adds to a channel's pool.
  static HWY_INLINE Bytes share(const RowSource& from, int channel, std::int64_t byte, hn::Mask<ByteTag> alive) {
    const Bytes values = channel == 3 ? hn::Set(ByteTag(), 1) : load_bytes(from.genes[channel] + byte);
    return hn::IfThenElseZero(alive, kTakes[channel] == Take::lowest ? hn::Not(values) : values);
  }

  template <int kPlanes>
  static HWY_INLINE void pool_planes(const PlaneRows<kPlanes> rows, const Segment& segment,
                                     std::uint16_t* HWY_RESTRICT out) {
    const RowSource* HWY_RESTRICT planes = rows.planes;
    std::int64_t bit = rows.word * 64 + segment.first;
    for (std::int64_t byte = rows.byte + segment.first, end = byte + segment.columns; byte < end;
         byte += kCells, bit += kCells, out += kCells / 2) {
      hn::Mask<ByteTag> alive[kPlanes];
      for (int plane = 0; plane < kPlanes; ++plane) alive[plane] = mask_at(planes[plane].alive, bit);
#pragma GCC unroll 4
      for (int channel = 0; channel < kChannels; ++channel) {
        if (channel < 3) rows.prefetch(channel, byte);
        // Sums wrap, so the odd columns can be taken out of them afterwards.
        const bool sums = kTakes[channel] == Take::mean && kPlanes > 1;
        Shorts even = shorts(0);
        Shorts odd = shorts(0);
        for (int plane = 0; plane < kPlanes; ++plane) {
          const Bytes values = share(planes[plane], channel, byte, alive[plane]);
          even = pool(channel, even, sums ? hn::BitCast(ShortTag(), values) : even_columns(values));
          odd = pool(channel, odd, odd_columns(values));
        }
        put(sums ? hn::Sub(even, hn::ShiftLeft<8>(odd)) : even, out, channel);
        put(odd, out + kRun, channel);
      }
    }
  }

  /// Adds the columns before and after the segment.
  template <int kPlanes>
  static HWY_INLINE void pool_ends(const PlaneRows<kPlanes> from, const Segment& segment, std::uint16_t* to) {
    if (segment.is_ring() && segment.columns % kCells == 0) {
      // The column beyond each end is in the right lane of the vector at the other. Whole vectors load sooner.
      std::uint16_t* end = to + segment.columns / 2;
#pragma GCC unroll 4
      for (int channel = 0; channel < kChannels; ++channel) {
        put(get(end + cell(1 - kCells), channel), to + cell(1 - kCells), channel);
        put(get(to, channel), end, channel);
      }
    } else if (segment.is_ring()) {
      for (std::uint16_t* run = to; run < to + kPlane; run += 2 * kRun) {
        run[cell(-1)] = run[cell(segment.west.place)];
        run[cell(segment.columns)] = run[cell(0)];
      }
    } else {
      pool_cell(from, segment.west, to + cell(-1));
      pool_cell(from, segment.east, to + cell(segment.columns));
    }
  }

  template <int kPlanes>
  static HWY_INLINE void pool_cell(const PlaneRows<kPlanes> from, Across beyond, std::uint16_t* to) {
    if (beyond.wall) {
      for (int channel = 0; channel < kChannels; ++channel) to[channel * 2 * kRun] = 0;
      return;
    }
    const std::int64_t column = beyond.place;
#pragma GCC unroll 4
    for (int channel = 0; channel < kChannels; ++channel) {
      int pooled = 0;
      for (int plane = 0; plane < kPlanes; ++plane) {
        const int value = channel == 3 ? 1 : from.planes[plane].genes[channel][from.byte + column];
        const int added =
            (kTakes[channel] == Take::lowest ? 255 - value : value) & -static_cast<int>(from.alive_at(plane, column));
        pooled = kTakes[channel] == Take::mean ? pooled + added : std::max(pooled, added);
      }
      to[channel * 2 * kRun] = static_cast<std::uint16_t>(pooled);
    }
  }

  /// Gives a vector's newborns their genes. `pools(channel)` is called once for each, and returns its Pools.
  template <class PoolsOf>
  HWY_INLINE void write(const FixedParents fixed, const NewbornRow& row, std::int64_t column,
                        const PoolsOf& pools_of) const {
    const auto is_born = mask_at(row.born, column);
    const auto write_genes = [&](const auto& even_parents, const auto& odd_parents) HWY_ATTR {
#pragma GCC unroll 3
      for (int gene = 0; gene < 3; ++gene) {
        const Pools pools = pools_of(gene);
        // A cell that is no newborn can have more than the fixed number of parents, and so a mean above 255.
        const Shorts even = take(gene, pools.even, even_parents) & shorts(0xFF);
        store_where(is_born, join_columns(even, take(gene, pools.odd, odd_parents)), row.genes[gene] + column);
      }
    };
    if constexpr (kCounted) {
      const Pools counts = pools_of(3);
      write_genes(CountedParents(counts.even), CountedParents(counts.odd));
    } else {
      write_genes(fixed, fixed);
    }
  }

  /// Pools the staged runs of the neighbourhood's offsets.
  HWY_INLINE void write_offsets(const NewbornRow row, std::int64_t columns) const {
    const std::uint16_t* terms[2][12];
    const int count = offsets_.size();
    for (int i = 0; i < count; ++i) {
      const Offset offset = offsets_[i];
      for (int parity = 0; parity < 2; ++parity) {
        terms[parity][i] = rows_[1 + offset.row] + offset.plane * kPlane + cell(parity + offset.column);
      }
    }
    for (std::int64_t column = 0; column < columns; column += kCells) {
      if (bits_at(row.born, column) == 0) continue;
      Pools pools[kChannels];
      for (Pools& each : pools) each = {shorts(0), shorts(0)};
      for (int i = 0; i < count; ++i) {
        for (int channel = 0; channel < kChannels; ++channel) {
          pools[channel] = {pool(channel, pools[channel].even, get(terms[0][i] + (column >> 1), channel)),
                            pool(channel, pools[channel].odd, get(terms[1][i] + (column >> 1), channel))};
        }
      }
      write(fixed_, row, column, [&](int channel) HWY_ATTR { return pools[channel]; });
    }
  }

  /// Pools down the three staged rows, in any order, and then across three columns without leaving the registers.
  HWY_INLINE void write_squares(const NewbornRow row, std::int64_t columns) const {
    const std::uint16_t* staged = staged_;
    const auto down = [&](std::int64_t at, int channel) HWY_ATTR {
      return pool(channel, pool(channel, get(staged + at, channel), get(staged + at + kRow, channel)),
                  get(staged + at + 2 * kRow, channel));
    };
    const FixedParents fixed = fixed_;
    Shorts last_odd[kChannels];
    Shorts even[kChannels];
#pragma GCC unroll 4
    for (int channel = 0; channel < kChannels; ++channel) {
      last_odd[channel] = down(cell(1 - kCells), channel);
      even[channel] = down(0, channel);
    }
    const auto square = [&](int channel) HWY_ATTR {
      const Shorts odd = down(cell(1), channel);
      const Shorts next_even = down(cell(kCells), channel);
      const Shorts both = pool(channel, even[channel], odd);
      const Pools pools{pool(channel, both, window<kCells / 2 - 1>(last_odd[channel], odd)),
                        pool(channel, both, window<1>(even[channel], next_even))};
      last_odd[channel] = odd;
      even[channel] = next_even;
      return pools;
    };
    for (std::int64_t column = 0; column < columns; column += kCells, staged += kCells / 2) {
      write(fixed, row, column, square);
    }
  }

  template <class Parents>
  static HWY_INLINE Shorts take(int gene, Shorts pooled, const Parents& parents) {
    if (kTakes[gene] == Take::mean) return parents.mean(pooled);
    if (kTakes[gene] == Take::lowest)
      return hn::IfThenZeroElse(hn::Eq(parents.count(), shorts(0)), pooled ^ shorts(255));
    return kTakes[gene] == Take::peak ? hn::IfThenElseZero(hn::Eq(pooled, shorts(255)), pooled) : pooled;
  }

  FixedParents fixed_;
  std::uint16_t* staged_;
  const Offsets& offsets_;
  bool full_;
  std::uint16_t* rows_[3] = {};  // The last three staged, each at its own plane, with the others before and after.
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
