#include "engine/dense/halo.h"

namespace vida {

HaloExchange::HaloExchange(Storage& storage, Peers& peers) : storage_(storage), peers_(peers) {
  const Layout& layout = storage.layout;
  const auto words = static_cast<std::size_t>(rows_per_layer(layout.shape) * layout.words);
  const auto cells = static_cast<std::size_t>(rows_per_layer(layout.shape) * layout.shape.columns);
  for (int side = 0; side < 2; ++side) {
    const int neighbour = (peers.rank() + (side == 0 ? peers.size() - 1 : 1)) % peers.size();
    // The tag is the side that a layer leaves from, which tells the two apart when one process is both neighbours.
    const auto trade = [&](const auto* own, auto* theirs, std::size_t count) {
      peers.begin_receive(neighbour, 1 - side, std::as_writable_bytes(std::span(theirs, count)));
      peers.begin_send(neighbour, side, std::as_bytes(std::span(own, count)));
    };
    const std::int64_t layer = side == 0 ? 0 : layout.slab.size() - 1;
    const RowSource own = layout.shape.flat() ? storage.source(0, layer) : storage.source(layer, 0);
    Halo& halo = storage.halos[side];
    own_stirred_[side] = storage.stirred.any_in(side == 0 ? 0 : layout.lines - 1) ? 1 : 0;
    trade(&own_stirred_[side], &their_stirred_[side], 1);
    trade(own.alive, halo.alive.data(), words);
    for (int gene = 0; gene < 3 && halo.genes[0]; ++gene) trade(own.genes[gene], halo.genes[gene].data(), cells);
  }
}

void HaloExchange::finish() {
  peers_.wait();
  storage_.stirred.set_line(-1, their_stirred_[0] != 0 ? kTileChanged : 0);
  storage_.stirred.set_line(storage_.layout.lines, their_stirred_[1] != 0 ? kTileChanged : 0);
}

}  // namespace vida
