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
void inherit_pooled(const Turn& turn, const Band& band, int planes, Worker& worker) {
  if constexpr (kFirst != Take::peak) {  // `peak` has no use for the number of parents.
    if (fixed_parents(turn.plan) < 0)
      return inherit_band<Pooled<kFirst, kSecond, kThird, true>>(turn, band, planes, worker);
  }
  inherit_band<Pooled<kFirst, kSecond, kThird, false>>(turn, band, planes, worker);
}

void inherit(const Turn& turn, const Band& band, int planes, Worker& worker) {
  switch (turn.plan.scenario.inheritance) {
    case Inheritance::none: return;
    case Inheritance::average: return inherit_pooled<Take::mean, Take::mean, Take::mean>(turn, band, planes, worker);
    case Inheritance::ranked:
      return inherit_pooled<Take::highest, Take::mean, Take::lowest>(turn, band, planes, worker);
    case Inheritance::peak: return inherit_pooled<Take::peak, Take::peak, Take::peak>(turn, band, planes, worker);
    case Inheritance::crossover:
    case Inheritance::clone: return inherit_picked(turn, band);
  }
}

/// One gene's sum, and that of its squares in lanes that would overflow with more than kMostVectors.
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
  HWY_INLINE void add_to(std::uint64_t& sum, std::uint64_t& squares) const {
    const Bits pairs = hn::BitCast(WordTag(), hn::Add(squares_, more_squares_));
    sum += sum_of_lanes(values_);
    squares += sum_of_lanes(hn::Add(hn::ShiftRight<32>(pairs), pairs & hn::Set(WordTag(), UINT32_MAX)));
  }

 private:
  using SquareTag = hn::RebindToSigned<DrawTag>;

  Bits values_;
  hn::Vec<SquareTag> squares_;
  hn::Vec<SquareTag> more_squares_;
};

/// Of some rows' columns from `first` up to `end`: at most GeneSummer::kMostVectors in all.
HWY_NOINLINE void add_block(const Grid& grid, const Word* live, const Band band, std::int64_t first, std::int64_t end,
                            GeneSums& sums) {
  const Layout& layout = grid.layout;
  // In an array, g++ would keep them in memory.
  GeneSummer summer1;
  GeneSummer summer2;
  GeneSummer summer3;
  const Word* bits = live + layout.word_index(band.plane, band.row);
  std::int64_t byte = layout.gene_index({band.row, 0, band.plane});
  for (std::int64_t row = 0; row < band.rows; ++row, bits += layout.pitch, byte += layout.gene_pitch) {
    const std::uint8_t* const genes[] = {grid.genes[0] + byte, grid.genes[1] + byte, grid.genes[2] + byte};
    for (std::int64_t column = first; column < end; column += kCells) {
      if (bits[column >> 6] == 0) continue;
      const auto alive = mask_at(bits, column);
      summer1.add(hn::IfThenElseZero(alive, load_bytes(genes[0] + column)));
      summer2.add(hn::IfThenElseZero(alive, load_bytes(genes[1] + column)));
      summer3.add(hn::IfThenElseZero(alive, load_bytes(genes[2] + column)));
    }
  }
  summer1.add_to(sums[0], sums[3]);
  summer2.add_to(sums[1], sums[4]);
  summer3.add_to(sums[2], sums[5]);
}

void add_gene_sums(const Grid& grid, const Word* live, const Band& band, GeneSums& sums) {
  constexpr std::int64_t kMostColumns = GeneSummer::kMostVectors * kCells;
  const std::int64_t columns = 64 * grid.layout.words;
  const std::int64_t rows = std::max<std::int64_t>(kMostColumns / columns, 1);
  for (std::int64_t row = 0; row < band.rows; row += rows) {
    const Band part{band.plane, band.row + row, std::min(rows, band.rows - row)};
    for (std::int64_t first = 0; first < columns; first += kMostColumns) {
      add_block(grid, live, part, first, std::min(first + kMostColumns, columns), sums);
    }
  }
}

GeneKernels gene_table() { return {inherit, add_gene_sums}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::GeneKernels vida::gene_kernels() { return VIDA_DISPATCH(gene_table)(); }
#endif
