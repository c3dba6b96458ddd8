// A leap on one plot of a board, as lineages.h describes it. The plot is copied out with a margin, which holds all that
// can reach it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/dense/kernels/kernels.h"

namespace vida {

/// The new genes along a plot's edges, which wait until the plots around it have read the old ones.
class Rim {
 public:
  void keep(const std::uint8_t* genes, std::int64_t count, std::uint8_t* to);
  /// And forgets them.
  void write();

 private:
  std::vector<std::uint8_t> genes_;
  std::vector<std::span<std::uint8_t>> runs_;
};

/// One thread's memory for plots.
class PlotPlayer {
 public:
  /// The plan and the layout are those of a plot with its margin.
  PlotPlayer(const Plan& plan, const Kernels& kernels, const Layout& layout);

  /// Writes the plot's last cells to Grid::next, and its genes but for the rim. The plot starts on a word.
  void play(const Turn& turn, const Box& plot, int turns, Rim& rim);
  /// Of that turn of a leap, in all the plots since the last call, as BandKernels::count_births gives them.
  Changes take_changes(int step) { return std::exchange(changes_[step], {}); }
  /// The copies of all lineages, likewise.
  std::uint64_t take_traced() { return std::exchange(traced_, 0); }

 private:
  static constexpr std::int64_t kBitArrays = kPlotMargin + 1 + 4;

  /// After that many turns.
  Word* cells(std::int64_t played) { return &bits_[played * grid_.layout.plane_pitch]; }
  /// The live cells from which that gene descends to the plot's last ones.
  Word* ancestors(int gene) { return cells(kPlotMargin + 1 + gene); }
  /// Inert, or behind a wall.
  Word* barred() { return ancestors(3); }
  /// From the plot's corner.
  std::uint8_t* gene_at(std::int64_t row, std::int64_t column) {
    return &gene_[grid_.layout.gene_index({kPlotMargin + row, kPlotMargin + column, 0})];
  }
  /// The rows that can reach the plot in that many turns, in whole vectors.
  Band within(std::int64_t turns) const;

  void copy_in(const Grid& board);
  void play_cells(const Turn& turn);
  void copy_out(const Grid& board);
  void trace_back(const Turn& turn);
  void trace_words(const Turn& turn, int step, std::int64_t first, std::int64_t end);
  void fetch_gene(const Grid& board, int gene);
  void hand_down(const Grid& board, int gene, Rim& rim);

  const Plan& plan_;
  const Kernels& kernels_;
  int lineages_;      // One for each gene, or one for all three.
  std::int64_t lag_;  // In words: more than the distance to a parent.
  Grid grid_;
  Box plot_;
  int turns_ = 0;
  Worker worker_;
  Pages<Word> bits_;
  Pages<std::uint8_t> gene_;  // One at a time, of every place.
  TraceLists lists_;
  std::vector<RowDraws> draws_;
  std::array<std::vector<Copy>, 3> copies_;  // For each lineage, to be made from the last to the first.
  std::array<Changes, kPlotMargin> changes_{};
  std::uint64_t traced_ = 0;
};

}  // namespace vida
