#include "engine/dense/layout.h"

#include "model/geometry.h"
#include "model/sites.h"

namespace vida {
namespace {

/// A band of this many words keeps its partial sums in the first-level cache.
constexpr std::int64_t kBandWords = 256;
/// The bits of StripRows.
constexpr std::int64_t kStripRows = 32;
constexpr std::uint64_t kLargeBoard = 1 << 26;

/// Rows or planes a multiple of 512 bytes apart would all fall in the same few sets of the cache.
std::int64_t staggered(std::int64_t words) { return words % 64 == 0 ? words + kWidestVector : words; }

/// The rows above and below a band are summed twice, but a low band sleeps sooner. The widest vectors' walk keeps so
/// little in the cache that a board which starts full is better off with tall ones.
std::int64_t fewest_band_rows(const Scenario& scenario, int lanes) {
  if (scenario.shape.flat()) return 16;
  return lanes == kWidestVector && starts_full(scenario) && !scenario.has_genes() ? 32 : 8;
}

}  // namespace

bool starts_full(const Scenario& scenario) {
  return (scenario.start.density || scenario.start.count) && !scenario.start.box;
}

Layout::Layout(const Scenario& scenario, Slab own, int lanes)
    : shape(scenario.shape),
      slab(own),
      origin(shape.flat() ? Position{own.first, 0, 0} : Position{0, 0, own.first}),
      planes(shape.flat() ? 1 : own.size()),
      rows(shape.flat() ? own.size() : shape.rows),
      words(ceil_div(shape.columns, 64)),
      pitch(words),
      oscillators_sleep(scenario.rule.states == 2 && !scenario.has_genes() && !any_can_appear(scenario.sites)) {
  const std::int64_t padded = staggered(round_up(words, lanes));
  // Strips are the faster with up to a third of padding, but on a large board that would be too much memory.
  const bool little_padding = shape.cells() < kLargeBoard ? padded * 3 <= words * 4 : padded * 6 <= words * 7;
  if (shape.flat() && little_padding && oscillators_sleep && scenario.start.inert.empty()) {
    strip_words = lanes;
    pitch = padded;
    band_rows = kStripRows;
  } else {
    // A multiple of kWidestVector rows makes every band start on a whole vector.
    band_rows = std::max(round_up(kBandWords / words, kWidestVector), fewest_band_rows(scenario, lanes));
  }
  plane_pitch = staggered(round_up(rows * pitch, kWidestVector));
  // The vector that overruns a plane's last row stays out of the next plane, which another thread may be writing.
  gene_plane_pitch = round_up(rows * shape.columns, 64) + 64;
  lines = shape.flat() ? ceil_div(rows, band_rows) : planes;
  if (shape.flat()) {
    tiles_per_line = strip_words == 0 ? 1 : ceil_div(words, strip_words);
  } else {
    tiles_per_line = ceil_div(rows, band_rows);
  }
}

}  // namespace vida
