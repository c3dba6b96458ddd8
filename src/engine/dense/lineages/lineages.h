// Many turns in a pass on a busy flat board whose genes are only copied: `crossover`, or `clone` without selection.
//
// Genes do not decide who lives, and most newborns leave none to later turns. So the cells alone are played first, and
// each turn's are kept. Then each gene of the last turn's cells is traced back, from a newborn to the parent that its
// draw picks. Lineages merge as they go, so that few of the early births are visited. At last those copies are made, in
// the order of the turns.
//
//   turn 3   o   o   o      the newborns that are alive at the end
//             \ /    |
//   turn 2   . o . . o      . is a newborn whose gene reaches none of them
//               \   /
//   turn 1   . .  o  . .
//
// That is done for one plot of the board at a time, so that the kept turns stay in the caches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/dense/lineages/plot.h"

namespace vida {

class Lineages {
 public:
  static bool suits(const Plan& plan);
  /// The turns of a leap that takes about as long as that many single ones.
  static std::uint64_t turns_in_time_of(std::uint64_t single_turns);

  Lineages(const Plan& plan, const Kernels& kernels, const Layout& layout);
  Lineages(const Lineages&) = delete;
  Lineages& operator=(const Lineages&) = delete;

  /// Whether a leap of that many turns, or of the most that there can be, saves time and has room.
  bool pays(std::uint64_t turns, int threads) const;
  /// As Leap::play, for up to kPlotMargin turns. The deaths must be completed.
  std::span<Tally> play(const Turn& turn, Grid& grid, int turns, int threads);

 private:
  Box plot_at(std::int64_t number, const Layout& layout) const;
  std::span<Tally> take_tallies(int turns, const Layout& layout);

  const Kernels& kernels_;
  std::int64_t down_;  // This and the next count plots.
  std::int64_t across_;
  Layout plot_layout_;
  Plan plot_plan_;
  std::vector<PlotPlayer> players_;
  std::vector<Rim> rims_;
  std::vector<Tally> tallies_;
  std::uint64_t wasted_turns_ = 0;  // The longest leap that saved no time.
};

}  // namespace vida
