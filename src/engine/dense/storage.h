// The memory of one slab, in the order that layout.h describes.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/dense/activity.h"
#include "engine/dense/layout.h"
#include "engine/dense/ledger.h"
#include "model/sites.h"
#include "system/pages.h"
#include "vida/game.h"

namespace vida {

/// A row as its neighbours read it.
struct RowSource {
  const Word* alive;
  std::array<const std::uint8_t*, 3> genes;  ///< Null without genes.
};

/// A copy of the layer next to the slab, which another process owns.
struct Halo {
  Pages<Word> alive;
  std::array<Pages<std::uint8_t>, 3> genes;
};

/// What the game lacks is not allocated. Positions count from the slab's first cell.
struct Storage {
  Storage(const Scenario& scenario, const Layout& slab_layout, const GameOptions& options);
  /// What the constructor maps, in floating point because a board may be asked for that no integer can measure.
  static double bytes_needed(const Scenario& scenario, const Layout& layout, const GameOptions& options);

  Layout layout;
  int states;

  Pages<Word> alive;
  Pages<Word> next;  ///< The turn writes here, then the two swap.
  Pages<Word> inert;
  /// What must wait until every cell has been read: poison for a survivor, a portal's copy of a newborn.
  Pages<Word> marks;
  Pages<Word> copies;
  /// A countdown, lowest bit first: states - 1 at death, 2 in the last turn of fading, and 1 in the turn after it,
  /// when the cell is dead but a portal must still see that it was fading before the turn.
  std::vector<Pages<Word>> fade;
  /// Written in place, since a newborn's bytes belonged to a dead cell. Those of dead cells mean nothing.
  std::array<Pages<std::uint8_t>, 3> genes;
  std::array<Halo, 2> halos;  ///< Before and after the slab; only with peers.

  Activity stirred;  ///< By the last turn, and by edits since.
  Activity stirring;
  /// For each line, whether it was ever stirred before the last turn.
  std::vector<std::uint8_t> worn;
  Ledger ledger;

  /// False only for a line without live or fading cells. Reading those would make the system map their pages.
  bool in_use(std::int64_t line) const { return worn[line] != 0 || stirred.any_in(line); }

  /// A row of the slab or next to it: `plane` and `row` may each be one past either end.
  RowSource source(std::int64_t plane, std::int64_t row) const {
    const Word* bits = alive.data();
    const Pages<std::uint8_t>* bytes = genes.data();
    const bool flat = layout.shape.flat();
    std::int64_t& layer = flat ? row : plane;
    if (layer < 0 || layer == layout.slab.size()) {
      const Halo& halo = halos[layer < 0 ? 0 : 1];
      layer = layer < 0 && !halo.alive ? layout.slab.size() - 1 : 0;
      if (halo.alive) {
        bits = halo.alive.data();
        bytes = halo.genes.data();
      }
    }
    if (row < 0 || row == layout.rows) row = row < 0 ? layout.rows - 1 : 0;
    RowSource found{bits + layout.word_index(plane, row), {}};
    if (genes[0]) {
      for (int gene = 0; gene < 3; ++gene) found.genes[gene] = bytes[gene].data() + layout.gene_index({row, 0, plane});
    }
    return found;
  }

  Genes genes_at(Position at) const {
    const std::int64_t i = layout.gene_index(at);
    return genes[0] ? Genes{genes[0][i], genes[1][i], genes[2][i]} : Genes{};
  }
  void set_genes(Position at, Genes values) {
    if (!genes[0]) return;
    for (int gene = 0; gene < 3; ++gene) genes[gene][layout.gene_index(at)] = values[gene];
  }
  /// Takes a gene from a live cell by its effect draw. Returns 1 if the gene was not 0 already, else 0.
  int poison(Position at, std::uint32_t effect) {
    return std::exchange(genes[poisoned_gene(effect)][layout.gene_index(at)], 0) != 0 ? 1 : 0;
  }
  /// The cells of a word that are fading.
  Word fading(std::int64_t word) const {
    Word cells = 0;
    for (std::size_t bit = 1; bit < fade.size(); ++bit) cells |= fade[bit][word];
    return cells;
  }

  /// Makes what the turn wrote the board.
  void end_turn();

  Cell cell(Position at) const;
  /// Gives `length` cells of a row a state and an age, and wakes their tiles. Genes are left alone.
  void set_states(Position first, std::int64_t length, State state, int age);
  /// Wakes the tiles of a row.
  void stir_row(std::int64_t plane, std::int64_t row);
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const;
  /// Takes the cells of a storage with the same layout.
  void copy_from(const Storage& other);
};

}  // namespace vida
