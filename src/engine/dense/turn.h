// What the stages of a turn share: the game's fixed plan, the turn's draws, and each thread's scratch memory and
// counts.
#pragma once

#include <cstdint>
#include <vector>

#include "circuits/circuit.h"
#include "engine/dense/storage.h"
#include "model/neighbourhood.h"
#include "model/sites.h"

namespace vida {

/// How each word of a row finds the cell beyond either of its ends, which for the first and last word is across the
/// board's seam. Entry i is for word i % pitch, so a vector that starts at any word of a row finds its lanes side by
/// side.
struct Seams {
  Seams(const Layout& layout, int lanes);
  static double bytes_needed(const Layout& layout);

  std::int64_t vector_step;      ///< How much further on in its row each vector of a run of rows starts.
  std::int64_t vector_period;    ///< The words after which one starts a row again.
  std::vector<Word> is_first;    ///< All ones or all zeros.
  std::vector<Word> is_last;     ///< Likewise.
  std::vector<Word> west_shift;  ///< The place of the last cell in the word to the west.
  std::vector<Word> east_shift;  ///< The place of the word's own last cell.
  std::vector<Word> columns;     ///< The bits that are cells. It goes on for a whole band.
};

struct Plan {
  Plan(const Scenario& game_scenario, const Layout& layout, int lanes);

  Circuit circuit;
  const Scenario& scenario;
  Offsets offsets;
  Seams seams;
  bool has_fertile;
  bool has_poison;  ///< This and the next are false without genes.
  bool has_radiation;
  bool has_portals;
  bool has_sites;       ///< Any that can have an effect.
  Counts birth_counts;  ///< On any site.
};

struct Turn {
  const Plan& plan;
  Storage& storage;
  const SiteMap& sites;
  std::uint64_t number;

  Draws draws(Stream stream) const { return {plan.scenario.seed, stream, number}; }
};

/// A band's words. Its last vector may overrun it only at the end of a plane, into padding that is kept at 0.
struct BandWords {
  BandWords(const Turn& turn, const Band& band)
      : first(turn.storage.layout.word_index(band.plane, band.row)),
        row(turn.storage.layout.words),
        count(band.rows * row),
        alive(&turn.storage.alive[first]),
        next(&turn.storage.next[first]) {}

  std::int64_t first;
  std::int64_t row;
  std::int64_t count;
  const Word* alive;
  Word* next;
};

struct Tally {
  Changes changes;           ///< Where oscillators sleep, a worker's are corrections for the ledger.
  std::uint64_t fading = 0;  ///< Above 0 if any cell was fading before the turn.
  SiteFigures sites;
  std::uint64_t words = 0;  ///< How many were awake.

  Tally& operator+=(const Tally& other);
  bool quiet() const { return changes == Changes{} && fading == 0 && sites.poisoned == 0; }
};

/// The most turns in one pass over the board: see leap.h.
constexpr int kLongestLeap = 7;

/// One thread's scratch memory.
struct alignas(64) Worker {
  explicit Worker(const Layout& layout);
  static double bytes_needed(const Layout& layout);

  static constexpr std::int64_t kSumArrays = 10;
  static constexpr std::int64_t kSiteArrays = kSiteKinds.size();
  static constexpr std::int64_t kParentBytes = 64 << 10;

  /// The exposed cells on that kind of site or on one before it in kSiteKinds. Other cells' bits are arbitrary.
  Word* sites_up_to(Site site) { return &sites[static_cast<std::int64_t>(kind_index(site)) * band_words]; }

  /// The room in each of the arrays below: a band, a row above and below it, and the vectors that overrun them.
  std::int64_t band_words;
  Pages<Word> sums;             ///< kSumArrays of them, for the rule's kernels.
  Pages<Word> fertile;          ///< The band's cells that would be born on a fertile site.
  Pages<Word> exposed;          ///< Those that a site could matter to; at last, newborns on poison or radiation.
  Pages<Word> sites;            ///< kSiteArrays of them: see sites_up_to.
  Pages<Word> replaced;         ///< The cells of two turns ago, which the band's or strip's next ones overwrite.
  Pages<std::uint8_t> parents;  ///< kParentBytes, for the kernels of inheritance.
  std::vector<Word> awake;

  std::vector<std::pair<Position, std::uint32_t>> victims;  ///< A band's poisoned survivors, with their effect draws.
  std::vector<Position> portals;                            ///< A band's newborns on portals.
  Tally tally;
  std::array<Changes, kLongestLeap - 1> leapt{};  ///< In each turn of a leap but the last.
};

}  // namespace vida
