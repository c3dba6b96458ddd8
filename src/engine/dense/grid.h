// The arrays that kernels work on: a slab of a board with edges, or a tile of one without. It owns none of them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/dense/layout.h"
#include "engine/stretch.h"
#include "model/edges.h"
#include "model/sites.h"

namespace vida {

/// The 64 bits from a column on, which may be before the first. Those off the row are 0.
inline Word bits_from(std::span<const Word> bits, std::int64_t column) {
  const auto word = [&](std::int64_t i) { return i >= 0 && i < std::ssize(bits) ? bits[i] : 0; };
  return word(column >> 6) >> (column & 63) | word((column >> 6) + 1) << 1 << (63 - (column & 63));
}

/// A row as its neighbours read it.
struct RowSource {
  const Word* alive;
  std::array<const std::uint8_t*, 3> genes;  ///< Null without genes.
};

/// What writing cells did.
struct Edit {
  bool changed = false;
  std::uint64_t gained = 0;  ///< Live cells. It wraps for a loss.
};

/// Which of a grid's arrays a game needs besides `alive` and `next`.
struct GridNeeds {
  GridNeeds(const Scenario& scenario, const GameOptions& options);

  int bit_arrays() const { return 2 + int{inert} + int{marks} + int{copies} + fade; }

  bool inert;
  bool marks;
  bool copies;
  int fade;
  int genes;
};

/// What the game lacks is null. Positions count from the grid's first cell.
struct Grid {
  Grid(const Layout& grid_layout, int rule_states) : layout(grid_layout), states(rule_states) {}

  Layout layout;
  int states;
  Position origin;  ///< The first cell's place on the board.

  Word* alive = nullptr;
  Word* next = nullptr;  ///< The turn writes here, then the two swap.
  Word* inert = nullptr;
  /// What must wait until every cell has been read: poison for a survivor, a portal's copy of a newborn.
  Word* marks = nullptr;
  Word* copies = nullptr;
  /// A countdown, lowest bit first: states - 1 at death, 2 in the last turn of fading, and 1 in the turn after it,
  /// when the cell is dead but a portal must still see that it was fading before the turn.
  std::array<Word*, kMostFadeBits> fade{};
  /// Written in place, since a newborn's bytes belonged to a dead cell. Those of dead cells mean nothing.
  std::array<std::uint8_t*, 3> genes{};

  std::array<RowSource, 2> halos{};  ///< Copies of the layers before and after the slab, which other processes own.
  const Word* wall = nullptr;        ///< A layer of dead cells.

  /// Points the bit arrays that a game needs at what `make()` returns, one after another.
  template <class Make>
  void point_at(const GridNeeds& needs, const Make& make) {
    alive = make();
    next = make();
    if (needs.inert) inert = make();
    if (needs.marks) marks = make();
    if (needs.copies) copies = make();
    for (int bit = 0; bit < needs.fade; ++bit) fade[bit] = make();
  }
  std::span<Word* const> fade_arrays() const { return {fade.data(), static_cast<std::size_t>(fade_bits(states))}; }
  bool has_genes() const { return genes[0] != nullptr; }
  Box box() const { return {origin, {layout.rows, layout.shape.columns, layout.planes}}; }

  /// A row of `bits`, which is `alive` or `next`. `plane` and `row` may each be one past either end of the grid.
  RowSource source(std::int64_t plane, std::int64_t row, const Word* bits) const {
    RowSource found{bits, {genes[0], genes[1], genes[2]}};
    Across in_planes = across(layout.edges, plane, layout.planes);
    Across in_rows = across(layout.edges, row, layout.rows);
    if (halos[0].alive != nullptr) {
      const std::int64_t layer = layer_of(layout.shape, plane, row);
      if (layer < 0 || layer == layout.slab.size()) {
        found = halos[layer < 0 ? 0 : 1];
        Across& in_layers = layout.shape.flat() ? in_rows : in_planes;
        in_layers = {0, across(layout.edges, layout.slab.first + layer, layer_count(layout.shape)).wall};
      }
    }
    plane = in_planes.place;
    row = in_rows.place;
    found.alive = in_planes.wall || in_rows.wall ? wall : found.alive + layout.word_index(plane, row);
    for (int gene = 0; gene < 3 && has_genes(); ++gene) found.genes[gene] += layout.gene_index({row, 0, plane});
    return found;
  }
  RowSource source(std::int64_t plane, std::int64_t row) const { return source(plane, row, alive); }
  /// A column of the grid, or one past either end.
  Across column_at(std::int64_t column) const { return across(layout.edges, column, layout.shape.columns); }

  RowDraws row_draws(PlaneDraws plane, std::int64_t row) const {
    return plane.row(origin.row + row).from(origin.column);
  }

  Genes genes_at(Position at) const {
    const std::int64_t i = layout.gene_index(at);
    return has_genes() ? Genes{genes[0][i], genes[1][i], genes[2][i]} : Genes{};
  }
  void set_genes(Position at, Genes values) const {
    if (!has_genes()) return;
    for (int gene = 0; gene < 3; ++gene) genes[gene][layout.gene_index(at)] = values[gene];
  }
  /// Takes a gene from a live cell by its effect draw. Returns 1 if the gene was not 0 already, else 0.
  int poison(Position at, std::uint32_t effect) const {
    return std::exchange(genes[poisoned_gene(effect)][layout.gene_index(at)], 0) != 0 ? 1 : 0;
  }

  Stretch stretch(std::int64_t plane, std::int64_t row) const;
  /// As in Stepper.
  Edit write_run(Position first, std::int64_t length, Cell cell) const;
  /// Takes the row's columns from `skipped` on.
  Edit write_part(Position first, std::int64_t columns, const Row& cells, std::int64_t skipped) const;

 private:
  /// Gives the cells of a word that are in `mask` those live bits and that countdown.
  void write_word(std::int64_t word, Word mask, Word live, int countdown, Edit& edit) const;
};

}  // namespace vida
