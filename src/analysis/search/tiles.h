// A flat board of sleeping tiles, with what a search needs to know of it.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/objects/kernels/kernels.h"
#include "analysis/objects/points.h"

namespace vida {

/// A rectangle of tiles, both ends included.
struct TileRange {
  int first_strip = 0;
  int last_strip = TileBoard::kTiles - 1;
  int first_row = 0;
  int last_row = TileBoard::kTiles - 1;

  Word rows() const { return (Word{2} << last_row) - (Word{1} << first_row); }
};

class Tiles {
 public:
  static constexpr int kCells = TileBoard::kSide * TileBoard::kTiles;
  /// The turns that `play` takes, in which nothing can cross a tile.
  static constexpr int kTurns = 16;

  explicit Tiles(const GridRule& rule);

  /// Adds cells, in any order, unless they are too near the edge.
  bool add(const Points& cells);
  /// The board must not be near_edge, unless the last `add` made it so.
  void play();
  void clear(const TileRange& range = {});
  void read(Points& cells, const TileRange& range = {}) const;

  bool asleep() const { return board_.awake_strips == 0; }
  bool near_edge() const;
  bool occupied(const TileRange& range) const;
  std::uint64_t alive(const TileRange& range = {}) const;
  std::uint64_t awake_hash() const;
  /// Finds the small rectangles with empty tiles all around and none asleep inside, where a spaceship may be.
  void find_lone_ranges(std::vector<TileRange>& ranges) const;
  /// The rows of tiles played since it was made.
  std::uint64_t work() const { return board_.rows_played; }

 private:
  template <class Visit>
  void for_each_tile(const TileRange& range, const Visit& visit) const;
  void wake_around(const TileRange& range);
  bool grow_until_alone(TileRange& range) const;

  const GridRule& rule_;
  std::vector<std::uint32_t> memory_;
  TileBoard board_;
};

}  // namespace vida
