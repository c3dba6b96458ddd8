#include "engine/stretch.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "model/chance.h"
#include "model/geometry.h"
#include "system/pages.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

static_assert(std::endian::native == std::endian::little, "vectors read the bits of a word as bytes, lowest first");

constexpr std::uint64_t kMostBlocksSideBySide = 1 << 26;

/// The columns of a stretch that are in a box, counted from the stretch's first.
struct ColumnsInBox {
  ColumnsInBox(const Stretch& stretch, const Box& box)
      : first(std::max(box.corner.column, stretch.first.column) - stretch.first.column),
        end(std::min(box.last().column - stretch.first.column, 64 * stretch.words - 1) + 1) {}

  /// Calls `visit(word, mask)` for each word that has some of them.
  template <class Visit>
  void for_each_word(const Visit& visit) const {
    for (std::int64_t word = first / 64; first < end && word * 64 < end; ++word) {
      visit(word, bit_range(first - word * 64, end - word * 64));
    }
  }

  std::int64_t first;
  std::int64_t end;
};

/// Eight bits as eight bytes of all ones or all zeros.
constexpr Word spread_to_bytes(Word bits) {
  const Word picked = (bits & 0xFF) * 0x0101010101010101 & 0x8040201008040201;
  return ((picked + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101) * 0xFF;
}

/// Adds the genes of a word's live cells to bytes that are 0 so far.
void add_live_genes(Word alive, const std::uint8_t* genes, std::uint8_t* out) {
  if (alive == 0) return;
  for (int column = __builtin_ctzll(alive); alive != 0; column = std::countr_zero(alive)) {
    // Both ends of the eight bytes stay within the word.
    const int back = std::max(column - 56, 0);
    Word bytes = 0;
    std::memcpy(&bytes, genes + column - back, sizeof bytes);
    bytes = bytes >> 8 * back & spread_to_bytes(alive >> column);
    std::memcpy(out + column, &bytes, sizeof bytes);
    alive &= ~(Word{0xFF} << column);
  }
}

void copy_stretch(const Stretch& stretch, const Box& part, int states, Row& out) {
  const std::int64_t shift = stretch.first.column - part.corner.column;
  const ColumnsInBox columns(stretch, part);
  const auto copy_bits = [&](const Word* from, std::vector<Word>& to) {
    if (from == nullptr || to.empty()) return;
    columns.for_each_word([&](std::int64_t word, Word mask) {
      const std::int64_t column = 64 * word + shift;
      const Word low = (from[word] & mask) << (column & 63);
      const Word high = (from[word] & mask) >> 1 >> (63 - (column & 63));
      if (low != 0) to[column >> 6] |= low;
      if (high != 0) to[(column >> 6) + 1] |= high;
    });
  };
  copy_bits(stretch.alive, out.alive);
  copy_bits(stretch.inert, out.inert);
  copy_bits(stretch.copies, out.copies);
  if (stretch.genes[0] == nullptr && stretch.fade[0] == nullptr) return;
  columns.for_each_word([&](std::int64_t word, Word mask) {
    for (int gene = 0; gene < 3 && stretch.genes[0] != nullptr; ++gene) {
      add_live_genes(stretch.alive[word] & mask, stretch.genes[gene] + 64 * word,
                     out.genes[gene].data() + (64 * word + shift));
    }
    for_each_bit(stretch.fading(word) & mask, word,
                 [&](std::int64_t column) { out.ages[column + shift] = stretch.cell(column, states).age; });
  });
}

/// The blocks of one row of a flat box, or of one plane of another, while their cells come in.
class BlockLayer {
 public:
  BlockLayer(const Box& box, std::int64_t side, const BlockVisitor& visit)
      : box_(box), side_(side), visit_(visit), across_((box.shape.columns - 1) / side + 1) {
    const Shape blocks{box.shape.flat() ? 1 : (box.shape.rows - 1) / side + 1, across_, 1};
    if (blocks.cells() > kMostBlocksSideBySide) {
      throw InputError(tr("that is too many blocks side by side: choose a smaller box or larger blocks"));
    }
    numbers_ = {static_cast<std::int64_t>(blocks.cells()), 0};
  }

  void add(const Stretch& stretch) {
    Position place{(stretch.first.row - box_.corner.row) / side_, 0, (stretch.first.plane - box_.corner.plane) / side_};
    if (!open_.empty() && layer(place) != layer(open_.front().place)) flush();
    std::int64_t block_end = 0;  // From the stretch's first column.
    Block* block = nullptr;
    ColumnsInBox(stretch, box_).for_each_word([&](std::int64_t word, Word mask) {
      const Word fading = stretch.fading(word);
      const Word inert = stretch.inert == nullptr ? 0 : stretch.inert[word];
      for (Word left = (stretch.alive[word] | fading | inert) & mask; left != 0;) {
        const std::int64_t column = 64 * word + __builtin_ctzll(left);
        if (column >= block_end) {
          const std::int64_t in_box = stretch.first.column + column - box_.corner.column;
          place.column = in_box / side_;
          block_end = column + std::min(side_ - in_box % side_, 64 * stretch.words);
          block = &block_at(place);
        }
        const Word cells = left & bit_range(0, block_end - 64 * word);
        block->alive += std::popcount(cells & stretch.alive[word]);
        if ((fading | inert) != 0) {
          block->fading += std::popcount(cells & fading);
          block->inert += std::popcount(cells & inert);
        }
        if (stretch.genes[0] != nullptr) add_genes(stretch, word, cells & stretch.alive[word], *block);
        left &= ~cells;
      }
    });
  }

  void flush() {
    for (const auto& [place, block] : open_) {
      number(place) = 0;
      visit_(place, block);
    }
    open_.clear();
  }

 private:
  struct OpenBlock {
    Position place;
    Block block;
  };

  static void add_genes(const Stretch& stretch, std::int64_t word, Word cells, Block& block) {
    std::array<int, 3> sums{};
    for_each_bit(cells, word, [&](std::int64_t column) {
      for (int gene = 0; gene < 3; ++gene) sums[gene] += stretch.genes[gene][column];
    });
    for (int gene = 0; gene < 3; ++gene) block.genes[gene] += sums[gene];
  }

  std::int64_t layer(Position place) const { return box_.shape.flat() ? place.row : place.plane; }
  std::uint32_t& number(Position place) {
    return numbers_[(box_.shape.flat() ? 0 : place.row) * across_ + place.column];
  }
  Block& block_at(Position place) {
    std::uint32_t& found = number(place);
    if (found == 0) {
      open_.push_back({place, {}});
      found = static_cast<std::uint32_t>(open_.size());
    }
    return open_[found - 1].block;
  }

  Box box_;
  std::int64_t side_;
  const BlockVisitor& visit_;
  std::int64_t across_;
  Pages<std::uint32_t> numbers_;  // Each block's place in open_, from 1.
  std::vector<OpenBlock> open_;
};

}  // namespace

