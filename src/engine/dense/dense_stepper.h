// The stepper of boards with edges: every cell has its place in memory. With peers it holds one slab of the board.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/dense/tiling.h"

namespace vida {

class DenseStepper : public TurnStepper {
 public:
  DenseStepper(Scenario scenario, GameOptions options, Peers* peers, const Kernels& kernels = {});

  static double bytes_needed(const Scenario& scenario, const GameOptions& options, Slab slab, bool shared);
  /// Throws InputError unless the board can be shared among the peers and fits in their memory. It is collective.
  static void check_sharing(const Scenario& scenario, const GameOptions& options, Peers& peers);

  const Tiling& tiling() const { return *tiling_; }

  Peers* peers() const override { return peers_; }
  std::unique_ptr<Stepper> clone() const override;
  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override;
  void place_random_cells() override { draw_random_cells(scenario()); }
  void write_run(Position first, std::int64_t length, Cell cell) override;
  void write_part(Position first, std::int64_t columns, const Row& cells) override;
  std::uint64_t count_alive() const override;
  std::uint64_t hash(bool with_genes) const override;
  GeneSums gene_sums() const override;

 protected:
  std::span<const Tally> play(const Pass& pass) override;

  const Grid& grid() const { return storage_; }
  /// Moves a new board to `corner` in space, ready for that many live cells to be put straight into a box of grid().
  /// From then on no turn may be played with a cell in the first or last column.
  void expect_cells(Position corner, const Box& box, std::uint64_t alive);
  /// Those of a game's start, on an empty board.
  void draw_random_cells(const Scenario& game);

 private:
  void forget_copies() override;
  void erase_cells() override;
  std::uint64_t turns_in_time_of(std::uint64_t single_turns, int threads) const override {
    return tiling_->turns_in_time_of(single_turns, threads);
  }

  std::uint64_t all_words() const { return storage_.layout.planes * storage_.layout.plane_pitch; }
  bool is_full(double alive) const;
  /// A new tiling, in which the slices that `old` has in use are awake.
  void cut_into_tiles(const Tiling* old);
  void wake_if_born_from_nothing();
  void after_edit(const Edit& edit, Position first, std::int64_t length);
  template <class Sums, class Add>
  Sums sum_slices(const Add& add) const;

  Peers* peers_;
  Kernels kernels_;
  Storage storage_;
  Plan plan_;
  std::unique_ptr<Tiling> tiling_;
  bool full_ = false;  // Whether memory and tiles are set for a board with cells all over.
  mutable std::atomic<bool> genes_were_summed_ = false;  // Since the last call of advance.
  bool played_ = false;                                  // Since the start.
};

}  // namespace vida
