// Still lifes, oscillators and spaceships, and the codes that name them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vida/board.h"
#include "vida/rule.h"

#pragma GCC visibility push(default)
namespace vida {

/// What a pattern does as a whole. An object is one of the middle three.
enum class Kind : std::uint8_t { dies, still, oscillator, spaceship, unknown };

/// The enumerator's own name, as JSON and tables give it.
std::string_view to_string(Kind kind);

/// A pattern that repeats alone, and cannot be divided into parts that each do so unchanged.
struct Object {
  /// The same in every phase and orientation: an apgcode such as `xq4_153`, or in 3D one that starts with `x3`.
  std::string code;
  std::string name;  ///< Empty if it has none.
  Kind kind = Kind::still;
  std::uint64_t period = 1;
  Position displacement;    ///< In one period, as the code lays it.
  std::uint64_t cells = 0;  ///< In the phase that the code shows.

  friend bool operator==(const Object&, const Object&) = default;
};

struct ObjectCount : Object {
  std::uint64_t count = 0;
  std::vector<std::uint64_t> samples;  ///< In a search, the first few soups that gave it.

  friend bool operator==(const ObjectCount&, const ObjectCount&) = default;
};

/// What a code spells.
struct CodedPattern {
  std::vector<Position> cells;  ///< From the corner of their box, by plane, row and column.
  bool flat = true;
  std::optional<Rule> rule;  ///< A code states none, but an object with a name is known by its rule.
};

/// Empty unless the text starts as a code does: `xs`, `xp`, `xq`, `x3s`, `x3p` or `x3q`, digits and `_`. Throws
/// InputError if the rest is wrong. `xs0_` and `x3s0_` introduce cells that are no object.
std::optional<CodedPattern> read_code(std::string_view text);

/// As the field writes it: "c/4", "2c/7", or "(2,1)c/6" if it moves by different amounts along two axes.
std::string speed_text(Position displacement, std::uint64_t period);

}  // namespace vida
#pragma GCC visibility pop
