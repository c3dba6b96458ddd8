// Where a slab's cells lie in memory, and how they are cut into tiles.
//
// A cell is one bit. A row is a run of 64-bit words with its columns in their natural order: column c is bit c % 64 of
// word c / 64, and the bits past the last column are 0. Rows follow each other with no gap, so a band of rows is one
// run of words whatever the board's width, and a vector may hold part of a wide row or several narrow ones. Genes are
// three arrays of a byte a cell, in the same order.
//
// Tiles are the unit of work and of sleep. They form a grid of `lines` by `tiles_per_line`, which wraps like the board:
//
//   board                    a line is         a tile is
//   3D                       a plane           a band of rows
//   flat                     a band of rows    the whole band
//   flat, with only a rule   a band of rows    a strip of the band, one vector wide
//
// Strips keep their sums in registers and sleep in smaller pieces. Their rows are padded to whole vectors, so a board
// whose width would need much padding stays on bands.
#pragma once

#include <algorithm>
#include <cstdint>

#include "circuits/word.h"
#include "engine/slab.h"
#include "vida/scenario.h"

namespace vida {

constexpr std::int64_t round_up(std::int64_t value, std::int64_t unit) { return (value + unit - 1) / unit * unit; }

/// Whole rows of one plane, counted from the slab's first.
struct Band {
  std::int64_t plane = 0;
  std::int64_t row = 0;
  std::int64_t rows = 0;
};

struct Tile {
  std::int64_t line = 0;
  std::int64_t index = 0;
};

/// A rectangle of tiles.
struct Patch {
  std::int64_t first_line = 0;
  std::int64_t end_line = 0;
  std::int64_t first_index = 0;
  std::int64_t end_index = 0;
};

/// Whether random cells are spread over the whole board.
bool starts_full(const Scenario& scenario);

/// Positions given to the members count from the slab's first cell.
struct Layout {
  /// `lanes` is the number of words in a vector of the instruction set in use.
  Layout(const Scenario& scenario, Slab own, int lanes);

  Shape shape;
  Slab slab;
  Position origin;  ///< The slab's first cell on the board.
  std::int64_t planes = 0;
  std::int64_t rows = 0;
  std::int64_t words = 0;             ///< In a row.
  std::int64_t pitch = 0;             ///< Words from one row to the next.
  std::int64_t plane_pitch = 0;       ///< Words from one plane to the next.
  std::int64_t gene_plane_pitch = 0;  ///< Bytes from one plane of a gene to the next.
  std::int64_t strip_words = 0;       ///< 0 unless tiles are strips.
  std::int64_t band_rows = 0;
  std::int64_t lines = 0;
  std::int64_t tiles_per_line = 0;
  /// Whether the live bits alone decide the next turn, so that a tile can sleep if it repeats every second one.
  bool oscillators_sleep = false;

  std::int64_t word_index(std::int64_t plane, std::int64_t row) const { return plane * plane_pitch + row * pitch; }
  std::int64_t word_index(Position at) const { return word_index(at.plane, at.row) + at.column / 64; }
  std::int64_t gene_index(Position at) const {
    return at.plane * gene_plane_pitch + at.row * shape.columns + at.column;
  }
  /// The bits of a row's last word that are columns.
  Word last_word_mask() const { return ~Word{0} >> (words * 64 - shape.columns); }
  /// Whether a plane's last band is so short that a vector of genes from the band before can overrun into its last row.
  bool ends_thin() const { return (rows - 1) % band_rows * shape.columns < 64; }

  Tile tile_of(Position at) const {
    if (!shape.flat()) return {at.plane, at.row / band_rows};
    return {at.row / band_rows, strip_words == 0 ? 0 : at.column / 64 / strip_words};
  }
  /// The rows of a tile.
  Band band_of(Tile tile) const {
    const std::int64_t row = (shape.flat() ? tile.line : tile.index) * band_rows;
    return {shape.flat() ? 0 : tile.line, row, std::min(band_rows, rows - row)};
  }
  /// The rows of all the tiles of a line.
  Band band_of_line(std::int64_t line) const { return shape.flat() ? band_of({line, 0}) : Band{line, 0, rows}; }
};

}  // namespace vida
