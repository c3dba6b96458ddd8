// What Golly's files add after a rule: a board, and marks on the cells.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "vida/scenario.h"

namespace vida {

/// As files write them, in the order of Edges.
constexpr std::array<std::string_view, 3> kEdgesNames{"wrap", "walls", "none"};

struct StatedBoard {
  Shape shape;
  Edges edges = Edges::wrap;

  friend bool operator==(const StatedBoard&, const StatedBoard&) = default;
};

/// The flat board that a rule's `:T` or `:P` states, if it has one. Throws an InputError that names any other topology.
std::optional<StatedBoard> stated_board(std::string_view rule_text);

/// "Life" for "LifeHistory" or "LifeSuper", and so for any rule: the same game, whose files also put marks on cells.
std::optional<std::string_view> rule_under_history(std::string_view rule_text);

/// In lower case, without blanks, and with plain dashes and dots.
std::string compact_rule(std::string_view text);
[[noreturn]] void refuse_rule(std::string_view text, std::string_view problem);

}  // namespace vida
