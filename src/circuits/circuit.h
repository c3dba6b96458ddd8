// A rule prepared for the kernels, which evaluate it on bit-sliced totals: bit i of 64 cells' totals is one word.
// A cell's total counts the cell itself, so a survival count n is a total of n + 1.
#pragma once

#include <array>
#include <cstdint>

#include "circuits/word.h"
#include "vida/scenario.h"

namespace vida {

/// One bit repeated over a whole vector, ready to be an operand.
struct alignas(64) Splat {
  std::array<Word, kWidestVector> words{};

  Splat() = default;
  explicit Splat(bool bit) { words.fill(bit ? ~Word{0} : 0); }
};

/// A number to compare a flat board's totals with.
struct Bound {
  Bound() = default;
  explicit Bound(int number);

  int value = 0;

  std::array<Splat, 4> clear;  ///< Whether each of its bits is 0.
};

/// The four functions of a cell's own state. The values are places, in words, in a table with a vector for each.
enum class Factor : std::uint32_t { never = 0, dead = kWidestVector, alive = 2 * kWidestVector, always = dead + alive };

/// A number to compare totals with, which depends on the cell's own state.
struct CellBound {
  CellBound() = default;
  CellBound(int if_dead, int if_alive, int bits);

  std::array<Factor, 5> clear{};  ///< Whether each of its bits is 0.
  /// Whether each of `clear` differs from the next, which counts as false from `bits` on.
  std::array<Factor, 5> differs{};
};

/// For the cells at even places in a byte, or at odd ones: see arrangements-inl.h.
struct alignas(16) ArrangementTables {
  using Table = std::array<std::int8_t, 16>;

  std::array<Table, 4> by_sides{};  ///< By the cell to the west, plus twice that to the east.
  Table bit_of_below{};
};

/// Four totals that hold all those with which a cell can live, on the full 3D neighbourhood without fertile sites.
/// 4555 has the first, and 5766 the second.
enum class Window : std::uint8_t { none, four_to_seven, six_to_nine };

struct Circuit {
  explicit Circuit(const Scenario& scenario);

  enum class Kind : std::uint8_t {
    default_rule,  ///< Compiled in.
    range,         ///< One birth count and one range of survival counts.
    table,         ///< Any other rule, and every game with fertile sites.
    arrangements,  ///< Counts do not decide, but for fertile sites.
  };
  Kind kind = Kind::table;
  /// How many bits of a total matter, 3 to 5. No cell lives with a total that needs more.
  int bits = 3;

  Bound birth;
  Bound lowest_survival;
  Bound highest_survival;
  /// The same range rule as the totals with which a cell is alive on the next turn.
  CellBound lowest;
  CellBound highest;

  /// The rule as an exclusive-or of products. Term i multiplies the bits of the total that are set in i, and its
  /// factor.
  std::array<Factor, 32> terms{};
  /// The same for births on fertile sites, whose factors are constants.
  std::array<Splat, 32> fertile_terms;

  Window window = Window::none;
  /// As `terms`. Two bits tell a window's totals apart.
  std::array<Factor, 4> window_terms{};

  std::array<ArrangementTables, 2> arrangements;
  /// By the three cells above, plus 8 times the cell's own three: a bit for each value of the three below.
  alignas(64) std::array<std::uint8_t, 64> by_two_rows{};
};

}  // namespace vida
