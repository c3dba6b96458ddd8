// A large, busy pattern without edges, on a board whose walls it has not reached yet. Whole rows are several times as
// fast as tiles or bricks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/dense/dense_stepper.h"

namespace vida {

/// Its cells keep their positions in space, and so their draws.
class WalledBoard final : public DenseStepper {
 public:
  /// Empty, for the `alive` cells in a box of that game, of which so many words are awake.
  WalledBoard(const Stepper& game, const Kernels& kernels, const Box& cells, std::uint64_t alive,
              std::uint64_t awake_words);

  static bool suits(const Plan& plan);
  /// Whether the cells in a box, of which that many words are awake, are worth a board, and there is memory for it.
  static bool pays(const Stepper& game, const Box& cells, std::uint64_t awake_words);

  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override;
  std::optional<Box> bounds() const override;

  using DenseStepper::draw_random_cells;
  using DenseStepper::grid;

  /// About how many words would be awake in tiles or bricks.
  std::uint64_t busy_words(std::uint64_t alive) const;
  /// Whether the walls are still far enough away to go on.
  bool has_room();
  /// As TurnStepper::play, for as long as no cell can pass a wall.
  std::span<const Tally> play_in_room(Pass pass);

 private:
  std::int64_t room_;        // The turns that may still be played.
  std::int64_t least_room_;  // Worth going on with.
  std::uint64_t awake_words_;
  std::uint64_t changes_ = UINT64_MAX;  // In the last turn.
};

// For grids whose rows are whole words, which may start at any column.

/// Into cells that are dead. Words without cells are not written, so that they take no memory.
void copy_cells(const Grid& from, const Grid& to);
/// In a box that is a word wide.
bool has_cells_in(const Grid& grid, const Box& box);

}  // namespace vida
