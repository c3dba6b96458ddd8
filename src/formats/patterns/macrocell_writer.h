// Writing a board as Golly's macrocell, which holds any number of cells as their tree.
#pragma once

#include <functional>
#include <string_view>

#include "vida/game.h"

namespace vida {

/// It holds what PatternFormat::rle does, and throws as check_pattern_format does for that. Gives the text to `write`
/// in pieces of about 64 kB.
void write_macrocell(const BoardView& board, const std::function<void(std::string_view)>& write);

}  // namespace vida
