// The values of a chart's panel: lines, means, stacked areas or the tiles of a heat map.
#pragma once

#include <cstddef>

#include "render/charts/canvas.h"
#include "render/charts/scale.h"
#include "vida/chart.h"

namespace vida {

/// Where a panel's values go on the canvas.
struct PlotArea {
  ScreenPoint at(double x_value, double y_value) const {
    return {left + (right - left) * x.share(x_value), bottom - (bottom - top) * y.share(y_value)};
  }

  float left, top, right, bottom;
  const AxisScale& x;
  const AxisScale& y;
};

/// What the vertical axis must hold.
ValueRange vertical_range(const ChartPanel& panel);

/// For a heat map's colours.
AxisScale colour_scale(const ChartPanel& panel);
/// From dark to bright, so that it also reads in grey.
Colour heat_colour(float share);

void draw_values(Canvas& canvas, const Chart& chart, const ChartPanel& panel, const PlotArea& area);

/// A series' sample in the legend, 22 units wide.
void draw_sample(Canvas& canvas, const Chart& chart, const ChartPanel& panel, std::size_t series, ScreenPoint middle);

}  // namespace vida
