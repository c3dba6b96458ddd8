#include "formats/images/plot.h"

#include <algorithm>

#include "formats/io/output_file.h"
#include "render/caption.h"
#include "render/image.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/picture_files.h"

namespace vida {

Plot::Plot(const Scenario& scenario) : facts_(game_facts(scenario)), has_genes_(scenario.has_genes()) {}

void Plot::add(const Figures& figures) {
  if (!first_turn_) first_turn_ = figures.turn;
  last_turn_ = figures.turn;
  alive_.add(figures.turn, static_cast<double>(figures.alive));
  if (figures.turn == 0) return;  // Starting cells are not births.
  born_.add(figures.turn, static_cast<double>(figures.born));
  died_.add(figures.turn, static_cast<double>(figures.died));
}

bool Plot::wants_genes() const {
  return has_genes_ && (genes_.empty() || gene_span(last_turn_) != gene_span(genes_.back().turn));
}

void Plot::add_genes(const std::optional<GeneFigures>& genes) {
  // Earlier samples are thinned as well, or a game would seem to grow calmer than it was.
  constexpr std::uint64_t kMaxSamples = 800;
  const auto same_span = [this](const GeneSample& a, const GeneSample& b) {
    return gene_span(a.turn) == gene_span(b.turn);
  };
  while (gene_span(last_turn_) >= kMaxSamples) ++gene_span_bits_;
  genes_.erase(std::unique(genes_.begin(), genes_.end(), same_span), genes_.end());
  if (genes_.empty() || genes_.back().turn != last_turn_) genes_.push_back({last_turn_, genes});
}

std::uint64_t Plot::gene_span(std::uint64_t turn) const { return (turn - first_turn_.value_or(0)) >> gene_span_bits_; }

std::vector<Trace::Point> Plot::gene_means(std::size_t gene) const {
  std::vector<Trace::Point> points;
  for (const GeneSample& sample : genes_) {
    if (sample.figures) points.push_back({sample.turn, sample.figures->mean[gene]});
  }
  return points;
}

Chart Plot::chart(const PictureOptions& options) const {
  // Far into a game, floating point no longer tells one turn from the next.
  const std::uint64_t first = first_turn_.value_or(0);
  const std::uint64_t origin = first >> 40 > last_turn_ - first ? first : 0;
  const auto line = [&](std::string id, std::string name, Colour on_light, const std::vector<Trace::Point>& points) {
    ChartSeries series{std::move(id), std::move(name),
                       options.theme == Theme::light ? on_light : mix(on_light, {255, 255, 255}, 0.35F)};
    for (const Trace::Point point : points)
      series.points.push_back({static_cast<double>(point.turn - origin), point.value});
    return series;
  };
  Chart chart{.x{.title = origin == 0 ? tr("Turn") : tr("Turns after turn {}", grouped(origin)),
                 .low = static_cast<double>(first - origin),
                 .high = static_cast<double>(last_turn_ - origin),
                 .id = "turn"},
              .theme = options.theme};
  for (const std::string& fact : facts_) {
    if (options.caption) chart.title += (chart.title.empty() ? "" : " · ") + fact;
  }
  chart.panels.push_back({.y{.title = tr("Population"), .id = "value"},
                          .series{line("alive", tr("live cells"), {0, 106, 178}, alive_.points())}});
  chart.panels.push_back({.y{.title = tr("Cells a turn"), .id = "value"},
                          .series{line("born", tr("births"), {0, 156, 140}, born_.points()),
                                  line("died", tr("deaths"), {222, 100, 0}, died_.points())}});
  if (has_genes_) {
    chart.panels.push_back({.y{.title = tr("Mean gene"), .high = 255, .id = "value"},
                            .series{line("mean_gene1", tr("gene 1 (red)"), {216, 30, 40}, gene_means(0)),
                                    line("mean_gene2", tr("gene 2 (green)"), {30, 160, 60}, gene_means(1)),
                                    line("mean_gene3", tr("gene 3 (blue)"), {30, 84, 224}, gene_means(2))}});
  }
  return chart;
}

void Plot::write(const std::string& path, const PictureOptions& options) const {
  if (format_extension(path) == ".png") return save(chart(options), path);
  write_file(path, to_svg(chart(options)));
}

}  // namespace vida
