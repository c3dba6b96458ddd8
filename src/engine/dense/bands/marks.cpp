#include "engine/dense/bands/marks.h"

namespace vida {
namespace {

/// Into the second-level cache, which can wait for more lines at once than the first. The empty statement keeps g++
/// from dropping a function that only prefetches.
template <class T>
[[gnu::always_inline]] inline void request(const T* from) {
  __builtin_prefetch(from, 0, 2);
  asm volatile("");
}

}  // namespace

Marks::Marks(const Turn& turn, const Kernels& kernels, const Tiles& tiles, Activity& changing, bool remember_copies)
    : turn_(turn),
      kernels_(kernels),
      grid_(turn.grid),
      tiles_(tiles),
      changing_(changing),
      jump_(portal_jump(turn.plan.scenario, turn.number)),
      effects_(turn.draws(Stream::effect)),
      remember_copies_(remember_copies) {}

[[gnu::flatten]] void Marks::settle_slice(std::int64_t slice, MarkLists& lists, Tally& tally) const {
  const Layout& layout = grid_.layout;
  for_each_marked_band(slice, [&](const Band& band) {
    // The cells are scattered over a board that has left the cache, so all are requested before any is used.
    const PlaneDraws effects = effects_.plane(grid_.origin.plane + band.plane);
    const BandWords words(turn_, band);
    for (std::int64_t i = 0; i < words.count; i += kWidestVector) request(words.alive + i);
    lists.poisoned.clear();
    lists.portals.clear();
    take_marks(band, [&](Position at) {
      if ((grid_.alive[layout.word_index(at)] & bit_of(at.column)) != 0) {
        const std::uint32_t effect = grid_.row_draws(effects, at.row).at(at.column);
        request(&grid_.genes[poisoned_gene(effect)][layout.gene_index(at)]);
        lists.poisoned.emplace_back(at, effect);
        return true;
      }
      const Position exit = exit_of(at);
      if (!layout.slab.contains(layer_of(layout.shape, exit.plane, exit.row))) return false;
      prefetch_genes(at);
      prefetch_exit(exit);
      lists.portals.push_back(at);
      return true;
    });
    for (const auto& [at, effect] : lists.poisoned) tally.sites.poisoned += grid_.poison(at, effect);
    for (const Position at : lists.portals) deliver(exit_of(at), grid_.genes_at(at), tally);
  });
}

void Marks::prefetch_genes(Position at) const {
  if (!grid_.has_genes()) return;
  for (const std::uint8_t* gene : grid_.genes) request(gene + grid_.layout.gene_index(at));
}

void Marks::prefetch_exit(Position exit) const {
  const Position at = exit - grid_.origin;
  request(grid_.alive + grid_.layout.word_index(at));
  request(grid_.next + grid_.layout.word_index(at));
  prefetch_genes(at);
}

void Marks::deliver(Position exit, Genes genes, Tally& tally) const {
  const Position at = exit - grid_.origin;
  if (land_copy(turn_, at, genes, remember_copies_, tally)) changing_.raise(tiles_.tile_of(at), kTileAllChanged);
}

}  // namespace vida
