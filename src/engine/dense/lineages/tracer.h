// What the kernels that trace lineages work on. A place is the number of a cell's bit in a plot with its margin.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/dense/turn.h"

namespace vida {

/// The cells on every side of a plot, and so the most turns in a leap.
constexpr std::int64_t kPlotMargin = 128;

/// A gene that a newborn takes from a parent.
struct Copy {
  static constexpr int kDistanceBits = 12;
  static constexpr std::uint32_t kNoDistance = 1 << (kDistanceBits - 1);

  Copy() {}  // NOLINT(*-use-equals-default,*-member-init): so that a list grows without being cleared.

  std::uint32_t newborn() const { return packed >> kDistanceBits; }
  std::uint32_t parent() const { return newborn() + packed % (2 * kNoDistance) - kNoDistance; }

  std::uint32_t packed;
};

/// How the newborns in some words of a plot picked their parents.
struct Births {
  static constexpr std::int64_t kMostWords = 1024;

  const Turn& turn;               ///< Its grid is the plot's.
  const RowDraws* draws;          ///< For each of that grid's rows.
  std::int64_t columns_of_board;  ///< Draws go by the column on the board, which the grid may overhang.
  std::int64_t first_word;        ///< This and the next are multiples of kWidestVector.
  std::int64_t end_word;
  const Word* coming;  ///< Its same words will be read next.
};

/// Room for those newborns.
struct TraceLists {
  /// Entries past the end, which a vector may touch.
  static constexpr std::int64_t kSpare = 4 * kWidestVector;
  static constexpr std::int64_t kMost = 64 * Births::kMostWords;

  Pages<std::uint32_t> chunks{kMost / 32, kSpare};  ///< Halves of words, with the newborns that are yet to be listed.
  Pages<std::uint32_t> chunk_places{kMost / 32, kSpare};
  Pages<std::uint32_t> places{kMost, kSpare};
  Pages<std::uint32_t> rows{kMost, kSpare};
  Pages<Word> keys{kMost, kSpare};             ///< Of the rows' draws.
  Pages<Word> around{kMost, kSpare};           ///< Two bytes each of the rows above, at and below it.
  Pages<std::uint32_t> picked{kMost, kSpare};  ///< The parent, as a set of neighbours.
};

struct LineageKernels {
  /// As BandKernels::count_births, of that many columns after the margin.
  Changes (*count_plot)(const Turn& turn, const Band& band, std::int64_t columns, bool with_population);
  /// Puts the parents that gave that gene in place of the newborns in `ancestors`, and adds those copies.
  void (*trace)(const Births& births, int gene, Word* ancestors, TraceLists& lists, std::vector<Copy>& copies);
};

LineageKernels lineage_kernels();

}  // namespace vida