Cell Stretch::cell(std::int64_t column, int states) const {
  const std::int64_t word = column / 64;
  const Word bit = bit_of(column);
  if ((alive[word] & bit) != 0) {
    return {State::alive, genes[0] == nullptr ? Genes{} : Genes{genes[0][column], genes[1][column], genes[2][column]}};
  }
  if (inert != nullptr && (inert[word] & bit) != 0) return {State::inert, {}, 0};
  if ((fading(word) & bit) == 0) return {};
  int countdown = 0;
  for (int place = 0; place < kMostFadeBits && fade[place] != nullptr; ++place) {
    countdown |= int{(fade[place][word] & bit) != 0} << place;
  }
  return {State::fading, {}, static_cast<std::uint8_t>(states - countdown)};
}

void read_part(const Stretches& cells, const Scenario& scenario, bool has_copies, Position first, std::int64_t columns,
               Row& out) {
  const auto words = static_cast<std::size_t>(ceil_div(columns, 64));
  const auto bytes = static_cast<std::size_t>(columns);
  out.alive.assign(words, 0);
  out.inert.assign(scenario.start.inert.empty() ? 0 : words, 0);
  out.copies.assign(has_copies ? words : 0, 0);
  out.ages.assign(scenario.rule.states > 2 ? bytes : 0, 0);
  for (auto& gene : out.genes) gene.assign(scenario.has_genes() ? bytes + sizeof(Word) : 0, 0);
  const Box part{first, {1, columns, 1}};
  const auto copy = [&](const Stretch& stretch) { copy_stretch(stretch, part, scenario.rule.states, out); };
  if (const Box held = part.overlap(scenario.space()); !held.empty()) cells.for_each_stretch(held, std::cref(copy));
  for (auto& gene : out.genes) gene.resize(scenario.has_genes() ? bytes : 0);
}

std::optional<Box> bounds(const Stretches& cells, const Box& space) {
  Box around;
  cells.for_each_stretch(space, [&](const Stretch& stretch) {
    const auto shown = [&](std::int64_t word) { return stretch.alive[word] | stretch.fading(word); };
    std::int64_t first = 0;
    std::int64_t last = stretch.words - 1;
    while (first <= last && shown(first) == 0) ++first;
    if (first > last) return;
    while (shown(last) == 0) --last;
    around = around.joined(Box::between(stretch.first + Position{0, 64 * first + __builtin_ctzll(shown(first)), 0},
                                        stretch.first + Position{0, 64 * last + 63 - __builtin_clzll(shown(last)), 0}));
  });
  return around.empty() ? std::nullopt : std::optional(around);
}

