// The vector code's entry points. Each file here is compiled once for every instruction set; a game keeps the tables
// of the one that was in use when it was made.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/lineages/tracer.h"
#include "engine/dense/turn.h"
#include "engine/stepper.h"

namespace vida {

struct StripSleep;
struct StripWorker;

/// The first of a slice's worth of rows that will be played soon, and the share of them to fetch meanwhile.
struct ComingRows {
  std::int64_t first = 0;
  int share = 0;
  int shares = 1;
};

struct StripKernels {
  int lanes;  ///< Words in a vector.
  /// Plays a turn on a slice: the whole of it while it is busy, and otherwise the rows that are awake.
  void (*play_slice)(const Turn& turn, StripSleep& sleep, std::int64_t slice, StripWorker& worker);
  /// Plays up to a slice's worth of rows, whole, and records nothing. The deaths that it returns lack the number of
  /// cells that were alive in them, which the caller knows more cheaply.
  Changes (*play_rows)(const Turn& turn, const Band& band, ComingRows coming);
};

/// The stages on a band read Grid::alive and work on Grid::next.
struct BandKernels {
  bool rule_counts;  ///< Whether what apply_rule returns are the rule's births and deaths.
  /// Applies the rule alone, and fills Worker::fertile if the game has fertile sites. `follows` says that the worker's
  /// last call was for the same rows of the plane before, whose sums are then used again.
  Changes (*apply_rule)(const Turn& turn, const Band& band, bool follows, Worker& worker);
  /// Takes back births on inert and fading cells, and moves the fading on. Returns whether any was fading.
  bool (*apply_states)(const Turn& turn, const Band& band, Worker& worker);
  Changes (*count_changes)(const Turn& turn, const Band& band);
  /// Its deaths lack the cells that were alive, as those of play_rows do. Without `with_population` it takes half the
  /// time, and counts as if no cell were left.
  Changes (*count_births)(const Turn& turn, const Band& band, bool with_population);
  std::uint64_t (*count_bits)(const Word* words, std::int64_t count);
};

/// A bit for each of up to 64 words, set if the word is not 0.
using WordsInUse = Word (*)(const Word* words, std::int64_t count);

/// Whether a site mattered in a band or might have, and whether one left a mark.
enum class SiteEffect : std::uint8_t { none, possible, marked };

struct ChanceKernels {
  /// Draws the sites and changes the births by them.
  SiteEffect (*apply_sites)(const Turn& turn, const Band& band, Worker& worker);
  WordsInUse words_in_use;
  /// Sets the bits of a row's first words whose draws are at most `limit`.
  void (*draw_at_most)(RowDraws draws, std::uint32_t limit, std::int64_t words, Word* row);
  /// Draws the genes of a row's live cells, and may draw those of others in the row.
  void (*draw_founders)(RowDraws draws, const Word* alive, std::int64_t columns, std::array<std::uint8_t*, 3> genes);
};

struct GeneKernels {
  /// Gives the band's newborns their parents' genes, in that many planes: 1, or 2 if Plan::inherits_in_pairs.
  void (*inherit)(const Turn& turn, const Band& band, int planes, Worker& worker);
  /// Of the cells that are set in `live`, which is Grid::alive or Grid::next.
  void (*add_gene_sums)(const Grid& grid, const Word* live, const Band& band, GeneSums& sums);
};

StripKernels strip_kernels();
BandKernels band_kernels();
ChanceKernels chance_kernels();
GeneKernels gene_kernels();

struct Kernels {
  StripKernels strips = strip_kernels();
  BandKernels bands = band_kernels();
  ChanceKernels chance = chance_kernels();
  GeneKernels genes = gene_kernels();
  LineageKernels lineages = lineage_kernels();
};

}  // namespace vida
