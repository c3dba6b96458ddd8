// Where cells lie in memory.
//
// A cell is one bit. A row is a run of 64-bit words with its columns in their natural order: column c is bit c % 64 of
// word c / 64, and the bits past the last column are 0. Unless they are padded, rows follow each other with no gap, so
// a band of rows is one run of words whatever the board's width, and a vector may hold part of a wide row or several
// narrow ones. Genes are three arrays of a byte a cell, in the same order.
#pragma once

#include <algorithm>
#include <cstdint>

#include "circuits/word.h"
#include "engine/access.h"
#include "vida/scenario.h"

namespace vida {

constexpr std::int64_t round_up(std::int64_t value, std::int64_t unit) { return (value + unit - 1) / unit * unit; }

/// Rows or planes a multiple of 512 bytes apart would all fall in the same few sets of the cache.
constexpr std::int64_t staggered(std::int64_t words) { return words % 64 == 0 ? words + kWidestVector : words; }

/// Whole rows of one plane, counted from the slab's first.
struct Band {
  std::int64_t plane = 0;
  std::int64_t row = 0;
  std::int64_t rows = 0;
};

/// Of one slab. Positions given to the members count from its first cell.
struct Layout {
  /// `row_pitch` is 0 for rows that are not padded.
  Layout(Shape board, Edges board_edges, Slab own, std::int64_t row_pitch = 0);

  Shape shape;
  Edges edges;
  Slab slab;
  std::int64_t planes;
  std::int64_t rows;
  std::int64_t words;             ///< In a row.
  std::int64_t pitch;             ///< Words from one row to the next.
  std::int64_t plane_pitch;       ///< Words from one plane to the next.
  std::int64_t gene_pitch;        ///< Bytes from one row of a gene to the next.
  std::int64_t gene_plane_pitch;  ///< Bytes from one plane of a gene to the next.
  std::int64_t played_columns;    ///< Those past it only hold neighbours.

  std::int64_t word_index(std::int64_t plane, std::int64_t row) const { return plane * plane_pitch + row * pitch; }
  std::int64_t word_index(Position at) const { return word_index(at.plane, at.row) + (at.column >> 6); }
  std::int64_t gene_index(Position at) const { return at.plane * gene_plane_pitch + at.row * gene_pitch + at.column; }
  /// The bits of a row's last word that are columns.
  Word last_word_mask() const { return ~Word{0} >> (words * 64 - shape.columns); }
};

}  // namespace vida
