// Several turns in one pass over a busy board without sites or fading, so that its cells come from memory once for them
// all.
//
// Each turn follows a little behind the turn before it, between the same two buffers as ever. A part of the board's
// layers can do that alone only away from its ends, so the wedges around the parts' borders are played afterwards:
//
//   step 2   w w . . . . . w w w w . . . . . w w        . in the pass over a part
//   step 1   w . . . . . . . w w . . . . . . . w        w in a wedge
//   step 0   . . . . . . . . . . . . . . . . . .
//           |      part       |      part       |
//
// Whole planes would not stay in the cache, so in 3D that is done for one window of rows after another. Here too each
// turn lags, and it starts further on, so that it finds the rows that it needs when it comes round to the first again:
//
//   step 2       1 1 2 2 2 2 3 3 3 3 4 4                the window in which each row is played
//   step 1     0 0 1 1 1 1 2 2 2 2 3 3
//   step 0   0 0 0 0 1 1 1 1 2 2 2 2
//           |        the rows       | and the first ones again
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/dense/turn.h"

namespace vida {

constexpr int kLongestLeap = 15;

/// The same rows of some layers, to be played for one turn of a leap. It does not wrap.
struct LeapBlock {
  int step;  ///< The turn, from 0.
  std::int64_t first_layer;
  std::int64_t layers;
  std::int64_t first_row;  ///< In a plane, a multiple of kWidestVector.
  std::int64_t rows;
};

class Leap {
 public:
  /// In layers. One would be enough for the cells, but a vector that reads a layer also touches the next.
  static constexpr std::int64_t kLag = 2;

  /// Plays a block from Grid::alive to Grid::next of the turn that it is given.
  using PlayBlock = std::function<Changes(const Turn& turn, const LeapBlock& block, int thread)>;

  /// For blocks of at most so many layers and rows. On a flat board a layer may be several rows, and a block has all.
  Leap(const Layout& layout, std::int64_t block_layers, std::int64_t block_rows);

  /// The most turns, up to `most`, that the board has room for.
  int turns_that_fit(std::uint64_t most, int threads) const;
  /// Leaves the last turn's cells in `grid.alive`, and returns each turn's sum of what `play_block` returned.
  std::span<Tally> play(const Turn& turn, Grid& grid, int turns, int threads, const PlayBlock& play_block);

 private:
  /// The layers of step 0. With each step they lose `narrowing` at both ends.
  struct Trapezoid {
    std::int64_t first;
    std::int64_t end;
    std::int64_t narrowing;
  };
  struct alignas(64) ThreadSums {
    std::array<Changes, kLongestLeap> by_step;
  };

  void for_each_block(Trapezoid layers, int turns, const std::function<void(const LeapBlock&)>& visit) const;

  std::int64_t layers_;
  std::int64_t rows_;  // In a layer.
  std::int64_t block_layers_;
  std::int64_t block_rows_;
  std::int64_t row_lag_;
  std::vector<ThreadSums> sums_;
  std::vector<Tally> tallies_;
};

/// Only a leap's last two turns need their own deaths, and those follow from the last three populations.
constexpr bool needs_population(int step, int turns) { return step + 3 >= turns; }

/// For turns whose deaths lack the cells that were alive before them, given those before the first.
void complete_deaths(std::span<Tally> tallies, std::uint64_t alive);

}  // namespace vida
