// Tiles that are bands of whole rows. They can play any game: each goes through every stage that the game has while
// it is in the cache.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/dense/bands/marks.h"
#include "engine/dense/bands/packed.h"
#include "engine/dense/leap.h"
#include "engine/dense/lineages/lineages.h"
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
  void add_gene_sums(std::int64_t slice, GeneSums& sums) const override;
  int turns_in_pass(std::uint64_t most, int threads) const override;
  std::uint64_t turns_in_time_of(std::uint64_t single_turns, int threads) const override;

 private:
  /// Kept only where the rule alone decides.
  struct BandSleep {
    Repeats::OnlyIn only_in;
    bool busy;  // So much changed that the next turn need not look for a repeat.
  };

  /// Reading a large board again for its genes' figures would take most of a turn's time. So while they are being asked
  /// for, a band's are summed when it is played.
  struct BandGenes {
    GeneSums sums;
    bool known;
  };

  struct Thread {
    Worker worker;
    Pages<Word> replaced;  // The cells of two turns ago, which a band's next ones overwrite.
    std::vector<Word> reached;
    MarkLists marks;
    std::int64_t busy_bands = 0;
    bool band_waits = false;  // Its last band's newborns will inherit with the next one's.
  };

  std::span<const Tally> play_one_turn(const Turn& turn, const Pass& pass, int threads);
  std::span<const Tally> leap(const Turn& turn, std::uint64_t alive, int turns, int threads);
  void play_patch(const Turn& turn, const Patch& patch, Thread& thread);
  BandOutcome decide(const Turn& turn, const Band& band, bool follows, Worker& worker) const;
  /// `followed` says that the thread's next tile is the same band of the next plane.
  TileFlags play_every_stage(const Turn& turn, Tile tile, bool follows, bool followed, Thread& thread);
  void give_genes(const Turn& turn, Tile tile, bool has_newborns, bool followed, Thread& thread);
  TileFlags play_only_rule(const Turn& turn, Tile tile, bool follows, Thread& thread);
  /// In the order of play, which takes a band through the planes.
  std::int64_t number_of(Tile tile) const { return tile.index * tiles_.slices + tile.slice; }

  Pages<BandSleep> sleep_;
  Repeats repeats_;
  std::vector<Thread> threads_;
  Tally tally_;
  Pages<BandGenes> genes_;  // Only without marks, which change genes after a band is played.
  bool summing_genes_ = false;
  std::optional<PackedBoard> packed_;
  std::optional<Lineages> lineages_;
  Leap leap_;
  bool leaps_;
  int busy_turns_ = 0;  // For how many more the whole board is taken to be busy.
};

}  // namespace vida
