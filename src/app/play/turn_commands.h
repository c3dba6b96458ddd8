// What the player is told that they can type between turns.
#pragma once

#include <cstdint>

#include "vida/board.h"

namespace vida {

void list_turn_commands(Shape shape);

/// The line of the commonest ones, which differ at the turn limit.
void say_turn_choices(std::uint64_t turn, std::uint64_t limit);

}  // namespace vida
