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

/// Computes genes for whole vectors of cells, and keeps the newborns'. With kCounted the parents are counted too, as a
/// fourth channel.
///
/// On the full neighbourhood a staged row is already pooled through the planes. It is then pooled across three columns,
/// and a newborn pools that with the same of the two rows before. On the other neighbourhoods each plane is staged by
/// itself and a newborn pools its offsets.
template <Take kFirst, Take kSecond, Take kThird, bool kCounted>
class Pooled {
 public:
  HWY_INLINE Pooled(const Turn& turn, Worker& worker)
      : fixed_(std::max(fixed_parents(turn.plan), 0)),
        offsets_(turn.plan.offsets),
        full_(turn.plan.scenario.rule.neighbourhood == Neighbourhood::full) {
    for (int row = 0; row < 3; ++row) {
      rows_[row] = reinterpret_cast<std::uint16_t*>(worker.parents.data()) + kPlane + row * kRow;
    }
  }

  /// `below_newborns` says that `inherit` will follow.
  template <int kPlanes>
  HWY_INLINE void stage(const PlaneRows<kPlanes> rows, const Segment& segment, bool below_newborns) {
    std::swap(rows_[0], rows_[1]);
    if (is_full<kPlanes>()) {
      pool_planes(rows, segment, rows_[2]);
      for (int i = 0; i < own_planes(kPlanes); ++i) {
        pool_ends(rows.template part<std::min(kPlanes, 3)>(i), segment, rows_[2] + i * kPlane);
        if (!below_newborns) keep_across(i, segment.columns);
      }
      return;
    }
    std::swap(rows_[1], rows_[2]);
    for (int i = 0; i < kPlanes; ++i) {
      std::uint16_t* to = rows_[2] + (i - planes_before(kPlanes)) * kPlane;
      pool_planes(rows.template part<1>(i), segment, to);
      pool_ends(rows.template part<1>(i), segment, to);
    }
  }

  template <int kPlanes>
  HWY_INLINE void inherit(const NewbornRow& row, std::int64_t columns) const {
    is_full<kPlanes>() ? write_squares(row, columns) : write_offsets(row, columns);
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

  template <int kPlanes>
  HWY_INLINE bool is_full() const {
    return own_planes(kPlanes) == 2 || full_;
  }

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

  static HWY_INLINE Pools get_both(const std::uint16_t* from, int channel) {
    return {get(from, channel), get(from + kRun, channel)};
  }
  static HWY_INLINE void put_both(Pools pools, std::uint16_t* to, int channel) {
    put(pools.even, to, channel);
    put(pools.odd, to + kRun, channel);
  }
  static HWY_INLINE Pools pool(int channel, Pools a, Pools b) {
    return {pool(channel, a.even, b.even), pool(channel, a.odd, b.odd)};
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
#pragma GCC unroll 4
      for (int plane = 0; plane < kPlanes; ++plane) alive[plane] = mask_at(planes[plane].alive, bit);
#pragma GCC unroll 4
      for (int channel = 0; channel < kChannels; ++channel) {
        if (channel < 3) rows.prefetch(channel, byte);
        // Sums wrap, so the odd columns can be taken out of them afterwards.
        const bool sums = kTakes[channel] == Take::mean && kPlanes > 1;
        const auto shares = [&](int plane) HWY_ATTR {
          const Bytes values = share(planes[plane], channel, byte, alive[plane]);
          return Pools{sums ? hn::BitCast(ShortTag(), values) : even_columns(values), odd_columns(values)};
        };
        const auto put_plane = [&](Pools pools, int plane) HWY_ATTR {
          if (sums) pools.even = hn::Sub(pools.even, hn::ShiftLeft<8>(pools.odd));
          put_both(pools, out + plane * kPlane, channel);
        };
        if constexpr (kPlanes == 1) {
          put_plane(shares(0), 0);
        } else {
          const Pools middle = pool(channel, shares(1), shares(2));
          put_plane(pool(channel, middle, shares(0)), 0);
          if constexpr (kPlanes == 4) put_plane(pool(channel, middle, shares(3)), 1);
        }
      }
    }
  }

  /// Adds the columns before and after the segment.
  template <int kPlanes>
  static HWY_INLINE void pool_ends(const PlaneRows<kPlanes> from, const Segment& segment, std::uint16_t* to) {
    if (segment.is_ring()) {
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
  static HWY_NOINLINE void pool_cell(const PlaneRows<kPlanes> from, Across beyond, std::uint16_t* to) {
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
  HWY_NOINLINE HWY_FLATTEN void write_offsets(const NewbornRow row, std::int64_t columns) const {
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
          const Pools term{get(terms[0][i] + (column >> 1), channel), get(terms[1][i] + (column >> 1), channel)};
          pools[channel] = pool(channel, pools[channel], term);
        }
      }
      write(fixed_, row, column, [&](int channel) HWY_ATTR { return pools[channel]; });
    }
  }

  static HWY_INLINE Pools pool_across(const std::uint16_t* staged, int channel) {
    const Shorts both = pool(channel, get(staged, channel), get(staged + cell(1), channel));
    return {pool(channel, both, get(staged + cell(-1), channel)), pool(channel, both, get(staged + cell(2), channel))};
  }

  HWY_NOINLINE void keep_across(int plane, std::int64_t columns) const {
    const std::uint16_t* staged = rows_[2] + plane * kPlane;
    std::uint16_t* kept = rows_[0] + plane * kPlane;
    for (std::int64_t at = 0; 2 * at < columns; at += kCells / 2) {
#pragma GCC unroll 4
      for (int channel = 0; channel < kChannels; ++channel)
        put_both(pool_across(staged + at, channel), kept + at, channel);
    }
  }

  /// Also does what keep_across does.
  HWY_INLINE void write_squares(const NewbornRow row, std::int64_t columns) const {
    std::uint16_t* above = rows_[0] + row.plane * kPlane;
    const std::uint16_t* here = rows_[1] + row.plane * kPlane;
    const std::uint16_t* staged = rows_[2] + row.plane * kPlane;
    const FixedParents fixed = fixed_;
    for (std::int64_t column = 0, at = 0; column < columns; column += kCells, at += kCells / 2) {
      write(fixed, row, column, [&](int channel) HWY_ATTR {
        const Pools below = pool_across(staged + at, channel);
        const Pools before = pool(channel, get_both(above + at, channel), get_both(here + at, channel));
        put_both(below, above + at, channel);
        return pool(channel, before, below);
      });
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
  const Offsets& offsets_;
  bool full_;
  // The last three staged, each at its first own plane, with the others before and after. On the full neighbourhood the
  // first two are pooled across.
  std::uint16_t* rows_[3] = {};
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
