#include "engine/dense/bands/copy_exchange.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/geometry.h"

namespace vida {
namespace {

constexpr int kCountTag = 8;
constexpr int kCopiesTag = 9;
/// Copies cross to other processes in rounds of about this many cells, which bounds the messages' memory.
constexpr std::int64_t kRoundCells = 1 << 22;

/// A copy on its way: its exit, in cells from the first of its route, then its three genes.
using PackedCopy = std::uint64_t;
static_assert(kExitBits + 24 == 64);

/// Layers of one process whose exits are consecutive layers of one other.
struct Route {
  int from;
  int to;
  Slab sources;
  std::int64_t first_exit;
  std::uint64_t count = 0;
  std::vector<PackedCopy> copies{};
};

std::int64_t layer_cells(Shape shape) { return rows_per_layer(shape) * shape.columns; }

/// The routes of a round that start or end here. Every process lists those it shares in the same order.
std::vector<Route> own_routes(const Marks& marks, const Peers& peers, std::int64_t done, std::int64_t round_layers) {
  const Shape shape = marks.grid().layout.shape;
  const std::int64_t jump = layer_of(shape, marks.jump().plane, marks.jump().row);
  std::vector<Route> routes;
  for (int from = 0; from < peers.size(); ++from) {
    const Slab slab = slab_of(shape, from, peers.size());
    const std::int64_t end = std::min(slab.first + done + round_layers, slab.end);
    for (std::int64_t layer = slab.first + done; layer < end;) {
      const std::int64_t exit = across(Edges::wrap, layer + jump, layer_count(shape)).place;
      const int to = owner_of(shape, exit, peers.size());
      const std::int64_t layers = std::min(end - layer, slab_of(shape, to, peers.size()).end - exit);
      if ((from == peers.rank()) != (to == peers.rank())) routes.push_back({from, to, {layer, layer + layers}, exit});
      layer += layers;
    }
  }
  return routes;
}

void pack_copies(const Marks& marks, Route& route) {
  const Layout& layout = marks.grid().layout;
  const Shape shape = layout.shape;
  const auto take = [&](Position at) {
    const Position exit = marks.exit_of(at);
    const std::int64_t cell = (exit.plane * shape.rows + exit.row) * shape.columns + exit.column;
    const Genes genes = marks.grid().genes_at(at);
    const auto place = static_cast<PackedCopy>(cell - route.first_exit * layer_cells(shape));
    route.copies.push_back(place << 24 | PackedCopy{genes[0]} << 16 | PackedCopy{genes[1]} << 8 | genes[2]);
    return true;
  };
  const std::int64_t first = route.sources.first - layout.slab.first;
  if (shape.flat()) {
    marks.take_marks({0, first, route.sources.size()}, take);
  } else {
    for (std::int64_t plane = first; plane < first + route.sources.size(); ++plane) {
      marks.for_each_marked_band(plane, [&](const Band& band) { marks.take_marks(band, take); });
    }
  }
  route.count = route.copies.size();
}

void send_and_receive(Peers& peers, std::vector<Route>& routes) {
  const auto begin = [&](const Route& route, int tag, std::span<std::uint64_t> values) {
    if (route.from == peers.rank()) {
      peers.begin_send(route.to, tag, std::as_bytes(values));
    } else {
      peers.begin_receive(route.from, tag, std::as_writable_bytes(values));
    }
  };
  for (Route& route : routes) begin(route, kCountTag, {&route.count, 1});
  peers.wait();
  for (Route& route : routes) {
    route.copies.resize(route.count);
    if (route.count != 0) begin(route, kCopiesTag, route.copies);
  }
  peers.wait();
}

void unpack_copies(const Marks& marks, const Route& route, Tally& tally) {
  const Shape shape = marks.grid().layout.shape;
  const auto exit_for = [&](PackedCopy copy) {
    const std::int64_t cell = route.first_exit * layer_cells(shape) + static_cast<std::int64_t>(copy >> 24);
    const std::int64_t row = cell / shape.columns;
    return Position{row % shape.rows, cell % shape.columns, row / shape.rows};
  };
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < route.count; ++i) {
    if (i + kAhead < route.count) marks.prefetch_exit(exit_for(route.copies[i + kAhead]));
    const auto genes = static_cast<std::uint32_t>(route.copies[i]);
    marks.deliver(exit_for(route.copies[i]), {byte_of(genes, 2), byte_of(genes, 1), byte_of(genes, 0)}, tally);
  }
}

}  // namespace

void exchange_copies(const Marks& marks, Peers& peers, Tally& tally) {
  const Shape shape = marks.grid().layout.shape;
  const std::int64_t round_layers = std::max<std::int64_t>(kRoundCells / layer_cells(shape), 1);
  const std::int64_t largest_slab = ceil_div(layer_count(shape), peers.size());
  for (std::int64_t done = 0; done < largest_slab; done += round_layers) {
    std::vector<Route> routes = own_routes(marks, peers, done, round_layers);
    for (Route& route : routes) {
      if (route.from == peers.rank()) pack_copies(marks, route);
    }
    send_and_receive(peers, routes);
    for (const Route& route : routes) {
      if (route.to == peers.rank()) unpack_copies(marks, route, tally);
    }
  }
}

}  // namespace vida
