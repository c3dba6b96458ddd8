// What the stages of a turn share: the game's fixed plan, the turn's draws, and each thread's scratch memory.
#pragma once

#include <cstdint>
#include <vector>

#include "circuits/circuit.h"
#include "engine/dense/grid.h"
#include "engine/dense/tally.h"
#include "model/neighbourhood.h"
#include "model/sites.h"
#include "system/pages.h"

namespace vida {

/// The rows in a band. `tall` ones suit a 3D board that is full.
std::int64_t band_rows(const Layout& layout, bool tall);

/// How each word of a row finds the cell beyond either of its ends, which for the first and last word is across the
/// board's seam. Entry i is for word i % pitch, so a vector that starts at any word of a row finds its lanes side by
/// side.
struct Seams {
  /// As a shift, it leaves no bit.
  static constexpr Word kWall = 64;

  Seams(const Layout& layout, int lanes);
  static double bytes_needed(const Layout& layout);

  std::int64_t vector_step;      ///< How much further on in its row each vector of a run of rows starts.
  std::int64_t vector_period;    ///< The words after which one starts a row again.
  std::vector<Word> is_first;    ///< All ones or all zeros.
  std::vector<Word> is_last;     ///< Likewise.
  std::vector<Word> west_shift;  ///< The place of the last cell in the word to the west, or kWall.
  std::vector<Word> east_shift;  ///< The place of the word's own last cell, or kWall.
  std::vector<Word> columns;     ///< The bits that are cells. It goes on for a whole band.
  /// No cell lives in the first or last column, of whole words, so a row may be read as if the next one went on from
  /// it.
  bool are_dead = false;
};

/// Whether the live bits alone decide the next turn.
bool has_only_rule(const Scenario& scenario);
/// Whether each gene of a newborn is one parent's. The other forms pool them all.
inline bool copies_genes(const Scenario& scenario) {
  return scenario.inheritance == Inheritance::crossover || scenario.inheritance == Inheritance::clone;
}

struct Plan {
  Plan(const Scenario& game_scenario, const Layout& layout, int lanes);

  Circuit circuit;
  const Scenario& scenario;
  Offsets offsets;
  Seams seams;
  bool only_rule;
  bool has_fertile;
  bool has_poison;  ///< This and the next are false without genes.
  bool has_radiation;
  bool has_portals;
  bool has_sites;          ///< Any that can have an effect.
  bool inherits_in_pairs;  ///< Two planes' newborns can pool their parents at once, half of whom they share.
  Counts birth_counts;     ///< With which a cell can be born, on any site.
};

struct Turn {
  const Plan& plan;
  const Grid& grid;
  const SiteMap& sites;
  std::uint64_t number;
  bool in_cache = false;  ///< Whether the turn before has only just read the same cells.

  Draws draws(Stream stream) const { return {plan.scenario.seed, stream, number}; }
  /// Drawing sites reads next to nothing, so it is the best time to fetch the genes that a band's newborns will copy.
  bool draws_fetch_genes() const { return plan.has_sites && sites.total_quota() != 0 && copies_genes(plan.scenario); }
};

/// A band's words. Its last vector may overrun it only at the end of a plane, into padding that is kept at 0.
struct BandWords {
  BandWords(const Turn& turn, const Band& band)
      : first(turn.grid.layout.word_index(band.plane, band.row)),
        row(turn.grid.layout.words),
        count(band.rows * row),
        alive(turn.grid.alive + first),
        next(turn.grid.next + first) {}

  std::int64_t first;
  std::int64_t row;
  std::int64_t count;
  const Word* alive;
  Word* next;
};

/// One thread's scratch memory for the stages on a band, and its counts.
struct alignas(64) Worker {
  Worker(const Layout& layout, const Plan& plan);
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
  Pages<std::uint8_t> parents;  ///< kParentBytes, for the kernels of inheritance.
  Tally tally;
};

}  // namespace vida
