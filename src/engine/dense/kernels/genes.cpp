// The table of the forms of inheritance, and the genes' statistics.
#include "engine/dense/kernels/kernels.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/genes.cpp"
#include <hwy/foreach_target.h>

#include "engine/dense/kernels/picked-inl.h"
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
    case Inheritance::crossover: return inherit_band<Picked<3>>(turn, band, worker);
    case Inheritance::clone: return inherit_band<Picked<1>>(turn, band, worker);
  }
}

void add_gene_sums(const Grid& grid, const Band& band, GeneSums& sums) {
  const hn::ScalableTag<std::uint64_t> wide;
  for (int gene = 0; gene < 3; ++gene) {
    auto values = hn::Zero(wide);
    auto squares = hn::Zero(wide);
    for (std::int64_t row = band.row; row < band.row + band.rows; ++row) {
      const RowSource from = grid.source(band.plane, row);
      for (std::int64_t column = 0; column < grid.layout.shape.columns; column += kCells) {
        if (bits_at(from.alive, column) == 0) continue;
        const Bytes live = hn::IfThenElseZero(mask_at(from.alive, column), load_bytes(from.genes[gene] + column));
        const Bytes even = hn::BitCast(ByteTag(), hn::Mul(even_columns(live), even_columns(live)));
        const Bytes odd = hn::BitCast(ByteTag(), hn::Mul(odd_columns(live), odd_columns(live)));
        const auto low_bytes = hn::SumsOf8(join_columns(even_columns(even), even_columns(odd)));
        const auto high_bytes = hn::SumsOf8(join_columns(odd_columns(even), odd_columns(odd)));
        values = hn::Add(values, hn::SumsOf8(live));
        squares = hn::Add(squares, hn::Add(low_bytes, hn::ShiftLeft<8>(high_bytes)));
      }
    }
    sums[gene] += hn::GetLane(hn::SumOfLanes(wide, values));
    sums[3 + gene] += hn::GetLane(hn::SumOfLanes(wide, squares));
  }
}

GeneKernels gene_table() { return {inherit, add_gene_sums}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::GeneKernels vida::gene_kernels() { return VIDA_DISPATCH(gene_table)(); }
#endif
