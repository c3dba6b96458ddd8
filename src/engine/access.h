// What saved games and the cluster need beyond the public API. Nothing else outside the engine looks into it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "vida/game.h"

namespace vida {

/// A board is a stack of layers: its planes, or its rows when it is flat.
constexpr std::int64_t layer_count(Shape shape) { return shape.flat() ? shape.rows : shape.planes; }
constexpr std::int64_t rows_per_layer(Shape shape) { return shape.flat() ? 1 : shape.rows; }
constexpr std::int64_t layer_of(Shape shape, std::int64_t plane, std::int64_t row) {
  return shape.flat() ? row : plane;
}

/// The layers from `first` up to, not including, `end`.
struct Slab {
  std::int64_t first = 0;
  std::int64_t end = 0;

  constexpr std::int64_t size() const { return end - first; }
  constexpr bool contains(std::int64_t layer) const { return layer >= first && layer < end; }
};

constexpr Slab slab_of(Shape shape, int rank, int ranks) {
  return {layer_count(shape) * rank / ranks, layer_count(shape) * (rank + 1) / ranks};
}

/// The rank whose slab holds a layer.
constexpr int owner_of(Shape shape, std::int64_t layer, int ranks) {
  return static_cast<int>(((layer + 1) * ranks - 1) / layer_count(shape));
}

/// The processes that share one board with edges, as the engine needs them. Every process makes the same calls on its
/// Game in the same order: making it, advancing, resuming, gene_figures and the hashes are collective and give all the
/// same result. A Stop asked of one stops all, but all must pass one or none. Reading sees only the process's own
/// slab, and writing touches only that, so it must be followed by `resume`. The engine calls these members from the
/// thread that called it.
class Peers {
 public:
  virtual ~Peers() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// How many of the processes share this machine's memory.
  virtual int on_this_machine() const = 0;

  /// Replaces each value by its sum over all processes, modulo 2^64.
  virtual void sum(std::span<std::uint64_t> values) = 0;

  /// Begin a message of any length, 0 included, to or from any process, this one included. Messages between two
  /// processes with the same tag (0 to 15) arrive in order. The bytes are left alone until wait() returns.
  virtual void begin_send(int to, int tag, std::span<const std::byte> bytes) = 0;
  virtual void begin_receive(int from, int tag, std::span<std::byte> bytes) = 0;
  /// Lets the messages under way make progress, without waiting.
  virtual void progress() = 0;
  /// Completes every message begun.
  virtual void wait() = 0;
};

// `peers` is null for a process on its own.

inline Slab slab_of(Shape shape, const Peers* peers) {
  return peers == nullptr ? slab_of(shape, 0, 1) : slab_of(shape, peers->rank(), peers->size());
}
/// The game at turn 0, as Game's constructor makes it.
Game shared_game(Scenario scenario, GameOptions options, Peers* peers);
void check_playable(const Scenario& scenario, const GameOptions& options, Peers* peers);
Peers* peers_of(const Game& game);
/// The layers of the board, or of the home, that this process holds: all of them without peers.
Slab own_slab(const Game& game);

/// A game whose board holds only the scenario's inert cells. Write its cells, then call resume.
Game blank_game(Scenario scenario, GameOptions options, Peers* peers = nullptr);
/// Goes on from these figures. Throws InputError if `alive` is not the number of live cells on the board.
void resume(Game& game, const Figures& figures);

}  // namespace vida
