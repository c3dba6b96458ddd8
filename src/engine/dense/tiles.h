// How a slab is cut into tiles, the unit of work and of sleep. They form a grid of slices, which wraps:
//
//   board                    a slice is        a tile is
//   3D                       a plane           a band of rows
//   flat                     a band of rows    the whole band
//   flat, with only a rule   a band of rows    a strip of the band, one vector wide
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/dense/layout.h"
#include "model/edges.h"
#include "model/geometry.h"

namespace vida {

struct Tile {
  std::int64_t slice = 0;
  std::int64_t index = 0;
};

struct Tiles {
  /// Tiles of that many rows and words.
  Tiles(const Layout& layout, std::int64_t tile_rows, std::int64_t tile_words)
      : flat(layout.shape.flat()),
        rows(layout.rows),
        band_rows(tile_rows),
        words(tile_words),
        slices(flat ? ceil_div(rows, band_rows) : layout.planes),
        per_slice(flat ? ceil_div(layout.words, words) : ceil_div(rows, band_rows)),
        ends_thin((rows - 1) % band_rows * layout.shape.columns < 64) {}

  bool flat;
  std::int64_t rows;  ///< Of the slab.
  std::int64_t band_rows;
  std::int64_t words;
  std::int64_t slices;
  std::int64_t per_slice;
  /// Whether a plane's last band is so short that a vector of genes from the band before can overrun into its last row.
  bool ends_thin;

  double count() const { return static_cast<double>(slices) * static_cast<double>(per_slice); }
  std::int64_t slice_of(std::int64_t plane, std::int64_t row) const { return flat ? row / band_rows : plane; }
  Tile tile_of(Position at) const {
    if (!flat) return {at.plane, at.row / band_rows};
    return {at.row / band_rows, per_slice == 1 ? 0 : at.column / 64 / words};
  }
  /// The rows of a tile.
  Band band_of(Tile tile) const {
    const std::int64_t row = (flat ? tile.slice : tile.index) * band_rows;
    return {flat ? 0 : tile.slice, row, std::min(band_rows, rows - row)};
  }
  /// The rows of all the tiles of a slice.
  Band band_of_slice(std::int64_t slice) const { return flat ? band_of({slice, 0}) : Band{slice, 0, rows}; }

  // For one past either end. Tiles wake each other through a wall too, which is harmless.
  std::int64_t wrapped_slice(std::int64_t slice) const { return across(Edges::wrap, slice, slices).place; }
  std::int64_t wrapped_index(std::int64_t index) const { return across(Edges::wrap, index, per_slice).place; }
};

}  // namespace vida
