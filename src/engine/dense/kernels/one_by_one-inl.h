// `crossover` and `clone` for one newborn at a time. This reaches any parent, and has little to prepare.
#if defined(VIDA_KERNELS_ONE_BY_ONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_KERNELS_ONE_BY_ONE_INL_H
#undef VIDA_KERNELS_ONE_BY_ONE_INL_H
#else
#define VIDA_KERNELS_ONE_BY_ONE_INL_H
#endif

#include "engine/dense/kernels/newborns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// What all of a band's newborns share.
struct Heritage {
  PlaneDraws draws;
  std::uint32_t neighbours;
};

/// One newborn's parents from the one that selection picks on.
template <class GeneOfFirst>
HWY_INLINE std::uint32_t from_weighed(std::uint32_t parents, std::uint32_t draw, std::uint32_t selection,
                                      const GeneOfFirst& gene_of_first) {
  const auto weight = [&](std::uint32_t later) HWY_ATTR { return 256 + selection * gene_of_first(later, 0); };
  std::uint64_t whole = 0;
  for (std::uint32_t later = parents; later != 0; later &= later - 1) whole += weight(later);
  for (std::uint64_t sum = 0; parents != 0 && (sum += weight(parents)) <= whole * draw >> 32;) parents &= parents - 1;
  return parents;
}

template <int kPlanes, int kPicks>
HWY_NOINLINE HWY_FLATTEN void inherit_one_by_one(const Turn& turn, const Heritage& heritage, const Group& group) {
  const Grid& grid = turn.grid;
  const BandSources<kPlanes> sources(grid, group.band);
  const std::uint32_t selection = turn.plan.scenario.selection;
  const auto inherit = [&](std::int64_t row, std::int64_t in_group, std::uint32_t around) HWY_ATTR {
    const Position at{group.band.row + row, group.column + in_group, group.band.plane};
    const auto gene_of_first = [&](std::uint32_t parents, int gene) HWY_ATTR -> std::uint8_t {
      if (parents == 0) return 0;
      const Offset offset = kNeighbourAt<kPlanes>[std::countr_zero(parents)];
      const PlaneRows<kPlanes> rows = sources.at(row + offset.row);
      return rows.planes[offset.plane + kPlanes / 2]
          .genes[gene][rows.byte + grid.column_at(at.column + offset.column).place];
    };
    const std::uint32_t parents = around & heritage.neighbours;
    const std::uint32_t draw = grid.row_draws(heritage.draws, at.row).at(at.column);
    Genes genes;
    if constexpr (kPicks == 1) {
      const std::uint32_t picked = from_weighed(parents, draw, selection, gene_of_first);
      for (int gene = 0; gene < 3; ++gene) genes[gene] = gene_of_first(picked, gene);
    } else {
      const auto count = static_cast<std::uint32_t>(hwy::PopCount(parents));
      std::uint32_t picked[] = {parents, parents, parents};
      for (std::uint32_t step = 1; step < count; ++step) {
#pragma GCC unroll 3
        for (int gene = 0; gene < 3; ++gene) {
          picked[gene] &= picked[gene] - std::uint32_t{step <= (draw >> 10 * gene & 1023) * count >> 10};
        }
      }
#pragma GCC unroll 3
      for (int gene = 0; gene < 3; ++gene) genes[gene] = gene_of_first(picked[gene], gene);
    }
    grid.set_genes(at, genes);
  };
  NewbornQueue<kPlanes> queue;
  queue.take_all(grid, sources, group, [&](std::int64_t size) HWY_ATTR {
    queue.take_each(size, inherit);
    return 0;
  });
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
