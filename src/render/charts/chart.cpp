// Lays a chart out: its title, and each panel's axes and legend. The text stays legible in a journal's column.
#include "vida/chart.h"

#include <algorithm>
#include <cmath>

#include "render/charts/canvas.h"
#include "render/charts/scale.h"
#include "render/charts/series.h"
#include "render/image.h"
#include "text/printable.h"

namespace vida {
namespace {

constexpr float kChartWidth = 720;
constexpr int kChartPixels = 1920;
constexpr float kChartMargin = 16;
constexpr float kChartLine = 21;  // From one line of text to the next.
constexpr float kTickLength = 4;
constexpr float kColourBarWidth = 14;

float widest_label(const std::vector<AxisTick>& ticks) {
  float widest = 0;
  for (const AxisTick& tick : ticks) widest = std::max(widest, room_for(tick.label));
  return widest;
}

float title_room(const ChartAxis& axis) { return axis.title.empty() ? 0 : kChartLine + 3; }

/// Smaller if it would not fit.
TextStyle fitted(TextStyle style, std::string_view text, float room) {
  if (room_for(text, style.size) > room)
    style.size = std::max(std::floor(style.size * room / room_for(text, style.size)), 8.0F);
  return style;
}

AxisScale horizontal_scale(const Chart& chart) {
  ValueRange range(chart.x);
  bool markers = false;
  for (const ChartPanel& panel : chart.panels) {
    markers = markers || panel.kind == ChartKind::means;
    for (const ChartSeries& series : panel.series) {
      for (const ChartPoint point : series.points) range.add(point.x);
    }
  }
  return {chart.x, range, markers ? 0.03 : 0};
}

struct LegendEntry {
  std::size_t series;
  std::string name;
  float x;
  int line;
};

struct PanelLayout {
  const ChartPanel& panel;
  AxisScale y;
  std::vector<AxisTick> ticks;
  std::vector<LegendEntry> legend{};
  int heading_lines = 0;
  float top = 0;
};

class ChartLayout {
 public:
  explicit ChartLayout(const Chart& chart)
      : chart_(chart),
        palette_(palette_of(chart.theme)),
        x_(horizontal_scale(chart)),
        panel_height_(chart.panels.size() == 1 ? 360 : 160) {
    for (const ChartPanel& panel : chart.panels) {
      // With headroom no line runs along the top edge.
      const AxisScale y(panel.y, vertical_range(panel), panel.kind == ChartKind::stacked ? 0 : 0.06);
      panels_.push_back({panel, y, y.ticks(panel_height_, false)});
      left_ = std::max(left_, kChartMargin + title_room(panel.y) + widest_label(panels_.back().ticks) + 8);
      if (panel.kind != ChartKind::heat_map) continue;
      const float bar = 24 + kColourBarWidth + widest_label(colour_scale(panel).ticks(panel_height_, false));
      right_ = std::min(right_, kChartWidth - kChartMargin - bar - title_room(panel.colours));
    }
    place_horizontal_ticks();
    height_ = kChartMargin + (chart.title.empty() ? 0 : kChartLine + 8);
    for (PanelLayout& panel : panels_) {
      place_legend(panel);
      panel.top = height_ + kChartLine * panel.heading_lines + 4;
      height_ = panel.top + panel_height_ + (upwards_ ? widest_label(x_ticks_) + 16 : kChartLine + 9);
    }
    height_ = std::ceil(height_ + title_room(chart.x) + 6);
  }

  float height() const { return height_; }

  void draw(Canvas& canvas) const {
    canvas.text({kChartMargin, kChartMargin + 15}, chart_.title,
                fitted({palette_.text, Anchor::start, 17}, chart_.title, kChartWidth - 2 * kChartMargin));
    for (const PanelLayout& panel : panels_) {
      const PlotArea area{left_, panel.top, right_, panel.top + panel_height_, x_, panel.y};
      canvas.begin_group();
      draw_heading(canvas, panel);
      draw_ticks(canvas, panel, area);
      const Pen axis{palette_.faint_text};
      canvas.rule({left_, area.top}, {left_, area.bottom}, axis);
      canvas.rule({left_, area.bottom}, {right_, area.bottom}, axis);
      draw_values(canvas, chart_, panel.panel, area);
      draw_title_upwards(canvas, kChartMargin + 12, area, panel.panel.y.title);
      if (panel.panel.kind == ChartKind::heat_map) draw_colour_bar(canvas, panel.panel, area);
      canvas.end_group();
    }
    canvas.text({(left_ + right_) / 2, height_ - kChartMargin}, chart_.x.title,
                fitted({palette_.text, Anchor::middle, 15}, chart_.x.title, right_ - left_));
  }

 private:
  /// Long names that do not fit side by side stand upright, while short ones are thinned out like numbers.
  void place_horizontal_ticks() {
    x_ticks_ = x_.ticks(right_ - left_, true);
    upwards_ = x_ticks_.size() < chart_.x.names.size() && widest_label(x_ticks_) > 48;
    if (upwards_) x_ticks_ = x_.ticks(right_ - left_, false);
    if (x_ticks_.empty() || !chart_.x.names.empty()) return;
    const float beyond = (1 - x_.share(x_ticks_.back().value)) * (right_ - left_);
    right_ = std::min(right_, kChartWidth - 6 - room_for(x_ticks_.back().label) / 2 + beyond);
  }

