#include "engine/dense/halo.h"

namespace vida {

HaloExchange::HaloExchange(const Storage& storage, std::array<bool, 2> changed, Peers& peers)
    : peers_(peers), own_changed_(changed) {
  const Layout& layout = storage.layout;
  const auto words = static_cast<std::size_t>(rows_per_layer(layout.shape) * layout.words);
  const auto cells = static_cast<std::size_t>(rows_per_layer(layout.shape) * layout.shape.columns);
  for (int side = 0; side < 2; ++side) {
    const auto neighbour = static_cast<int>(across(Edges::wrap, peers.rank() + 2 * side - 1, peers.size()).place);
    // The tag is the side that a layer leaves from, which tells the two apart when one process is both neighbours.
    const auto trade = [&](const auto* own, auto* theirs, std::size_t count) {
      peers.begin_receive(neighbour, 1 - side, std::as_writable_bytes(std::span(theirs, count)));
      peers.begin_send(neighbour, side, std::as_bytes(std::span(own, count)));
    };
    const std::int64_t layer = side == 0 ? 0 : layout.slab.size() - 1;
    const RowSource own = layout.shape.flat() ? storage.source(0, layer) : storage.source(layer, 0);
    const Halo& halo = storage.halo(side);
    trade(&own_changed_[side], &their_changed_[side], 1);
    trade(own.alive, halo.alive, words);
    for (int gene = 0; gene < 3 && storage.has_genes(); ++gene) trade(own.genes[gene], halo.genes[gene], cells);
  }
}

std::array<bool, 2> HaloExchange::finish() {
  peers_.wait();
  return their_changed_;
}

}  // namespace vida
