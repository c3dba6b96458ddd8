// An axis of a chart: its range and its ticks.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "vida/chart.h"

namespace vida {

/// The least and the greatest of some numbers, leaving out those that an axis cannot show.
struct ValueRange {
  explicit ValueRange(const ChartAxis& axis) : positive_only(axis.logarithmic) {}
  void add(double value);

  bool positive_only;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  bool whole = true;  ///< Counts get no ticks between them.
};

struct AxisTick {
  double value;
  std::string label;
};

class AxisScale {
 public:
  /// `padding` is the share of the range that is added beyond the values, except beyond 0.
  AxisScale(const ChartAxis& axis, ValueRange values, double padding);

  /// From 0 at the low end to 1 at the high one, where values beyond them stay.
  float share(double value) const;
  /// As many as fit in that length: side by side if `across`, else one above the other.
  std::vector<AxisTick> ticks(float length, bool across) const;

 private:
  std::vector<AxisTick> ticks_every(double step) const;

  const ChartAxis& axis_;
  double low_;  // Exponents of ten on a logarithmic axis.
  double high_;
  bool whole_;
};

}  // namespace vida
