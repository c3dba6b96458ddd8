#include "engine/dense/grid.h"

#include <bit>
#include <cstring>

namespace vida {
GridNeeds::GridNeeds(const Scenario& scenario, const GameOptions& options)
    : inert(!scenario.start.inert.empty()),
      marks(can_appear(scenario.sites, Site::portal) ||
            (scenario.has_genes() && can_appear(scenario.sites, Site::poisoned))),
      copies(options.remember_copies && can_appear(scenario.sites, Site::portal)),
      fade(fade_bits(scenario.rule.states)),
      genes(scenario.has_genes() ? 3 : 0) {}

Stretch Grid::stretch(std::int64_t plane, std::int64_t row) const {
  const std::int64_t word = layout.word_index(plane, row);
  const auto from = [](const auto* array, std::int64_t index) { return array == nullptr ? nullptr : array + index; };
  Stretch cells{origin + Position{row, 0, plane}, layout.words, alive + word, from(inert, word), from(copies, word)};
  for (int gene = 0; gene < 3 && has_genes(); ++gene)
    cells.genes[gene] = genes[gene] + layout.gene_index({row, 0, plane});
  for (int bit = 0; bit < fade_bits(states); ++bit) cells.fade[bit] = fade[bit] + word;
  return cells;
}

void Grid::write_word(std::int64_t word, Word mask, Word live, int countdown, Edit& edit) const {
  // Words that stay as they are are not written, so that the empty parts of a board take no memory.
  const auto put = [&](Word& bits, Word values) {
    const Word differ = (bits ^ values) & mask;
    if (differ != 0) bits ^= differ;
    return differ;
  };
  Word differ = put(alive[word], live);
  if (differ != 0) edit.gained += std::popcount(differ & live) - std::popcount(differ & ~live);
  if (copies != nullptr) put(copies[word], 0);
  // A countdown of 1 is a dead cell too, so its lowest bit tells cells apart only if they are to fade.
  for (int bit = 0; bit < fade_bits(states); ++bit) {
    const Word in_bit = put(fade[bit][word], (countdown >> bit & 1) != 0 ? ~Word{0} : 0);
    if (bit > 0 || countdown != 0) differ |= in_bit;
  }
  edit.changed = edit.changed || differ != 0;
}

Edit Grid::write_run(Position first, std::int64_t length, Cell cell) const {
  Edit edit;
  const std::int64_t row = layout.word_index(first.plane, first.row);
  const std::int64_t end = first.column + length;
  for (std::int64_t word = first.column / 64; word * 64 < end; ++word) {
    Word mask = bit_range(first.column - word * 64, end - word * 64);
    if (inert != nullptr) mask &= ~inert[row + word];
    if (cell.state == State::inert) {
      inert[row + word] |= mask;
      edit.changed = true;
    }
    write_word(row + word, mask, cell.state == State::alive ? ~Word{0} : 0,
               cell.state == State::fading ? states - cell.age : 0, edit);
  }
  for (Position at = first; at.column < end && cell.state == State::alive && has_genes(); ++at.column) {
    edit.changed =
        edit.changed || ((alive[layout.word_index(at)] & bit_of(at.column)) != 0 && genes_at(at) != cell.genes);
    set_genes(at, cell.genes);
  }
  return edit;
}

Edit Grid::write_part(Position first, std::int64_t columns, const Row& cells, std::int64_t skipped) const {
  Edit edit;
  const std::int64_t row = layout.word_index(first.plane, first.row);
  const std::int64_t end = first.column + columns;
  const std::int64_t shift = skipped - first.column;
  for (std::int64_t word = first.column / 64; word * 64 < end; ++word) {
    Word mask = bit_range(first.column - word * 64, end - word * 64);
    if (inert != nullptr) mask &= ~inert[row + word];
    for_each_bit(cells.ages.empty() ? 0 : mask, word, [&](std::int64_t column) {
      const int age = cells.ages[column + shift];
      if (age == 0) return;
      write_word(row + word, bit_of(column), 0, states - age, edit);
      mask &= ~bit_of(column);
    });
    const Word live = bits_from(cells.alive, word * 64 + shift) & mask;
    write_word(row + word, mask, live, 0, edit);
    for (int gene = 0; gene < 3 && live != 0 && has_genes(); ++gene) {
      std::uint8_t* to = genes[gene] + layout.gene_index({first.row, 0, first.plane});
      for_each_bit(edit.changed ? 0 : live, word, [&](std::int64_t column) {
        edit.changed = edit.changed || to[column] != cells.genes[gene][column + shift];
      });
      const std::int64_t start = std::max(first.column, word * 64);
      std::memcpy(to + start, &cells.genes[gene][start + shift], std::min(end, word * 64 + 64) - start);
    }
  }
  return edit;
}

}  // namespace vida
