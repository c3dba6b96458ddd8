// A game's figures over its turns, as a chart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/charts/trace.h"
#include "vida/chart.h"
#include "vida/game.h"
#include "vida/picture.h"

namespace vida {

/// Memory and file size are bounded for any number of turns, and the run's length need not be known.
///
///     for each turn, the first included:
///       plot.add(game.figures());
///       if (plot.wants_genes() || last turn) plot.add_genes(game.gene_figures());
///     plot.write(path);
class Plot {
 public:
  explicit Plot(const Scenario& scenario);

  /// Takes a few nanoseconds. Turns ascend and may be skipped, but only those given can show their peaks.
  void add(const Figures& figures);
  /// Whether to pay for the gene figures of the turn last added: true for a few thousand turns of any run, and never
  /// without genes. It depends on the turns alone, so all processes agree.
  bool wants_genes() const;
  /// Of the turn last added. Ignored in a game without genes.
  void add_genes(const std::optional<GeneFigures>& genes);

  /// At any time after the first add, and again. Of the options it uses the theme and the caption.
  Chart chart(const PictureOptions& options) const;
  /// As PNG if the name says so, else as SVG. Writes through OutputFile, and throws as it does.
  void write(const std::string& path, const PictureOptions& options = {}) const;

 private:
  struct GeneSample {
    std::uint64_t turn;
    std::optional<GeneFigures> figures;
  };

  /// The genes are sampled once in each span of turns.
  std::uint64_t gene_span(std::uint64_t turn) const;
  std::vector<Trace::Point> gene_means(std::size_t gene) const;

  std::vector<std::string> facts_;
  bool has_genes_;
  std::optional<std::uint64_t> first_turn_;
  std::uint64_t last_turn_ = 0;
  Trace alive_, born_, died_;
  int gene_span_bits_ = 0;
  std::vector<GeneSample> genes_;
};

}  // namespace vida
