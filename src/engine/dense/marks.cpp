#include "engine/dense/marks.h"

#include "engine/dense/scattered.h"
#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

constexpr int kCountTag = 8;
constexpr int kCopiesTag = 9;
/// Copies cross to other processes in rounds of about this many cells, which bounds the messages' memory.
constexpr std::int64_t kRoundCells = 1 << 22;

/// A copy on its way to another process: its exit, in cells from the first of its passage, then its three genes.
using Traveller = std::uint64_t;
static_assert(kExitBits + 24 == 64);

/// Layers of one process whose exits are consecutive layers of one other.
struct Passage {
  int from;
  int to;
  Slab sources;
  std::int64_t first_exit;
  std::uint64_t count = 0;
  std::vector<Traveller> travellers{};
};

/// Into the second-level cache, which can wait for more lines at once than the first.
template <class T>
[[gnu::always_inline]] inline void request(const T* from) {
  __builtin_prefetch(from, 0, 2);
}

class Settlement {
 public:
  Settlement(const Turn& turn, const Kernels& kernels, bool remember_copies)
      : turn_(turn),
        kernels_(kernels),
        storage_(turn.storage),
        layout_(storage_.layout),
        shape_(layout_.shape),
        jump_(portal_jump(turn.plan.scenario, turn.number)),
        effects_(turn.draws(Stream::effect)),
        remember_copies_(remember_copies) {}

  /// Leaves only the marks of portals whose exit belongs to another process. Lines may be settled at once: a row's
  /// portals all lead to one row, to which no other row's do.
  void settle_line(std::int64_t line, Worker& worker) const {
    for_each_marked_band(line, [&](const Band& band) {
      // The cells are scattered over a board that has left the cache, so all are requested before any is used.
      const PlaneDraws effects = effects_.plane(layout_.origin.plane + band.plane);
      worker.victims.clear();
      worker.portals.clear();
      for_each_mark(band, [&](Position at) {
        if (is_survivor(at)) {
          const std::uint32_t effect = effects.row(layout_.origin.row + at.row).at(at.column);
          request(&storage_.genes[poisoned_gene(effect)][layout_.gene_index(at)]);
          worker.victims.emplace_back(at, effect);
          return true;
        }
        const Position exit = exit_of(at);
        if (!owns(exit)) return false;
        prefetch_genes(at);
        prefetch_exit(exit - layout_.origin);
        worker.portals.push_back(at);
        return true;
      });
      for (const auto& [at, effect] : worker.victims) worker.tally.sites.poisoned += storage_.poison(at, effect);
      for (const Position at : worker.portals) deliver(exit_of(at), storage_.genes_at(at), worker.tally);
    });
  }

  void exchange(Peers& peers, Tally& tally) const {
    const std::int64_t round_layers = std::max<std::int64_t>(kRoundCells / layer_cells(), 1);
    const std::int64_t largest_slab = ceil_div(layer_count(shape_), peers.size());
    for (std::int64_t done = 0; done < largest_slab; done += round_layers) {
      std::vector<Passage> passages = own_passages(peers, done, round_layers);
      for (Passage& passage : passages) {
        if (passage.from == peers.rank()) board(passage);
      }
      carry(peers, passages);
      for (const Passage& passage : passages) {
        if (passage.to == peers.rank()) land(passage, tally);
      }
    }
  }

 private:
  template <class Visit>
  void for_each_marked_band(std::int64_t line, const Visit& visit) const {
    if (!storage_.stirring.any_in(line)) return;
    for (Tile tile{line, 0}; tile.index < layout_.tiles_per_line; ++tile.index) {
      if ((storage_.stirring.flags(tile) & kTileMarked) != 0) visit(layout_.band_of(tile));
    }
  }

  /// Clears the marks for which `take` returns true.
  template <class Take>
  void for_each_mark(const Band& band, const Take& take) const {
    Word* marks = &storage_.marks[layout_.word_index(band.plane, band.row)];
    for_each_band_bit(kernels_.chance.words_in_use, band, layout_.words, marks, [&](std::int64_t i, Position at) {
      if (take(at)) marks[i] &= ~bit_of(at.column);
    });
  }

  bool is_survivor(Position at) const { return (storage_.alive[layout_.word_index(at)] & bit_of(at.column)) != 0; }
  bool owns(Position on_board) const { return layout_.slab.contains(layer_of(shape_, on_board.plane, on_board.row)); }
  std::int64_t layer_cells() const { return rows_per_layer(shape_) * shape_.columns; }

  /// From a position in the slab to one on the board.
  Position exit_of(Position portal) const {
    const Position far = layout_.origin + portal + jump_;
    const auto wrapped = [](std::int64_t value, std::int64_t side) { return value >= side ? value - side : value; };
    return {wrapped(far.row, shape_.rows), wrapped(far.column, shape_.columns), wrapped(far.plane, shape_.planes)};
  }

  [[gnu::always_inline]] void prefetch_genes(Position at) const {
    if (!storage_.genes[0]) return;
    for (const auto& gene : storage_.genes) request(&gene[layout_.gene_index(at)]);
  }
  [[gnu::always_inline]] void prefetch_exit(Position at) const {
    request(&storage_.alive[layout_.word_index(at)]);
    request(&storage_.next[layout_.word_index(at)]);
    prefetch_genes(at);
  }

