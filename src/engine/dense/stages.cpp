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
  const auto afflict = [&](std::int64_t i, Position at) {
    const std::uint32_t effect = grid.row_draws(effects, at.row).at(at.column);
    if ((all_poisoned[i] & bit_of(at.column)) != 0) {
      worker.tally.sites.poisoned += grid.poison(at, effect);
    } else {
      grid.set_genes(at, mutated(grid.genes_at(at), effect, turn.plan.scenario.mutation));
      ++worker.tally.sites.mutations;
    }
  };
  for_each_band_bit(kernels.chance.words_in_use, band, grid.layout.words, worker.exposed.data(), afflict);
}

}  // namespace vida
