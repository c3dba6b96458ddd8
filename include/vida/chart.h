// Charts of numbers, as SVG or as pixels. vida/picture_files.h saves them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vida/image.h"
#include "vida/palette.h"

#pragma GCC visibility push(default)
namespace vida {

struct ChartPoint {
  double x = 0;
  double y = 0;      ///< NaN leaves a gap.
  double error = 0;  ///< The bar reaches this far above and below.
};

struct ChartSeries {
  std::string id{};                ///< The SVG element's, for scripts and style sheets.
  std::string name{};              ///< In the legend, unless it is empty.
  std::optional<Colour> colour{};  ///< By default from a set that colour-blind readers can tell apart.
  std::vector<ChartPoint> points{};
};

struct ChartAxis {
  std::string title{};
  std::vector<std::string> names{};  ///< For an axis of words: they stand at 0, 1, 2 and so on.
  std::optional<double> low{};       ///< By default the axis holds the values; a vertical one holds 0 too.
  std::optional<double> high{};
  bool logarithmic = false;
  std::string id{};  ///< The SVG class of its labels.
};

enum class ChartKind : std::uint8_t {
  lines,
  means,     ///< Markers with error bars, joined unless the horizontal axis has names.
  stacked,   ///< Areas on top of each other, the first lowest. Every series has the same x values.
  heat_map,  ///< `values` as colours, in a grid of the two axes' names.
};

struct ChartPanel {
  ChartKind kind = ChartKind::lines;
  std::string title{};
  ChartAxis y{};
  std::vector<ChartSeries> series{};
  std::vector<double> values{};  ///< Of a heat map: number `x + y * (names of x)`, NaN where there is none.
  ChartAxis colours{};           ///< Of a heat map: its scale.
};

struct Chart {
  std::string title{};  ///< May be empty, and then takes no room.
  ChartAxis x{};
  std::vector<ChartPanel> panels{};  ///< One above the other.
  Theme theme = Theme::dark;
};

/// A whole document. The texts may hold any characters, and numbers follow the language.
std::string to_svg(const Chart& chart);

/// The same drawing, 1920 pixels wide.
Image draw_chart(const Chart& chart);

}  // namespace vida
#pragma GCC visibility pop