  void deliver(Position exit, Genes genes, Tally& tally) const {
    const Position at = exit - layout_.origin;
    const std::int64_t word = layout_.word_index(at);
    const Word bit = bit_of(at.column);
    Word taken = storage_.alive[word] | storage_.next[word] | (storage_.inert ? storage_.inert[word] : 0);
    for (const Pages<Word>& bits : storage_.fade) taken |= bits[word];
    if ((taken & bit) != 0) return;
    if (turn_.sites.at(exit) == Site::contaminated) {
      // A birth of the exit's own may have been blocked too; each counts.
      ++tally.sites.blocked;
      return;
    }
    storage_.next[word] |= bit;
    if (remember_copies_) storage_.copies[word] |= bit;
    storage_.set_genes(at, genes);
    storage_.stirring.raise(layout_.tile_of(at), kTileChanged);
    ++tally.changes.born;
    ++tally.sites.copies;
  }

  /// The passages of a round that start or end here. Every process lists those it shares in the same order.
  std::vector<Passage> own_passages(const Peers& peers, std::int64_t done, std::int64_t round_layers) const {
    std::vector<Passage> passages;
    const std::int64_t jump = layer_of(shape_, jump_.plane, jump_.row);
    for (int from = 0; from < peers.size(); ++from) {
      const Slab slab = slab_of(shape_, from, peers.size());
      const std::int64_t end = std::min(slab.first + done + round_layers, slab.end);
      for (std::int64_t layer = slab.first + done; layer < end;) {
        const std::int64_t exit = (layer + jump) % layer_count(shape_);
        const int to = owner_of(shape_, exit, peers.size());
        const std::int64_t layers = std::min(end - layer, slab_of(shape_, to, peers.size()).end - exit);
        if ((from == peers.rank()) != (to == peers.rank()))
          passages.push_back({from, to, {layer, layer + layers}, exit});
        layer += layers;
      }
    }
    return passages;
  }

  void board(Passage& passage) const {
    const auto take = [&](Position at) {
      const Position exit = exit_of(at);
      const std::int64_t cell = (exit.plane * shape_.rows + exit.row) * shape_.columns + exit.column;
      const Genes genes = storage_.genes_at(at);
      const auto place = static_cast<Traveller>(cell - passage.first_exit * layer_cells());
      passage.travellers.push_back(place << 24 | Traveller{genes[0]} << 16 | Traveller{genes[1]} << 8 | genes[2]);
      return true;
    };
    const std::int64_t first = passage.sources.first - layout_.slab.first;
    if (shape_.flat()) {
      for_each_mark({0, first, passage.sources.size()}, take);
    } else {
      for (std::int64_t plane = first; plane < first + passage.sources.size(); ++plane) {
        for_each_marked_band(plane, [&](const Band& band) { for_each_mark(band, take); });
      }
    }
    passage.count = passage.travellers.size();
  }

  static void carry(Peers& peers, std::vector<Passage>& passages) {
    const auto begin = [&](const Passage& passage, int tag, std::span<std::uint64_t> values) {
      if (passage.from == peers.rank()) {
        peers.begin_send(passage.to, tag, std::as_bytes(values));
      } else {
        peers.begin_receive(passage.from, tag, std::as_writable_bytes(values));
      }
    };
    for (Passage& passage : passages) begin(passage, kCountTag, {&passage.count, 1});
    peers.wait();
    for (Passage& passage : passages) {
      passage.travellers.resize(passage.count);
      if (passage.count != 0) begin(passage, kCopiesTag, passage.travellers);
    }
    peers.wait();
  }

  void land(const Passage& passage, Tally& tally) const {
    const auto exit_for = [&](Traveller traveller) {
      const std::int64_t cell = passage.first_exit * layer_cells() + static_cast<std::int64_t>(traveller >> 24);
      const std::int64_t row = cell / shape_.columns;
      return Position{row % shape_.rows, cell % shape_.columns, row / shape_.rows};
    };
    constexpr std::size_t kAhead = 8;
    for (std::size_t i = 0; i < passage.count; ++i) {
      if (i + kAhead < passage.count) prefetch_exit(exit_for(passage.travellers[i + kAhead]) - layout_.origin);
      const auto genes = static_cast<std::uint32_t>(passage.travellers[i]);
      deliver(exit_for(passage.travellers[i]), {byte_of(genes, 2), byte_of(genes, 1), byte_of(genes, 0)}, tally);
    }
  }

  const Turn& turn_;
  const Kernels& kernels_;
  Storage& storage_;
  const Layout& layout_;
  Shape shape_;
  Position jump_;
  Draws effects_;
  bool remember_copies_;
};

}  // namespace

void settle_marks(const Turn& turn, const Kernels& kernels, bool remember_copies, std::span<Worker> workers,
                  Peers* peers) {
  const Settlement settlement(turn, kernels, remember_copies);
  const auto settle = [&](std::int64_t line, int worker) { settlement.settle_line(line, workers[worker]); };
  parallel_for(turn.storage.layout.lines, static_cast<int>(workers.size()), std::cref(settle));
  if (peers != nullptr && turn.plan.has_portals) settlement.exchange(*peers, workers.front().tally);
}

}  // namespace vida
