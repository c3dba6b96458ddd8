// One way to cut a slab into tiles and play those that are awake: see bands/ and strips/.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/dense/activity.h"
#include "engine/dense/kernels/kernels.h"
#include "engine/dense/storage.h"
#include "engine/dense/turn_stepper.h"

namespace vida {

class Tiling {
 public:
  /// Every tile starts asleep. `peers` is null for a process on its own.
  Tiling(const Tiles& tiles, Storage& storage, const Kernels& kernels, Peers* peers);
  Tiling(const Tiling&) = delete;
  Tiling& operator=(const Tiling&) = delete;
  virtual ~Tiling() = default;

  /// As TurnStepper::play.
  virtual std::span<const Tally> play(const Turn& turn, const Pass& pass) = 0;
  /// Forgets every change, for a board that has been emptied.
  virtual void reset();
  /// Called only in a game with genes.
  virtual void add_gene_sums(std::int64_t /*slice*/, GeneSums& /*sums*/) const {}

  const Tiles& tiles() const { return tiles_; }
  /// False only for a slice that is all dead. Reading those would make the system map their pages.
  bool in_use(std::int64_t slice) const { return used_[slice] != 0 || changed_.any_in(slice); }
  /// By the last turn, or by an edit since.
  bool has_changed(std::int64_t slice) const { return changed_.any_in(slice); }
  /// After an edit of that many cells of a row. Threads may wake different slices at once.
  void wake(Position first, std::int64_t length);
  void wake_slice(std::int64_t slice) { changed_.set_slice(slice, kTileAllChanged | kTileEdited); }
  void wake_all() {
    for (std::int64_t slice = 0; slice < tiles_.slices; ++slice) wake_slice(slice);
  }
  /// How many turns, up to `most`, the next pass would play: 1 where more cannot be played at once or would not pay.
  virtual int turns_in_pass(std::uint64_t most, int threads) const = 0;
  /// As in TurnStepper.
  virtual std::uint64_t turns_in_time_of(std::uint64_t single_turns, int /*threads*/) const { return single_turns; }

 protected:
  /// Takes the slices from `first` up to `end`, and the peers whose messages should make progress meanwhile.
  using PlaySlices = std::function<void(std::int64_t first, std::int64_t end, Peers* waiting)>;

  /// Has every slice played once, each when what lies beyond it is known.
  void play_slab(const PlaySlices& play_slices);
  /// Makes what the turn wrote the board.
  void end_turn();

  Tiles tiles_;
  Storage& storage_;
  const Kernels& kernels_;
  Peers* peers_;
  Activity changed_;   // By the last turn, and by edits since.
  Activity changing_;  // By this turn.

 private:
  std::vector<std::uint8_t> used_;  // For each slice, whether it ever changed before the last turn.
};

}  // namespace vida