void for_each_run(const Stretches& cells, int states, const Box& box, const RunVisitor& visit) {
  Pattern::Run run{{}, 0, 0, {}};
  const auto add = [&](Position at, std::int64_t length, std::uint8_t age, const std::optional<Genes>& genes) {
    if (run.length != 0 && at == run.at + Position{0, run.length, 0} && age == run.age && genes == run.genes) {
      run.length += length;
      return;
    }
    if (run.length != 0) visit(run);
    run = {at, length, age, genes};
  };
  cells.for_each_stretch(box, [&](const Stretch& stretch) {
    const bool has_genes = stretch.genes[0] != nullptr;
    ColumnsInBox(stretch, box).for_each_word([&](std::int64_t word, Word mask) {
      const Word fading = stretch.fading(word) & mask;
      if (has_genes || fading != 0) {
        return for_each_bit((stretch.alive[word] & mask) | fading, word, [&](std::int64_t column) {
          const Cell cell = stretch.cell(column, states);
          add(stretch.first + Position{0, column, 0}, 1, cell.age,
              has_genes && cell.state == State::alive ? std::optional(cell.genes) : std::nullopt);
        });
      }
      for (Word left = stretch.alive[word] & mask; left != 0; left &= left + (left & -left)) {
        const int column = __builtin_ctzll(left);
        add(stretch.first + Position{0, 64 * word + column, 0}, std::countr_one(left >> column), 0, std::nullopt);
      }
    });
  });
  if (run.length != 0) visit(run);
}

void for_each_block(const Stretches& cells, const Box& box, std::int64_t side, const BlockVisitor& visit) {
  BlockLayer blocks(box, side, visit);
  cells.for_each_stretch(box, [&](const Stretch& stretch) { blocks.add(stretch); });
  blocks.flush();
}

std::vector<std::uint64_t> packed_states(const Stretches& cells, const Box& space) {
  // Each run of words with cells is listed as its plane, row and column, its length and its contents.
  std::vector<std::uint64_t> states;
  std::size_t length = 0;
  Position follows;
  cells.for_each_stretch(space, [&](const Stretch& stretch) {
    for (std::int64_t word = 0; word < stretch.words; ++word) {
      const Word fading = stretch.fading(word);
      if ((stretch.alive[word] | fading) == 0) continue;
      const Position at = stretch.first + Position{0, 64 * word, 0};
      if (states.empty() || at != follows) {
        states.insert(states.end(), {Word(at.plane), Word(at.row), Word(at.column), 0});
        length = states.size() - 1;
      }
      follows = at + Position{0, 64, 0};
      ++states[length];
      states.push_back(stretch.alive[word]);
      for (const Word* bits : stretch.fade) {
        if (bits != nullptr) states.push_back(bits[word] & fading);
      }
    }
  });
  return states;
}

std::uint64_t hash_of(const Stretch& stretch, Shape home, bool with_genes) {
  const std::int64_t row = stretch.first.row;
  const std::int64_t first_column = stretch.first.column;
  const std::int64_t plane = stretch.first.plane;
  const std::uint64_t row_number = Word(plane) * home.rows + row;
  std::uint64_t hash = 0;
  for (std::int64_t word = 0; word < stretch.words; ++word) {
    const std::int64_t column = first_column + 64 * word;
    // Beyond the home, numbering the cells row by row would give two of them one number.
    const auto term = [&](std::uint64_t part, std::int64_t in_column, std::int64_t place, std::uint64_t value) {
      if (value == 0) return std::uint64_t{0};
      const std::uint64_t row_start =
          home.contains({row, in_column, plane}) ? row_number * home.columns : fold(fold(0, plane), row);
      return fold(fold(part << 56, row_start + place), value);
    };
    hash += term(0, column, column >> 6, stretch.alive[word]);
    if (stretch.inert != nullptr) hash += term(1, column, column >> 6, stretch.inert[word]);
    for_each_bit(with_genes ? stretch.alive[word] : 0, word, [&](std::int64_t i) {
      const auto& genes = stretch.genes;
      hash += term(2, first_column + i, first_column + i, genes[0][i] | genes[1][i] << 8 | genes[2][i] << 16);
    });
    for (int bit = 0; bit < kMostFadeBits && stretch.fade[bit] != nullptr; ++bit) {
      hash += term(3 + bit, column, column >> 6, stretch.fade[bit][word] & stretch.fading(word));
    }
  }
  return hash;
}

}  // namespace vida
