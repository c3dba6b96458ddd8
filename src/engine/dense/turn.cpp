#include "engine/dense/turn.h"

#include <numeric>

namespace vida {
namespace {

std::int64_t scratch_band_words(const Layout& layout) {
  if (layout.strip_words != 0) return layout.band_rows * kWidestVector;
  const std::int64_t row = round_up(layout.words, kWidestVector);
  // A walk down columns keeps whole vectors for every row.
  const std::int64_t kept = layout.words < kWidestVector ? layout.words : row;
  return round_up(std::min(layout.band_rows, layout.rows) * kept, kWidestVector) + 2 * row + kWidestVector;
}

}  // namespace

Seams::Seams(const Layout& layout, int lanes)
    : vector_step(lanes % layout.words), vector_period(std::lcm(layout.words, lanes)) {
  const auto last_place = static_cast<Word>((layout.shape.columns - 1) % 64);
  const std::int64_t size = layout.pitch + kWidestVector;
  for (auto* table : {&is_first, &is_last, &west_shift, &east_shift, &columns}) table->reserve(size);
  for (std::int64_t i = 0; i < size; ++i) {
    const std::int64_t word = i % layout.pitch;
    const bool first = word == 0;
    const bool last = word == layout.words - 1;
    is_first.push_back(first ? ~Word{0} : 0);
    is_last.push_back(last ? ~Word{0} : 0);
    west_shift.push_back(first ? last_place : 63);
    east_shift.push_back(last ? last_place : 63);
    const Word whole = word < layout.words ? ~Word{0} : 0;
    columns.push_back(last ? layout.last_word_mask() : whole);
  }
  columns.resize(std::max(size, scratch_band_words(layout)));
  for (std::int64_t i = size; i < std::ssize(columns); ++i) columns[i] = columns[i - layout.pitch];
}

double Seams::bytes_needed(const Layout& layout) {
  return static_cast<double>(5 * layout.pitch + scratch_band_words(layout)) * sizeof(Word);
}

Plan::Plan(const Scenario& game_scenario, const Layout& layout, int lanes)
    : circuit(game_scenario),
      scenario(game_scenario),
      offsets(scenario.rule.neighbourhood, scenario.shape.flat()),
      seams(layout, lanes),
      has_fertile(can_appear(scenario.sites, Site::fertile)),
      has_poison(scenario.has_genes() && can_appear(scenario.sites, Site::poisoned)),
      has_radiation(scenario.has_genes() && can_appear(scenario.sites, Site::radioactive)),
      has_portals(can_appear(scenario.sites, Site::portal)),
      has_sites(has_fertile || has_poison || has_radiation || has_portals ||
                can_appear(scenario.sites, Site::contaminated)),
      birth_counts(scenario.rule.birth | (has_fertile ? fertile_birth(scenario) : 0)) {}

Tally& Tally::operator+=(const Tally& other) {
  changes = changes + other.changes;
  fading += other.fading;
  sites.copies += other.sites.copies;
  sites.mutations += other.sites.mutations;
  sites.poisoned += other.sites.poisoned;
  sites.blocked += other.sites.blocked;
  sites.helped += other.sites.helped;
  words += other.words;
  return *this;
}

Worker::Worker(const Layout& layout)
    : band_words(scratch_band_words(layout)),
      sums(kSumArrays * band_words, kWidestVector),
      fertile(band_words, 0),
      exposed(band_words, 0),
      sites(kSiteArrays * band_words, 0),
      replaced(band_words, 0),
      parents(kParentBytes, 64),
      awake(layout.tiles_per_line + 2) {}

double Worker::bytes_needed(const Layout& layout) {
  return static_cast<double>((kSumArrays + kSiteArrays + 3) * scratch_band_words(layout) + layout.tiles_per_line) *
             sizeof(Word) +
         kParentBytes;
}

}  // namespace vida
