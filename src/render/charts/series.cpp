#include "render/charts/series.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "render/image.h"

namespace vida {
namespace {

Colour series_colour(const Chart& chart, const ChartPanel& panel, std::size_t series) {
  constexpr std::array<Colour, 8> kOnLight{{{0, 106, 178},
                                            {214, 96, 8},
                                            {0, 148, 112},
                                            {190, 96, 160},
                                            {70, 70, 76},
                                            {206, 160, 0},
                                            {80, 170, 226},
                                            {128, 72, 40}}};
  const Colour colour = kOnLight[series % kOnLight.size()];
  return panel.series[series].colour.value_or(chart.theme == Theme::light ? colour
                                                                          : mix(colour, {255, 255, 255}, 0.35F));
}

/// Whether a good part of one line lies exactly on the other.
bool lines_coincide(const ChartSeries& a, const ChartSeries& b) {
  std::size_t same = 0;
  for (std::size_t i = 0; i < std::min(a.points.size(), b.points.size()); ++i) {
    if (a.points[i].x == b.points[i].x && a.points[i].y == b.points[i].y) ++same;
  }
  return 10 * same > a.points.size();
}

/// A line that would hide an earlier one is dashed, or is a smaller dot. Crowded lines are thin and translucent.
Pen series_pen(const Chart& chart, const ChartPanel& panel, std::size_t series) {
  const ChartSeries& line = panel.series[series];
  const auto hidden =
      static_cast<float>(std::count_if(panel.series.begin(), panel.series.begin() + static_cast<std::ptrdiff_t>(series),
                                       [&](const ChartSeries& earlier) { return lines_coincide(line, earlier); }));
  const Colour colour = series_colour(chart, panel, series);
  if (line.points.size() == 1) return {colour, std::max(7 - 2.5F * hidden, 2.0F)};
  const bool crowded = line.points.size() > 400;
  return {colour, crowded ? 1.2F : 1.8F, crowded ? 0.85F : 1, 6 / (1 + hidden / 2), 7 * hidden};
}

bool is_drawable(ChartPoint point) { return std::isfinite(point.x) && std::isfinite(point.y); }

void draw_joined(Canvas& canvas, const ChartSeries& line, Pen pen, const PlotArea& area) {
  std::vector<ScreenPoint> points;
  std::string_view id = line.id;
  for (const ChartPoint point : line.points) {
    if (is_drawable(point)) {
      points.push_back(area.at(point.x, point.y));
    } else if (!points.empty()) {
      canvas.polyline(points, pen, id);
      points.clear();
      id = {};
    }
  }
  canvas.polyline(points, pen, id);
}

/// Each series has a shape of its own, for a page printed without colour.
void draw_marker(Canvas& canvas, ScreenPoint middle, std::size_t series, Colour colour) {
  struct Outline {
    int corners;
    float radius;
    float turned;  // In steps from one corner to the next.
  };
  constexpr std::array<Outline, 5> kOutlines{{{16, 3.6F, 0}, {4, 4.6F, 0.5F}, {3, 5, 0}, {4, 4.6F, 0}, {3, 5, 0.5F}}};
  const Outline outline = kOutlines[series % kOutlines.size()];
  std::vector<ScreenPoint> corners;
  for (int corner = 0; corner < outline.corners; ++corner) {
    const float angle = 2 * std::numbers::pi_v<float> * (corner + outline.turned) / outline.corners;
    corners.push_back({middle.x + outline.radius * std::sin(angle), middle.y - outline.radius * std::cos(angle)});
  }
  canvas.polygon(corners, colour, {});
}

void draw_means(Canvas& canvas, const Chart& chart, const ChartPanel& panel, std::size_t series, const PlotArea& area) {
  constexpr float kCap = 4;
  const ChartSeries& means = panel.series[series];
  const Pen pen{series_colour(chart, panel, series), 1.3F};
  const bool named = !chart.x.names.empty();
  if (!named) draw_joined(canvas, means, pen, area);
  // Over one name, the series stand side by side.
  const double aside = named ? ((series + 0.5) / static_cast<double>(panel.series.size()) - 0.5) / 2 : 0;
  for (const ChartPoint point : means.points) {
    if (!is_drawable(point)) continue;
    if (point.error > 0) {
      const std::array ends{area.at(point.x + aside, point.y - point.error),
                            area.at(point.x + aside, point.y + point.error)};
      canvas.rule(ends[0], ends[1], pen);
      for (const ScreenPoint end : ends) canvas.rule({end.x - kCap, end.y}, {end.x + kCap, end.y}, pen);
    }
    draw_marker(canvas, area.at(point.x + aside, point.y), series, pen.colour);
  }
}

/// The upper edge of each area.
std::vector<std::vector<ChartPoint>> stacked_edges(const ChartPanel& panel) {
  std::vector<std::vector<ChartPoint>> edges;
  for (const ChartSeries& band : panel.series) {
    std::vector<ChartPoint> edge = band.points;
    for (std::size_t i = 0; i < edge.size(); ++i) {
      const double below = edges.empty() || i >= edges.back().size() ? 0 : edges.back()[i].y;
      edge[i].y = below + (std::isfinite(edge[i].y) ? edge[i].y : 0);
    }
    edges.push_back(std::move(edge));
  }
  return edges;
}

/// Each area reaches down to the axis and is covered by the next, which leaves no seams between them.
void draw_stack(Canvas& canvas, const Chart& chart, const ChartPanel& panel, const PlotArea& area) {
  const std::vector<std::vector<ChartPoint>> edges = stacked_edges(panel);
  for (std::size_t series = edges.size(); series-- > 0;) {
    std::vector<ScreenPoint> corners;
    for (const ChartPoint point : edges[series]) {
      if (is_drawable(point)) corners.push_back(area.at(point.x, point.y));
    }
    if (corners.empty()) continue;
    if (corners.size() == 1) corners.push_back({area.right, corners[0].y});
    const std::size_t edge = corners.size();
    corners.push_back({corners.back().x, area.bottom});
    corners.push_back({corners.front().x, area.bottom});
    canvas.polygon(corners, series_colour(chart, panel, series), panel.series[series].id);
    canvas.polyline(std::span(corners).first(edge), {{0, 0, 0}, 0.4F, 0.35F}, {});  // Parts areas of like colours.
  }
}

void draw_heat_map(Canvas& canvas, const Chart& chart, const ChartPanel& panel, const PlotArea& area) {
  const AxisScale colours = colour_scale(panel);
  const std::size_t across = chart.x.names.size();
  for (std::size_t i = 0; i < across * panel.y.names.size(); ++i) {
    const std::size_t line = i / across;
    const auto x = static_cast<double>(i % across);
    const auto y = static_cast<double>(line);
    if (i < panel.values.size() && std::isfinite(panel.values[i])) {
      canvas.tile(area.at(x - 0.5, y + 0.5), area.at(x + 0.5, y - 0.5), heat_colour(colours.share(panel.values[i])));
    } else {
      canvas.rule(area.at(x - 0.5, y - 0.5), area.at(x + 0.5, y + 0.5), {palette_of(chart.theme).line, 0.7F});
    }
  }
}

}  // namespace

ValueRange vertical_range(const ChartPanel& panel) {
  ValueRange range(panel.y);
  range.add(0);
  if (panel.kind == ChartKind::stacked) {
    for (const std::vector<ChartPoint>& edge : stacked_edges(panel)) {
      for (const ChartPoint point : edge) range.add(point.y);
    }
    return range;
  }
  for (const ChartSeries& series : panel.series) {
    for (const ChartPoint point : series.points) {
      for (const double value : {point.y, point.y + point.error}) range.add(value);
      // A bar is cut off at 0 rather than have the axis show values that no count or share can have.
      range.add(point.y < 0 ? point.y - point.error : std::max(point.y - point.error, 0.0));
    }
  }
  return range;
}

AxisScale colour_scale(const ChartPanel& panel) {
  ValueRange range(panel.colours);
  for (const double value : panel.values) range.add(value);
  return {panel.colours, range, 0};
}

Colour heat_colour(float share) {
  constexpr std::array<Colour, 6> kStops{
      {{48, 16, 84}, {60, 70, 140}, {40, 122, 146}, {40, 170, 130}, {130, 208, 84}, {250, 232, 60}}};
  return along_gradient(kStops, share);
}

void draw_values(Canvas& canvas, const Chart& chart, const ChartPanel& panel, const PlotArea& area) {
  if (panel.kind == ChartKind::heat_map) return draw_heat_map(canvas, chart, panel, area);
  if (panel.kind == ChartKind::stacked) return draw_stack(canvas, chart, panel, area);
  for (std::size_t series = 0; series < panel.series.size(); ++series) {
    if (panel.kind == ChartKind::means) {
      draw_means(canvas, chart, panel, series, area);
    } else {
      draw_joined(canvas, panel.series[series], series_pen(chart, panel, series), area);
    }
  }
}

void draw_sample(Canvas& canvas, const Chart& chart, const ChartPanel& panel, std::size_t series, ScreenPoint middle) {
  const Colour colour = series_colour(chart, panel, series);
  if (panel.kind == ChartKind::stacked) {
    canvas.tile({middle.x - 3, middle.y - 7}, {middle.x + 11, middle.y + 7}, palette_of(chart.theme).line);
    return canvas.tile({middle.x - 2, middle.y - 6}, {middle.x + 10, middle.y + 6}, colour);
  }
  const bool means = panel.kind == ChartKind::means;
  canvas.rule({middle.x - 10, middle.y}, {middle.x + 10, middle.y}, {colour, means ? 1.3F : 2.6F});
  if (means) draw_marker(canvas, middle, series, colour);
}

}  // namespace vida
