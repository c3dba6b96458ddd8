#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "text/translate.h"
#include "vida/genotypes.h"

namespace vida {
namespace {

constexpr std::size_t kMostLineageCounts = 400;
constexpr std::size_t kMostLineages = 60;

double share_of_alive(const GenotypeCount& genotype, const Diversity& count) {
  return static_cast<double>(genotype.cells) / static_cast<double>(count.alive);
}

/// Those whose share peaks highest, in the order of their genes, so that gene 1 rises from the bottom of the stack.
std::vector<Genes> leading_lineages(const std::vector<Diversity>& counts) {
  std::map<Genes, double> peaks;
  for (const Diversity& count : counts) {
    for (const GenotypeCount& genotype : count.commonest) {
      peaks[genotype.genes] = std::max(peaks[genotype.genes], share_of_alive(genotype, count));
    }
  }
  std::vector<Genes> leading;
  leading.reserve(peaks.size());
  for (const auto& entry : peaks) leading.push_back(entry.first);
  std::stable_sort(leading.begin(), leading.end(), [&](Genes a, Genes b) { return peaks[a] > peaks[b]; });
  leading.resize(std::min(leading.size(), kMostLineages));
  std::sort(leading.begin(), leading.end());
  return leading;
}

}  // namespace

void Lineages::add(Diversity count) {
  if (last_is_spare_) counts_.pop_back();
  if (counts_.size() == kMostLineageCounts) {
    for (std::size_t i = 1; 2 * i < counts_.size(); ++i) counts_[i] = std::move(counts_[2 * i]);
    counts_.resize(kMostLineageCounts / 2);
    stride_ *= 2;
  }
  last_is_spare_ = added_++ % stride_ != 0;
  counts_.push_back(std::move(count));
}

Chart Lineages::chart(Theme theme) const {
  ChartPanel panel{.kind = ChartKind::stacked, .y = {.title = tr("share of the live cells"), .low = 0, .high = 1}};
  const std::vector<Genes> leading = leading_lineages(counts_);
  for (const Genes genes : leading) {
    panel.series.push_back({.id = fmt::format("genes-{}-{}-{}", genes[0], genes[1], genes[2]),
                            .colour = Colour{genes[0], genes[1], genes[2]}});
  }
  const Colour faint = theme == Theme::light ? Colour{232, 232, 232} : Colour{52, 56, 66};
  panel.series.push_back({.id = "others", .name = tr("all other genotypes"), .colour = faint});
  for (const Diversity& count : counts_) {
    for (ChartSeries& series : panel.series) series.points.push_back({static_cast<double>(count.turn), 0});
    GenotypeCount others{{}, count.alive};
    for (const GenotypeCount& genotype : count.commonest) {
      const auto place = std::lower_bound(leading.begin(), leading.end(), genotype.genes);
      if (place == leading.end() || *place != genotype.genes) continue;
      panel.series[static_cast<std::size_t>(place - leading.begin())].points.back().y = share_of_alive(genotype, count);
      others.cells -= genotype.cells;
    }
    if (others.cells > 0) panel.series.back().points.back().y = share_of_alive(others, count);
  }
  return {.title = tr("The commonest genotypes, each in its own colour"),
          .x = {.title = tr("turn")},
          .panels = {std::move(panel)},
          .theme = theme};
}

}  // namespace vida
