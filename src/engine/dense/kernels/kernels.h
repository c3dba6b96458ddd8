// The vector code's entry points. Each file here is compiled once for every instruction set; a game keeps the tables
// of the one that was in use when it was made.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/turn.h"

namespace vida {

/// A line of strips that will be played soon, and the share of it to fetch meanwhile.
struct ComingLine {
  std::int64_t line = 0;
  int share = 0;
  int shares = 1;
};

struct StripKernels {
  int lanes;  ///< Words in a vector.
  /// Plays the whole turn on a line of strips.
  void (*step_line)(const Turn& turn, std::int64_t line, Worker& worker);
  /// Plays every row of the line, and records only its Ledger::population. `step` counts the turns of a leap from 0,
  /// and the odd ones go from Storage::next to Storage::alive.
  Changes (*play_line)(const Turn& turn, std::int64_t line, int step, ComingLine coming);
};

/// The stages on a band read Storage::alive and work on Storage::next.
struct BandKernels {
  bool rule_counts;  ///< Whether what apply_rule returns are the rule's births and deaths.
  /// Applies the rule alone, and fills Worker::fertile if the game has fertile sites. `follows` says that the worker's
  /// last call was for the same rows of the plane before, whose sums are then used again.
  Changes (*apply_rule)(const Turn& turn, const Band& band, bool follows, Worker& worker);
  /// Takes back births on inert and fading cells, and moves the fading on.
  void (*apply_states)(const Turn& turn, const Band& band, Worker& worker);
  Changes (*count_changes)(const Turn& turn, const Band& band);
  std::uint64_t (*count_bits)(const Word* words, std::int64_t count);
};

/// A bit for each of up to 64 words, set if the word is not 0.
using WordsInUse = Word (*)(const Word* words, std::int64_t count);

struct ChanceKernels {
  /// Draws the sites and changes the births by them. Returns the flags that the band's tile needs for them.
  TileFlags (*apply_sites)(const Turn& turn, const Band& band, Worker& worker);
  WordsInUse words_in_use;
  /// Sets the bits of a row's words, from `first_word` up to `end_word`, whose draws are at most `limit`.
  void (*draw_at_most)(RowDraws draws, std::uint32_t limit, std::int64_t first_word, std::int64_t end_word, Word* row);
  /// Draws the genes of a row's live cells, and may draw those of others in the row.
  void (*draw_founders)(RowDraws draws, const Word* alive, std::int64_t columns, std::array<std::uint8_t*, 3> genes);
};

/// For each gene the sum over some live cells, then for each the sum of squares.
using GeneSums = std::array<std::uint64_t, 6>;

struct GeneKernels {
  /// Gives the band's newborns their parents' genes.
  void (*inherit)(const Turn& turn, const Band& band, Worker& worker);
  void (*add_gene_sums)(const Storage& storage, const Band& band, GeneSums& sums);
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
};

}  // namespace vida
