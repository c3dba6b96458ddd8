#include "engine/dense/stages.h"

#include "engine/dense/scattered.h"

namespace vida {

BandOutcome decide_band(const Turn& turn, const Kernels& kernels, const Band& band, Worker& worker) {
  const bool has_states = turn.grid.inert != nullptr || turn.grid.states > 2;
  const bool fading = has_states && kernels.bands.apply_states(turn, band, worker);
  const SiteEffect sites = turn.plan.has_sites ? kernels.chance.apply_sites(turn, band, worker) : SiteEffect::none;
  worker.tally.fading += fading ? 1 : 0;
  return {kernels.bands.count_changes(turn, band), fading || sites != SiteEffect::none, sites == SiteEffect::marked};
}

void afflict_newborns(const Turn& turn, const Kernels& kernels, const Band& band, Worker& worker) {
  if (!turn.plan.has_poison && !turn.plan.has_radiation) return;
  const Grid& grid = turn.grid;
  const PlaneDraws effects = turn.draws(Stream::effect).plane(grid.origin.plane + band.plane);
  const Word* all_poisoned = worker.sites_up_to(Site::poisoned);  // No newborn is on a contaminated site.
  // Which of the two a newborn meets is chance, so they are sorted without a branch, and then treated kind by kind.
  struct Afflicted {
    std::int64_t byte;
    std::uint32_t effect;
  };
  constexpr std::size_t kAtOnce = 64;
  Afflicted poisoned[kAtOnce];
  Afflicted radiated[kAtOnce];
  std::size_t poisoned_count = 0;
  std::size_t radiated_count = 0;
  const auto treat = [&, genes = grid.genes, mutation = turn.plan.scenario.mutation] {
    std::uint64_t lost = 0;
    for (const auto [byte, effect] : std::span(poisoned, std::exchange(poisoned_count, 0))) {
      lost += std::exchange(genes[poisoned_gene(effect)][byte], 0) != 0 ? 1 : 0;
    }
    worker.tally.sites.poisoned += lost;
    worker.tally.sites.mutations += radiated_count;
    for (const auto [byte, effect] : std::span(radiated, std::exchange(radiated_count, 0))) {
      const Genes values = mutated({genes[0][byte], genes[1][byte], genes[2][byte]}, effect, mutation);
      for (int gene = 0; gene < 3; ++gene) genes[gene][byte] = values[gene];
    }
  };
  const auto sort = [&](std::int64_t i, Position at) {
    const std::size_t is_poisoned = all_poisoned[i] >> (at.column & 63) & 1;
    // Copied whole, the two parts would be loaded together just after they were stored apart, which stalls.
    poisoned[poisoned_count].byte = radiated[radiated_count].byte = grid.layout.gene_index(at);
    poisoned[poisoned_count].effect = radiated[radiated_count].effect = grid.row_draws(effects, at.row).at(at.column);
    poisoned_count += is_poisoned;
    radiated_count += 1 - is_poisoned;
    if (poisoned_count + radiated_count == kAtOnce) treat();
  };
  for_each_band_bit(kernels.chance.words_in_use, band, grid.layout.words, worker.exposed.data(), sort);
  treat();
}

}  // namespace vida
