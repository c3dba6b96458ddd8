#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "render/charts/series.h"
#include "vida/chart.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> tick_labels(const ChartAxis& axis, double low, double high) {
  ValueRange range(axis);
  range.add(low);
  range.add(high);
  std::vector<std::string> labels;
  for (const AxisTick& tick : AxisScale(axis, range, 0).ticks(160, false)) labels.push_back(tick.label);
  return labels;
}

/// The share of the image that has exactly that colour.
double area_of(const Image& image, Colour colour) {
  return static_cast<double>(std::count(image.pixels().begin(), image.pixels().end(), colour)) /
         static_cast<double>(image.pixels().size());
}

TEST(Chart, TicksAreRoundAndNoLongerThanTheyMustBe) {
  EXPECT_THAT(tick_labels({}, 0, 0.31), ElementsAre("0", "0.05", "0.10", "0.15", "0.20", "0.25", "0.30"));
  EXPECT_THAT(tick_labels({}, -1, 2), ElementsAre("−1", "0", "1", "2"));
  EXPECT_THAT(tick_labels({}, 0, 2.2e12), ElementsAre("0", "0.5×10¹²", "1.0×10¹²", "1.5×10¹²", "2.0×10¹²"));
  EXPECT_THAT(tick_labels({.logarithmic = true}, 3, 2000), ElementsAre("1", "10", "100", "1,000"));
  EXPECT_THAT(tick_labels({.names{"a", "b"}}, 0, 0), ElementsAre("a", "b"));
}

TEST(Chart, TextCannotBecomeMarkup) {
  const std::string text = "\"><script>&\x1b";
  const ChartAxis axis{.title = text, .names{text}, .id = text};
  const std::string svg = to_svg({text, axis, {{.title = text, .y = axis, .series{{text, text, {}, {{0, 0}}}}}}});
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(svg, Not(HasSubstr("\x1b")));
  EXPECT_THAT(svg, HasSubstr("&#34;&#62;&#60;script&#62;&#38;"));
}

TEST(Chart, StackedAreasHaveTheirSharesAndColours) {
  constexpr Colour kLow{200, 10, 10};
  constexpr Colour kHigh{10, 10, 200};
  const Image image = draw_chart({.panels{
      {.kind = ChartKind::stacked,
       .series{{.colour = kLow, .points{{0, 0.1}, {9, 0.4}}}, {.colour = kHigh, .points{{0, 0.9}, {9, 0.6}}}}}}});
  EXPECT_NEAR(area_of(image, kHigh) / area_of(image, kLow), 3, 0.06);
}

TEST(Chart, AHeatMapHasItsFirstValueAtTheBottomLeft) {
  const Image image = draw_chart({.x{.names{"a", "b"}},
                                  .panels{{.kind = ChartKind::heat_map, .y{.names{"c", "d"}}, .values{2, 3, NAN, 6}}},
                                  .theme = Theme::light});
  const auto at = [&](double x, double y) {
    return image.at(static_cast<int>(x * image.width()), static_cast<int>(y * image.height()));
  };
  EXPECT_EQ(at(0.3, 0.7), heat_colour(0));
  EXPECT_EQ(at(0.7, 0.7), heat_colour(0.25));
  EXPECT_EQ(at(0.7, 0.2), heat_colour(1));
  EXPECT_EQ(at(0.15, 0.15), palette_of(Theme::light).page);
}

TEST(Chart, AnyValuesGiveFiniteCoordinates) {
  for (const ChartKind kind : {ChartKind::lines, ChartKind::means, ChartKind::stacked, ChartKind::heat_map}) {
    for (const double value : {0.0, -3.0, 1e-9, 1e20, double{NAN}, HUGE_VAL}) {
      for (const bool logarithmic : {false, true}) {
        const std::string svg = to_svg({.panels{{.kind = kind,
                                                 .y{.logarithmic = logarithmic},
                                                 .series{{}, {.points{{value, value, value}}}},
                                                 .values{value}}}});
        EXPECT_THAT(svg, Not(HasSubstr("nan"))) << value;
        EXPECT_THAT(svg, Not(HasSubstr("inf"))) << value;
      }
    }
  }
}

}  // namespace
}  // namespace vida