  /// On the title's line if it all fits there, else in lines of its own.
  void place_legend(PanelLayout& layout) const {
    constexpr float kSampleRoom = 28;
    constexpr float kGap = 12;
    const ChartPanel& panel = layout.panel;
    float x = left_;
    int line = 0;
    for (std::size_t series = 0; series < panel.series.size(); ++series) {
      const std::string name = excerpt(panel.series[series].name, 60);
      if (name.empty()) continue;
      const float width = kSampleRoom + room_for(name);
      if (x > left_ && x + width > right_) {
        x = left_;
        ++line;
      }
      layout.legend.push_back({series, name, x, line});
      x += width + kGap;
    }
    const bool shares_line = line == 0 && x + room_for(panel.title, 15) <= right_;
    const int title_lines = panel.title.empty() ? 0 : 1;
    for (LegendEntry& entry : layout.legend) {
      entry.x += shares_line ? right_ - x + kGap : 0;
      entry.line += shares_line ? 0 : title_lines;
    }
    layout.heading_lines = layout.legend.empty() ? title_lines : layout.legend.back().line + 1;
  }

  void draw_heading(Canvas& canvas, const PanelLayout& layout) const {
    const auto base_of = [&](int line) { return layout.top - 10 - kChartLine * (layout.heading_lines - 1 - line); };
    canvas.text({left_, base_of(0)}, layout.panel.title,
                fitted({palette_.text, Anchor::start, 15}, layout.panel.title, right_ - left_));
    for (const LegendEntry& entry : layout.legend) {
      draw_sample(canvas, chart_, layout.panel, entry.series, {entry.x + 11, base_of(entry.line) - 5});
      canvas.text({entry.x + 28, base_of(entry.line)}, entry.name, {.colour = palette_.text, .role = "legend"});
    }
  }

  /// Each tick's grid line is followed by its label, so that a script can read the scale back from the SVG.
  void draw_ticks(Canvas& canvas, const PanelLayout& layout, const PlotArea& area) const {
    const Pen grid{mix(palette_.page, palette_.line, 0.36F), 0.8F};
    const Pen mark{palette_.faint_text};
    const bool gridded = layout.panel.kind != ChartKind::heat_map;
    for (const AxisTick& tick : layout.ticks) {
      const float y = area.at(0, tick.value).y;
      if (gridded) canvas.rule({left_, y}, {right_, y}, grid);
      canvas.rule({left_ - kTickLength, y}, {left_, y}, mark);
      canvas.text({left_ - 8, y + 5}, tick.label, {palette_.faint_text, Anchor::end, 14, false, layout.panel.y.id});
    }
    for (const AxisTick& tick : x_ticks_) {
      const float x = area.at(tick.value, 0).x;
      if (gridded && chart_.x.names.empty()) canvas.rule({x, area.top}, {x, area.bottom}, grid);
      canvas.rule({x, area.bottom}, {x, area.bottom + kTickLength}, mark);
      canvas.text(upwards_ ? ScreenPoint{x + 5, area.bottom + 8} : ScreenPoint{x, area.bottom + 19}, tick.label,
                  {palette_.faint_text, upwards_ ? Anchor::end : Anchor::middle, 14, upwards_, chart_.x.id});
    }
  }

  void draw_title_upwards(Canvas& canvas, float x, const PlotArea& area, std::string_view title) const {
    canvas.text({x, (area.top + area.bottom) / 2}, title,
                fitted({palette_.text, Anchor::middle, 15, true}, title, panel_height_ + 2 * kChartLine));
  }

  void draw_colour_bar(Canvas& canvas, const ChartPanel& panel, const PlotArea& area) const {
    constexpr int kSteps = 90;
    const float left = right_ + 16;
    const float right = left + kColourBarWidth;
    const auto y_of = [&](float share) { return area.bottom - panel_height_ * share; };
    for (int step = 0; step < kSteps; ++step) {
      canvas.tile({left, y_of((step + 1.0F) / kSteps)}, {right, y_of(static_cast<float>(step) / kSteps)},
                  heat_colour((step + 0.5F) / kSteps));
    }
    const AxisScale colours = colour_scale(panel);
    for (const AxisTick& tick : colours.ticks(panel_height_, false)) {
      const float y = y_of(colours.share(tick.value));
      canvas.rule({right, y}, {right + kTickLength, y}, {palette_.faint_text});
      canvas.text({right + 8, y + 5}, tick.label, {.colour = palette_.faint_text, .role = panel.colours.id});
    }
    draw_title_upwards(canvas, kChartWidth - kChartMargin - 3, area, panel.colours.title);
  }

  const Chart& chart_;
  const Palette& palette_;
  AxisScale x_;
  float panel_height_;
  std::vector<PanelLayout> panels_;
  std::vector<AxisTick> x_ticks_;
  bool upwards_ = false;
  float left_ = 2 * kChartMargin;
  float right_ = kChartWidth - kChartMargin - 4;
  float height_ = 0;
};

}  // namespace

std::string to_svg(const Chart& chart) {
  const ChartLayout layout(chart);
  SvgCanvas canvas(kChartWidth, layout.height(), palette_of(chart.theme).page, chart.title);
  layout.draw(canvas);
  return canvas.document();
}

Image draw_chart(const Chart& chart) {
  constexpr float kZoom = kChartPixels / kChartWidth;
  const ChartLayout layout(chart);
  Image image(kChartPixels, static_cast<int>(layout.height() * kZoom), palette_of(chart.theme).page);
  PixelCanvas canvas(image, kZoom);
  layout.draw(canvas);
  return image;
}

}  // namespace vida
