// The second half of a turn, once every cell has been read: poison for survivors, and the portals' copies.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/dense/activity.h"
#include "engine/dense/scattered.h"
#include "engine/dense/stages.h"

namespace vida {

/// The band has bits in Grid::marks.
constexpr TileFlags kTileMarked = kTileSpare;

/// One thread's scratch memory.
struct MarkLists {
  std::vector<std::pair<Position, std::uint32_t>> poisoned;  ///< Survivors, with their effect draws.
  std::vector<Position> portals;
};

/// The marks of one turn. Positions count from the slab's first cell, but exits are on the board.
class Marks {
 public:
  Marks(const Turn& turn, const Kernels& kernels, const Tiles& tiles, Activity& changing, bool remember_copies);

  /// Leaves only the marks of portals whose exit belongs to another process. Slices may be settled at once: a row's
  /// portals all lead to one row, to which no other row's do.
  void settle_slice(std::int64_t slice, MarkLists& lists, Tally& tally) const;

  const Grid& grid() const { return grid_; }
  Position jump() const { return jump_; }
  Position exit_of(Position portal) const {
    return portal_exit(Edges::wrap, grid_.layout.shape, grid_.origin + portal, jump_);
  }
  void prefetch_exit(Position exit) const;
  void deliver(Position exit, Genes genes, Tally& tally) const;

  template <class Visit>
  void for_each_marked_band(std::int64_t slice, const Visit& visit) const {
    if (!changing_.any_in(slice)) return;
    for (Tile tile{slice, 0}; tile.index < tiles_.per_slice; ++tile.index) {
      if ((changing_.flags(tile) & kTileMarked) != 0) visit(tiles_.band_of(tile));
    }
  }

  /// Clears the marks for which `take` returns true.
  template <class Take>
  void take_marks(const Band& band, const Take& take) const {
    Word* marks = grid_.marks + grid_.layout.word_index(band.plane, band.row);
    for_each_band_bit(kernels_.chance.words_in_use, band, grid_.layout.words, marks, [&](std::int64_t i, Position at) {
      if (take(at)) marks[i] &= ~bit_of(at.column);
    });
  }

 private:
  void prefetch_genes(Position at) const;

  const Turn& turn_;
  const Kernels& kernels_;
  const Grid& grid_;
  const Tiles& tiles_;
  Activity& changing_;
  Position jump_;
  Draws effects_;
  bool remember_copies_;
};

}  // namespace vida
