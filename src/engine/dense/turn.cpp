#include "engine/dense/turn.h"

#include <numeric>

namespace vida {
namespace {

/// A band of this many words keeps its partial sums in the first-level cache.
constexpr std::int64_t kBandWords = 256;

std::int64_t scratch_band_words(const Layout& layout) {
  const std::int64_t row = round_up(layout.words, kWidestVector);
  // A walk down columns keeps whole vectors for every row.
  const std::int64_t kept = std::min(row, 3 * layout.words / 2);
  return round_up(std::min(band_rows(layout, true), layout.rows) * kept, kWidestVector) + 2 * row + kWidestVector;
}

/// Whether a newborn's genes come from all its parents in the 3x3x3 cube.
bool pools_cube(const Scenario& game) {
  return game.has_genes() && !copies_genes(game) && !game.shape.flat() &&
         game.rule.neighbourhood == Neighbourhood::full;
}

}  // namespace

std::int64_t band_rows(const Layout& layout, bool tall) {
  // The rows above and below a band are summed twice, but a low band sleeps sooner. A multiple of kWidestVector rows
  // makes every band start on a whole vector.
  const std::int64_t fewest = layout.shape.flat() ? 16 : (tall ? 32 : 8);
  return std::max(round_up(kBandWords / layout.words, kWidestVector), fewest);
}

Seams::Seams(const Layout& layout, int lanes)
    : vector_step(lanes % layout.words), vector_period(std::lcm(layout.words, lanes)) {
  const Across beyond = across(layout.edges, -1, layout.shape.columns);
  const Word at_seam = beyond.wall ? kWall : static_cast<Word>(beyond.place % 64);
  const std::int64_t size = layout.pitch + kWidestVector;
  for (auto* table : {&is_first, &is_last, &west_shift, &east_shift, &columns}) table->reserve(size);
  for (std::int64_t i = 0; i < size; ++i) {
    const std::int64_t word = i % layout.pitch;
    const bool first = word == 0;
    const bool last = word == layout.words - 1;
    is_first.push_back(first ? ~Word{0} : 0);
    is_last.push_back(last ? ~Word{0} : 0);
    west_shift.push_back(first ? at_seam : 63);
    east_shift.push_back(last ? at_seam : 63);
    const Word whole = word < layout.words ? ~Word{0} : 0;
    columns.push_back(last ? layout.last_word_mask() : whole);
  }
  if (layout.pitch != layout.words) return;  // Padded rows are not played as bands.
  columns.resize(std::max(size, scratch_band_words(layout)));
  for (std::int64_t i = size; i < std::ssize(columns); ++i) columns[i] = columns[i - layout.pitch];
}

double Seams::bytes_needed(const Layout& layout) {
  return static_cast<double>(5 * layout.pitch + scratch_band_words(layout)) * sizeof(Word);
}

bool has_only_rule(const Scenario& scenario) {
  return scenario.rule.states == 2 && !scenario.has_genes() && !any_can_appear(scenario.sites);
}

Plan::Plan(const Scenario& game_scenario, const Layout& layout, int lanes)
    : circuit(game_scenario),
      scenario(game_scenario),
      offsets(scenario.rule.neighbourhood, scenario.shape.flat()),
      seams(layout, lanes),
      only_rule(has_only_rule(scenario)),
      has_fertile(can_appear(scenario.sites, Site::fertile)),
      has_poison(scenario.has_genes() && can_appear(scenario.sites, Site::poisoned)),
      has_radiation(scenario.has_genes() && can_appear(scenario.sites, Site::radioactive)),
      has_portals(can_appear(scenario.sites, Site::portal)),
      has_sites(has_fertile || has_poison || has_radiation || has_portals ||
                can_appear(scenario.sites, Site::contaminated)),
      // Poison and radiation need the newborns' genes before the next plane's sites are drawn.
      inherits_in_pairs(pools_cube(scenario) && !has_poison && !has_radiation),
      birth_counts(possible_births(scenario)) {}

Worker::Worker(const Layout& layout, const Plan& plan)
    : band_words(scratch_band_words(layout)), sums(kSumArrays * band_words, kWidestVector), fertile(band_words, 0) {
  if (plan.has_sites) {
    exposed = {band_words, 0};
    sites = {kSiteArrays * band_words, 0};
  }
  if (plan.scenario.has_genes()) parents = {kParentBytes, 64};
}

double Worker::bytes_needed(const Layout& layout) {
  return static_cast<double>((kSumArrays + kSiteArrays + 3) * scratch_band_words(layout)) * sizeof(Word) + kParentBytes;
}

}  // namespace vida
