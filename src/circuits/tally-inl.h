// Counting births and deaths.
#if defined(VIDA_CIRCUITS_TALLY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_CIRCUITS_TALLY_INL_H
#undef VIDA_CIRCUITS_TALLY_INL_H
#else
#define VIDA_CIRCUITS_TALLY_INL_H
#endif

#include "circuits/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Whether one instruction counts the bits of a lane.
constexpr bool kCountsBits = HWY_TARGET == HWY_AVX3_DL;

/// The number of set bits in each lane.
HWY_INLINE Bits lane_counts(Bits bits) {
  if constexpr (kCountsBits) return hn::PopulationCount(bits);
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, WordTag>(), bits)));
}

HWY_INLINE std::uint64_t sum_of_lanes(Bits counts) { return hn::GetLane(hn::SumOfLanes(WordTag(), counts)); }

inline std::uint64_t count_bits(const Word* words, std::int64_t count) {
  std::uint64_t total = 0;
  for (std::int64_t i = 0; i < count; ++i) total += hwy::PopCount(words[i]);
  return total;
}

/// What a counter takes besides the births. The population costs an instruction less than the deaths, which follow from
/// it if it was known before the turn.
enum class Also : std::uint8_t { deaths, population, nothing };

struct Counted {
  std::uint64_t born;
  std::uint64_t also;
};

template <Also kAlso>
HWY_INLINE Bits also_counted(Bits before, Bits after) {
  if constexpr (kAlso == Also::nothing) return no_bits();
  return kAlso == Also::deaths ? without(before, after) : after;
}

/// With kCountsBits, a kernel counts while the cells are in registers. Otherwise this does nothing, and count_again
/// reads them again.
template <Also kAlso>
class RunningCount {
 public:
  HWY_INLINE RunningCount() : born_(no_bits()), also_(no_bits()) {}

  HWY_INLINE void add(Bits before, Bits after) {
    if constexpr (!kCountsBits) return;
    born_ = hn::Add(born_, lane_counts(without(after, before)));
    also_ = hn::Add(also_, lane_counts(also_counted<kAlso>(before, after)));
  }
  /// Adds those lanes of another count, and clears it.
  HWY_INLINE void take(RunningCount& other, Bits lanes) {
    born_ = hn::Add(born_, other.born_ & lanes);
    also_ = hn::Add(also_, other.also_ & lanes);
    other.born_ = other.also_ = no_bits();
  }
  HWY_INLINE Counted total() const { return {sum_of_lanes(born_), sum_of_lanes(also_)}; }
  /// Quicker, for counts below 2^32.
  HWY_INLINE Counted small_total() const {
    const std::uint64_t both = sum_of_lanes(born_ | hn::ShiftLeft<32>(also_));
    return {both & UINT32_MAX, both >> 32};
  }

 private:
  Bits born_;
  Bits also_;
};

/// Counts bits with carry-save adders: eight vectors take seven full adders and one true count of bits.
class BitCounter {
 public:
  HWY_INLINE BitCounter()
      : ones_(no_bits()), twos_(no_bits()), fours_(no_bits()), eights_(no_bits()), rest_(no_bits()) {}

  /// Takes two vectors of a weight of 1, 2 or 4, and returns the carries, of twice that weight.
  template <int kWeight>
  HWY_INLINE Bits add(Bits a, Bits b) {
    Bits& kept = kWeight == 1 ? ones_ : (kWeight == 2 ? twos_ : fours_);
    const Pair sum = full_add(a, b, kept);
    kept = sum.ones;
    return sum.twos;
  }
  HWY_INLINE void count_eights(Bits bits) { eights_ = hn::Add(eights_, lane_counts(bits)); }
  HWY_INLINE void count_ones(Bits bits) { rest_ = hn::Add(rest_, lane_counts(bits)); }

  HWY_INLINE std::uint64_t total() const {
    Bits sum = hn::Add(hn::Add(eights_, eights_), lane_counts(fours_));
    sum = hn::Add(hn::Add(sum, sum), lane_counts(twos_));
    sum = hn::Add(hn::Add(sum, sum), lane_counts(ones_));
    return sum_of_lanes(hn::Add(sum, rest_));
  }

 private:
  Bits ones_;
  Bits twos_;
  Bits fours_;
  Bits eights_;  // This and the next are counts, not bits.
  Bits rest_;
};

struct CountedBits {
  Bits born;
  Bits also;
};

/// Adds kVectors vectors to the counters, all but the carries of that weight, which it returns.
template <Also kAlso, int kVectors>
HWY_INLINE CountedBits carry_save(const Word* before, const Word* after, BitCounter& born, BitCounter& also) {
  if constexpr (kVectors == 1) {
    return {without(load(after), load(before)), also_counted<kAlso>(load(before), load(after))};
  } else {
    constexpr int kHalf = kVectors / 2;
    const auto a = carry_save<kAlso, kHalf>(before, after, born, also);
    const auto b = carry_save<kAlso, kHalf>(before + kHalf * kLanes, after + kHalf * kLanes, born, also);
    return {born.add<kHalf>(a.born, b.born), also.add<kHalf>(a.also, b.also)};
  }
}

/// Counts a run of words, with the rest of its last vector.
template <Also kAlso>
HWY_INLINE Counted count_again(const Word* before, const Word* after, std::int64_t words) {
  BitCounter born;
  BitCounter also;
  std::int64_t i = 0;
  for (; i + 8 * kLanes <= words; i += 8 * kLanes) {
    const auto eights = carry_save<kAlso, 8>(before + i, after + i, born, also);
    born.count_eights(eights.born);
    also.count_eights(eights.also);
  }
  for (; i < words; i += kLanes) {
    const auto ones = carry_save<kAlso, 1>(before + i, after + i, born, also);
    born.count_ones(ones.born);
    also.count_ones(ones.also);
  }
  return {born.total(), kAlso == Also::nothing ? 0 : also.total()};
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
