// Tiles that are bands of whole rows. They can play any game: each goes through every stage that the game has while
// it is in the cache.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/dense/bands/marks.h"
#include "engine/dense/patches.h"
#include "engine/dense/repeats.h"
#include "engine/dense/tiling.h"

namespace vida {

class Bands final : public Tiling {
 public:
  Bands(Storage& storage, const Kernels& kernels, Peers* peers, const Plan& plan, bool tall);
  static double bytes_needed(const Layout& layout, int threads);

  std::span<const Tally> play(const Turn& turn, const Pass& pass) override;
  void reset() override;

 private:
  /// Kept only where the rule alone decides.
  struct BandSleep {
    Repeats::OnlyIn only_in;
    bool busy;  // So much changed that the next turn need not look for a repeat.
  };

  struct Thread {
    Worker worker;
    Pages<Word> replaced;  // The cells of two turns ago, which a band's next ones overwrite.
    std::vector<Word> reached;
    MarkLists marks;
  };

  void play_patch(const Turn& turn, const Patch& patch, Thread& thread);
  BandOutcome decide(const Turn& turn, const Band& band, bool follows, Worker& worker) const;
  TileFlags play_every_stage(const Turn& turn, const Band& band, bool follows, Worker& worker) const;
  TileFlags play_only_rule(const Turn& turn, Tile tile, bool follows, Thread& thread);
  /// In the order of play, which takes a band through the planes.
  BandSleep& sleep_of(Tile tile) { return sleep_[tile.index * tiles_.slices + tile.slice]; }

  Pages<BandSleep> sleep_;
  Repeats repeats_;
  std::vector<Thread> threads_;
  Tally tally_;
};

}  // namespace vida
