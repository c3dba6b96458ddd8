// What follows the rule in a turn, for any stepper that plays turns one by one.
#pragma once

#include <cstdint>

#include "engine/dense/kernels/kernels.h"

namespace vida {

struct BandOutcome {
  Changes changes;
  bool restless = false;  ///< Cells fade, or another turn's draws may change the band or add to the sites' figures.
  bool marked = false;    ///< It has bits in Grid::marks.
};

/// Takes a band from what the rule gave it to the cells that live: inert and fading cells, and the sites.
BandOutcome decide_band(const Turn& turn, const Kernels& kernels, const Band& band, Worker& worker);

/// Radiation and poison, for the newborns of the worker's last decided band, once they have inherited.
void afflict_newborns(const Turn& turn, const Kernels& kernels, const Band& band, Worker& worker);

/// Puts a portal's copy on its exit, a position in the turn's grid, if it may be born there. Returns whether it was.
inline bool land_copy(const Turn& turn, Position exit, Genes genes, bool remember, Tally& tally) {
  const Grid& grid = turn.grid;
  const std::int64_t word = grid.layout.word_index(exit);
  const Word bit = bit_of(exit.column);
  Word taken = grid.alive[word] | grid.next[word] | (grid.inert != nullptr ? grid.inert[word] : 0);
  for (const Word* bits : grid.fade_arrays()) taken |= bits[word];
  if ((taken & bit) != 0) return false;
  if (turn.sites.at(grid.origin + exit) == Site::contaminated) {
    // A birth of the exit's own may have been blocked too; each counts.
    ++tally.sites.blocked;
    return false;
  }
  grid.next[word] |= bit;
  if (remember) grid.copies[word] |= bit;
  grid.set_genes(exit, genes);
  ++tally.changes.born;
  ++tally.sites.copies;
  return true;
}

}  // namespace vida
