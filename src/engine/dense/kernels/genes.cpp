// The table of the forms of inheritance, and the genes' statistics.
#include "engine/dense/kernels/kernels.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/genes.cpp"
#include <hwy/foreach_target.h>

#include "circuits/tally-inl.h"
#include "engine/dense/kernels/pooled-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

template <Take kFirst, Take kSecond, Take kThird>
void inherit_pooled(const Turn& turn, const Band& band, Worker& worker) {
  if constexpr (kFirst != Take::peak) {  // `peak` has no use for the number of parents.
    if (fixed_parents(turn.plan) < 0) return inherit_band<Pooled<kFirst, kSecond, kThird, true>>(turn, band, worker);
  }
  inherit_band<Pooled<kFirst, kSecond, kThird, false>>(turn, band, worker);
}

void inherit(const Turn& turn, const Band& band, Worker& worker) {
  switch (turn.plan.scenario.inheritance) {
    case Inheritance::none: return;
    case Inheritance::average: return inherit_pooled<Take::mean, Take::mean, Take::mean>(turn, band, worker);
    case Inheritance::ranked: return inherit_pooled<Take::highest, Take::mean, Take::lowest>(turn, band, worker);
    case Inheritance::peak: return inherit_pooled<Take::peak, Take::peak, Take::peak>(turn, band, worker);
    case Inheritance::crossover:
    case Inheritance::clone: return inherit_picked(turn, band);
  }
}

/// One gene's sum, and that of its squares in lanes that must be emptied before they overflow.
class GeneSummer {
 public:
  static constexpr int kMostVectors = 4096;

  HWY_INLINE GeneSummer() : values_(no_bits()), squares_(hn::Zero(SquareTag())), more_squares_(hn::Zero(SquareTag())) {}

  HWY_INLINE void add(Bytes genes) {
    values_ = hn::Add(values_, hn::SumsOf8(genes));
    for (const Shorts half : {even_columns(genes), odd_columns(genes)}) {
      const auto factors = hn::BitCast(hn::RebindToSigned<ShortTag>(), half);
      squares_ = hn::ReorderWidenMulAccumulate(SquareTag(), factors, factors, squares_, more_squares_);
    }
  }
  HWY_INLINE void empty_into(std::uint64_t& sum, std::uint64_t& squares) {
    const Bits pairs = hn::BitCast(WordTag(), hn::Add(squares_, more_squares_));
    sum += sum_of_lanes(values_);
    squares += sum_of_lanes(hn::Add(hn::ShiftRight<32>(pairs), pairs & hn::Set(WordTag(), UINT32_MAX)));
    values_ = no_bits();
    squares_ = more_squares_ = hn::Zero(SquareTag());
  }

 private:
  using SquareTag = hn::RebindToSigned<DrawTag>;

  Bits values_;
  hn::Vec<SquareTag> squares_;
  hn::Vec<SquareTag> more_squares_;
};

void add_gene_sums(const Grid& grid, const Word* live, const Band& band, GeneSums& sums) {
  const Layout layout = grid.layout;
  const std::array<std::uint8_t*, 3> genes = grid.genes;
  GeneSummer summers[3];
  const auto empty = [&]() HWY_ATTR {
    for (int gene = 0; gene < 3; ++gene) summers[gene].empty_into(sums[gene], sums[3 + gene]);
  };
  int added = 0;
  for (std::int64_t row = band.row; row < band.row + band.rows; ++row) {
    const Word* bits = live + layout.word_index(band.plane, row);
    const std::int64_t first = layout.gene_index({row, 0, band.plane});
    for (std::int64_t column = 0; column < layout.shape.columns; column += kCells) {
      if (bits[column >> 6] == 0) continue;
      const auto alive = mask_at(bits, column);
#pragma GCC unroll 3
      for (int gene = 0; gene < 3; ++gene)
        summers[gene].add(hn::IfThenElseZero(alive, load_bytes(genes[gene] + first + column)));
      if (HWY_UNLIKELY(++added % GeneSummer::kMostVectors == 0)) empty();
    }
  }
  if (added != 0) empty();
}

GeneKernels gene_table() { return {inherit, add_gene_sums}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::GeneKernels vida::gene_kernels() { return VIDA_DISPATCH(gene_table)(); }
#endif
