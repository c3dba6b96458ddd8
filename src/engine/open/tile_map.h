// The tiles of open space that have cells or are next to some: their memory, and how they find each other.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/dense/grid.h"
#include "engine/dense/repeats.h"
#include "engine/open/tile_shape.h"
#include "system/pages.h"

namespace vida {

/// Number 0 stands for every tile that there is not. Its cells are dead, and it is never written.
using TileNumber = std::uint32_t;

struct OpenTile {
  std::array<TileNumber, kDirections> around{};  ///< All 0 while the number is free.
  bool edited = false;                           ///< Since the last turn.
  Repeats::OnlyIn only_in{};
  Position corner{};
  std::uint8_t* genes = nullptr;
};

/// Where the tiles' live bits are, until the turn ends or a tile is added.
struct TileBuffers {
  const Word* alive(TileNumber number) const { return bits[number] + alive_at; }
  Word* next(TileNumber number) const { return bits[number] + next_at; }
  /// Side by side, in either order.
  const Word* both(TileNumber number) const { return bits[number]; }

  Word* const* bits;
  std::int64_t alive_at;
  std::int64_t next_at;
};

class TileMap {
 public:
  TileMap(const Scenario& scenario, const GameOptions& options);

  /// Of a tile's bits, and of its genes from its first cell on.
  static Layout tile_layout(bool flat);
  /// Genes are kept with a halo: a copy of the cells around the tile. Those to the west are the last column.
  static Layout halo_layout(bool flat);
  static Position first_in_halo(bool flat) { return {1, 0, flat ? 0 : 1}; }
  static std::size_t bytes_per_tile(const Scenario& scenario, const GameOptions& options);

  const Shape& shape() const { return layout_.shape; }
  std::uint64_t tile_words() const { return words_; }
  std::size_t size() const { return by_corner_.size(); }
  /// One past the highest number.
  TileNumber end() const { return static_cast<TileNumber>(tiles_.size()); }
  bool is_used(TileNumber number) const { return tiles_[number].around[kHere] != 0; }
  OpenTile& operator[](TileNumber number) { return tiles_[number]; }
  const OpenTile& operator[](TileNumber number) const { return tiles_[number]; }

  TileBuffers buffers() const { return {bits_.data(), alive_at_, words_ - alive_at_}; }
  const Word* alive(TileNumber number) const { return buffers().alive(number); }
  void swap_buffers() { alive_at_ = words_ - alive_at_; }

  /// A grid for point_at.
  Grid blank_grid() const { return {layout_, states_}; }
  void point_at(TileNumber number, Grid& grid) const;

  Position corner_of(Position at) const {
    return {at.row & -shape().rows, at.column & -shape().columns, at.plane & -shape().planes};
  }
  TileNumber find(Position corner) const;
  /// It may move every OpenTile, but no cells.
  TileNumber find_or_add(Position corner);
  TileNumber add_towards(TileNumber from, int direction) { return add(corner_towards(tiles_[from].corner, direction)); }
  /// Those that overlap a box, by plane, row and column.
  std::vector<TileNumber> in_box(const Box& box) const;

  /// Every number, mostly by plane, row and column: they are sorted again only when many tiles are new.
  const std::vector<TileNumber>& nearly_in_order();

  /// Whether no cell is or was there in the last turn.
  bool is_empty(TileNumber number) const;
  /// Frees the number of an empty tile.
  void remove(TileNumber number);
  /// Removes all, and keeps the memory.
  void clear();
  /// Takes the tiles of a map for the same game, in place of none.
  void copy_from(const TileMap& other);

 private:
  struct CornerHash {
    std::size_t operator()(Position corner) const;
  };

  Position corner_towards(Position corner, int direction) const;
  TileNumber add(Position corner);
  void add_free_numbers();
  void sort(std::vector<TileNumber>& numbers) const;

  Layout layout_;
  int states_;
  GridNeeds needs_;
  std::int64_t words_;       // In each of a tile's bit arrays.
  std::int64_t gene_bytes_;  // In each of its genes' arrays.
  std::int64_t first_gene_;
  std::int64_t alive_at_ = 0;

  std::vector<OpenTile> tiles_;
  std::vector<Word*> bits_;  // Apart from the tiles, so that finding a neighbour's cells touches little memory.
  std::vector<TileNumber> free_;
  std::vector<TileNumber> order_;
  std::size_t unsorted_ = 0;
  std::unordered_map<Position, TileNumber, CornerHash> by_corner_;
  std::vector<Pages<Word>> bit_memory_;
  std::vector<Pages<std::uint8_t>> gene_memory_;
};

}  // namespace vida
