// One line of a chart, gathered as the game goes.
#pragma once

#include <cstdint>
#include <vector>

namespace vida {

/// A value over the turns, in bounded memory: as the turns grow it keeps the lowest and the highest of ever longer
/// spans of them, so no peak is lost.
class Trace {
 public:
  struct Point {
    std::uint64_t turn = 0;
    double value = 0;
  };

  /// Turns ascend.
  void add(std::uint64_t turn, double value);
  /// In the order of their turns, with the first and the last that were added.
  std::vector<Point> points() const;

 private:
  struct Extremes {
    Point low, high;
  };

  void merge(Extremes next);

  Point first_, last_;
  int span_bits_ = 0;
  std::vector<Extremes> spans_;
};

}  // namespace vida
