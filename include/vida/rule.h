// Who is born and who survives.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vida/board.h"

#pragma GCC visibility push(default)
namespace vida {

/// Which of the surrounding cells count. `edges` and `corners` exist only in 3D.
enum class Neighbourhood : std::uint8_t { full, faces, edges, corners, hexagonal };

/// A set of neighbour counts: bit n stands for the count n.
using Counts = std::uint32_t;

/// The counts from `low` to `high`, both included; 0 <= low <= high <= 26.
constexpr Counts counts(int low, int high) { return (Counts{2} << high) - (Counts{1} << low); }
constexpr Counts counts(int only) { return counts(only, only); }

/// Whether a cell is alive next, for each of the 512 ways to fill its 3x3 block. Read by rows from the top left as a
/// binary number k, in which the cell itself is worth 16, a block has bit k % 64 of word k / 64.
using Arrangements = std::array<std::uint64_t, 8>;

struct Rule {
  Counts birth = counts(3);
  Counts survival = counts(2, 3);
  int states = 2;  ///< 2 to 256. A cell that dies fades for states - 2 turns.
  Neighbourhood neighbourhood = Neighbourhood::full;
  /// Only on a flat board with the full neighbourhood. If given, it decides in place of `birth` and `survival`.
  std::optional<Arrangements> arrangements{};

  friend constexpr bool operator==(const Rule&, const Rule&) = default;
};

/// B3/S23 on a flat board, B5/S4..6 otherwise.
constexpr Rule default_rule(Shape shape) { return shape.flat() ? Rule{} : Rule{counts(5), counts(4, 6)}; }

/// Reads a rule's name or any of its spellings. The shape only tells whether the board is flat, which decides what
/// digits mean. Throws InputError for what is ambiguous or not supported.
Rule parse_rule(std::string_view text, Shape shape);

/// A spelling that parse_rule reads back as the same rule on that shape.
std::string to_string(const Rule& rule, Shape shape);

}  // namespace vida
#pragma GCC visibility pop
