// A small pattern alone in space, as bits in a box that follows it. It starts far more cheaply than a Game.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/objects/kernels/kernels.h"
#include "analysis/objects/points.h"

namespace vida {

class Grid {
 public:
  /// The rule must outlive it.
  explicit Grid(const GridRule& rule) : rule_(rule) {}

  /// Starts again from some cells, in any order. Like step, it returns false if the box would be too large.
  bool lay(const Points& cells);
  bool step();

  std::uint64_t alive() const { return summary_.alive; }
  /// Equal for equal cells in the same place, until the box has to move.
  std::uint64_t hash() const { return summary_.hash; }
  void read(Points& cells) const;
  /// The words played since it was made: a measure of time that is the same on every machine.
  std::uint64_t work() const { return work_; }

 private:
  /// Cells, with the words outside which all are dead.
  struct Layer {
    std::vector<Word> words;
    std::int64_t first = 0;
    std::int64_t end = 0;

    void clear();
  };

  void resize(Point sides);
  void summarise(Layer& layer);

  const GridRule& rule_;
  Point sides_;
  Point corner_;
  Strides strides_;
  std::int64_t reach_ = 0;    // The words from a cell to its farthest neighbour.
  std::int64_t padding_ = 0;  // The dead words before and after the box.
  Layer now_;
  Layer next_;
  std::vector<Word> rim_;  // The box's outermost cells, whose neighbours are not all in it.
  std::vector<Word> scratch_;
  Points moving_;
  GridSummary summary_;
  std::uint64_t work_ = 0;
};

}  // namespace vida
