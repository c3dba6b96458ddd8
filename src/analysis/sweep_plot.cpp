#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"
#include "vida/sweep.h"

namespace vida {
namespace {

constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();

struct SweepFigure {
  std::string_view name;
  std::string_view label;
  double (*of)(const SweepRow& row, Shape board);
};

template <std::uint64_t Figures::*Count>
double count_in_row(const SweepRow& row, Shape) {
  return static_cast<double>(row.figures.*Count);
}

template <std::array<double, 3> GeneFigures::*Figure, std::size_t Gene>
double gene_in_row(const SweepRow& row, Shape) {
  return row.genes ? (*row.genes.*Figure)[Gene] : kNoFigure;
}

template <SweepFate Wanted>
double fate_in_row(const SweepRow& row, Shape) {
  return row.fate == Wanted ? 1 : 0;
}

constexpr std::array<SweepFigure, 18> kSweepFigures{{
    {"turn", translatable("last turn"), count_in_row<&Figures::turn>},
    {"alive", translatable("final live cells"), count_in_row<&Figures::alive>},
    {"born", translatable("births in the last turn"), count_in_row<&Figures::born>},
    {"died", translatable("deaths in the last turn"), count_in_row<&Figures::died>},
    {"mean_born", translatable("births per turn"), [](const SweepRow& row, Shape) { return row.figures.mean_born(); }},
    {"mean_died", translatable("deaths per turn"), [](const SweepRow& row, Shape) { return row.figures.mean_died(); }},
    {"frozen", translatable("share of games that end frozen"),
     [](const SweepRow& row, Shape) { return row.figures.frozen() ? 1.0 : 0.0; }},
    {"mean_gene1", translatable("final mean of gene 1"), gene_in_row<&GeneFigures::mean, 0>},
    {"mean_gene2", translatable("final mean of gene 2"), gene_in_row<&GeneFigures::mean, 1>},
    {"mean_gene3", translatable("final mean of gene 3"), gene_in_row<&GeneFigures::mean, 2>},
    {"sd_gene1", translatable("final s.d. of gene 1"), gene_in_row<&GeneFigures::deviation, 0>},
    {"sd_gene2", translatable("final s.d. of gene 2"), gene_in_row<&GeneFigures::deviation, 1>},
    {"sd_gene3", translatable("final s.d. of gene 3"), gene_in_row<&GeneFigures::deviation, 2>},
    {"density", translatable("final density"),
     [](const SweepRow& row, Shape board) {
       return static_cast<double>(row.figures.alive) / static_cast<double>(board.cells());
     }},
    {"dies", translatable("share of games that die"), fate_in_row<SweepFate::dies>},
    {"settles", translatable("share of games that settle"), fate_in_row<SweepFate::settles>},
    {"grows", translatable("share of games that grow"), fate_in_row<SweepFate::grows>},
    {"churns", translatable("share of games that churn"), fate_in_row<SweepFate::churns>},
}};

std::string variation_label(const Variation& variation) {
  const bool density = variation.key == "density" || variation.key == "start.density";
  return density ? tr("starting density") : printable(variation.key);
}

ChartAxis named_axis(const Variation& variation) { return {variation_label(variation), variation.values}; }

}  // namespace

std::vector<std::string_view> sweep_figures() {
  std::vector<std::string_view> names;
  names.reserve(kSweepFigures.size());
  for (const SweepFigure& figure : kSweepFigures) names.push_back(figure.name);
  return names;
}

SweepPlot::SweepPlot(const Sweep& sweep, std::string_view figure) : sweep_(sweep) {
  const std::vector<std::string_view> names = sweep_figures();
  figure_ = static_cast<std::size_t>(std::find(names.begin(), names.end(), ascii_lower(figure)) - names.begin());
  if (figure_ == names.size()) {
    throw InputError(tr("there is no figure \"{}\" to plot; {}", excerpt(figure), suggestion(figure, names)));
  }
  std::size_t points = 1;
  for (std::size_t i = 0; i < sweep.variations().size(); ++i) {
    points *= sweep.variations()[i].values.size();
    if (sweep.variations()[i].values.size() > 1) axes_.push_back(i);
  }
  if (axes_.empty() && !sweep.variations().empty()) axes_.push_back(0);
  if (axes_.empty() || axes_.size() > 2) {
    throw InputError(tr("a plot needs one or two settings that vary, not {}", axes_.size()));
  }
  points_.resize(points);
}

void SweepPlot::add(const SweepRow& row) {
  const double value = kSweepFigures[figure_].of(row, sweep_.shape(row.game));
  if (std::isnan(value)) return;
  const std::vector<std::size_t> choices = sweep_.choices(row.game);
  const std::size_t across = sweep_.variations()[axes_[0]].values.size();
  Moments& point = points_[choices[axes_[0]] + (axes_.size() == 2 ? choices[axes_[1]] * across : 0)];
  const double difference = value - point.mean;
  point.mean += difference / ++point.count;
  point.squares += difference * (value - point.mean);
}

ChartPanel SweepPlot::means_panel(ChartAxis& x) const {
  const Variation& variation = sweep_.variations()[axes_[0]];
  const std::vector<std::string>& values = variation.values;
  // A rule such as 4555 is a name, not an amount.
  const bool numeric = variation.key != "rule" && variation.key != "preset" &&
                       std::all_of(values.begin(), values.end(), [](const auto& value) { return to_decimal(value); });
  x = numeric ? ChartAxis{variation_label(variation)} : named_axis(variation);
  ChartSeries series{std::string(kSweepFigures[figure_].name)};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Moments& point = points_[i];
    series.points.push_back({numeric ? to_decimal(values[i]).value_or(0) : static_cast<double>(i),
                             point.count > 0 ? point.mean : kNoFigure,
                             point.count > 1 ? std::sqrt(point.squares / (point.count - 1)) : 0});
  }
  std::stable_sort(series.points.begin(), series.points.end(), [](ChartPoint a, ChartPoint b) { return a.x < b.x; });
  return {.kind = ChartKind::means, .y = {tr(kSweepFigures[figure_].label)}, .series = {series}};
}

ChartPanel SweepPlot::heat_panel(ChartAxis& x) const {
  x = named_axis(sweep_.variations()[axes_[0]]);
  ChartPanel panel{.kind = ChartKind::heat_map,
                   .y = named_axis(sweep_.variations()[axes_[1]]),
                   .colours = {tr(kSweepFigures[figure_].label)}};
  for (const Moments& point : points_) panel.values.push_back(point.count > 0 ? point.mean : kNoFigure);
  return panel;
}

Chart SweepPlot::chart(Theme theme) const {
  const SweepOptions& options = sweep_.options();
  const std::string turns = grouped(options.turns);
  const std::string seeds = grouped(options.seeds);
  Chart chart{.theme = theme};
  chart.title = options.until == SweepEnd::turns ? tr("At turn {}", turns) : tr("By turn {}", turns);
  if (options.seeds > 1) {
    chart.title += ": " + (axes_.size() == 1 ? tr("mean and standard deviation of {} seeds", seeds)
                                             : tr("mean of {} seeds", seeds));
  }
  chart.panels.push_back(axes_.size() == 1 ? means_panel(chart.x) : heat_panel(chart.x));
  return chart;
}

}  // namespace vida
