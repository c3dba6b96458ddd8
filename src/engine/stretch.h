// Cells as steppers hand them to readers, and everything that is read from them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "circuits/word.h"
#include "vida/game.h"

namespace vida {

/// A rule of 256 states counts down from 255.
constexpr int kMostFadeBits = 8;
constexpr int fade_bits(int states) { return states == 2 ? 0 : 32 - __builtin_clz(states - 1); }

/// Whole words of one row, where a stepper keeps them. What the game lacks is null.
struct Stretch {
  Position first;  ///< Its column is a multiple of 64.
  std::int64_t words = 0;
  const Word* alive = nullptr;
  const Word* inert = nullptr;
  const Word* copies = nullptr;
  /// A byte a cell, which means nothing unless the cell is alive. It can be read up to the end of the last word.
  std::array<const std::uint8_t*, 3> genes{};
  /// A countdown, lowest bit first, that is the rule's states less the cell's age. Below 2 the cell is dead.
  std::array<const Word*, kMostFadeBits> fade{};

  Word fading(std::int64_t word) const {
    Word cells = 0;
    for (int bit = 1; bit < kMostFadeBits && fade[bit] != nullptr; ++bit) cells |= fade[bit][word];
    return cells;
  }
  /// The column counts from the stretch's first.
  Cell cell(std::int64_t column, int states) const;
};

using StretchVisitor = std::function<void(const Stretch&)>;

/// Whatever holds cells. The functions below read all else from it, in time that follows the stretches.
class Stretches {
 public:
  /// Visits, by plane, row and column, stretches that hold every cell of the box that is not dead. They lie in the
  /// box's rows and planes, and may reach beyond its columns.
  virtual void for_each_stretch(const Box& box, const StretchVisitor& visit) const = 0;

 protected:
  ~Stretches() = default;
};

// Each does what the member of that name does in vida/game.h.

void read_part(const Stretches& cells, const Scenario& scenario, bool has_copies, Position first, std::int64_t columns,
               Row& out);
std::optional<Box> bounds(const Stretches& cells, const Box& space);
void for_each_run(const Stretches& cells, int states, const Box& box, const RunVisitor& visit);
void for_each_block(const Stretches& cells, const Box& box, std::int64_t side, const BlockVisitor& visit);
std::vector<std::uint64_t> packed_states(const Stretches& cells, const Box& space);

/// A stretch's share of Game::hash, which is a sum, so that it does not depend on how the board is stored or shared.
std::uint64_t hash_of(const Stretch& stretch, Shape home, bool with_genes);

}  // namespace vida
