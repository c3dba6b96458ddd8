// The diversity of a board's genes. A genotype is a cell's three genes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vida/board.h"
#include "vida/chart.h"
#include "vida/game.h"

#pragma GCC visibility push(default)
namespace vida {

struct GenotypeCount {
  Genes genes{};
  std::uint64_t cells = 0;

  friend bool operator==(const GenotypeCount&, const GenotypeCount&) = default;
};

/// All zero on a board without live cells.
struct Diversity {
  std::uint64_t turn = 0;
  std::uint64_t alive = 0;
  std::uint64_t genotypes = 0;
  double entropy = 0;                    ///< Shannon's, in bits.
  double largest_share = 0;              ///< Of the live cells.
  std::vector<GenotypeCount> commonest;  ///< By falling count, then by genes.
};

/// Reads every live cell, in at most 150 MB besides the list, which has the `listed` commonest genotypes. Throws
/// InputError for a game without genes.
Diversity count_genotypes(const BoardView& board, std::size_t listed = 0);

/// The rise and fall of the commonest genotypes, in memory that does not grow with the turns.
class Lineages {
 public:
  /// How many genotypes a count should list.
  static constexpr std::size_t kListed = 512;

  /// In the order of their turns. Of a long series it keeps evenly spaced ones, and the last.
  void add(Diversity count);
  /// Their shares of the live cells, stacked, each in its own colour.
  Chart chart(Theme theme = Theme::dark) const;

 private:
  std::vector<Diversity> counts_;
  bool last_is_spare_ = false;
  std::uint64_t added_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace vida
#pragma GCC visibility pop
