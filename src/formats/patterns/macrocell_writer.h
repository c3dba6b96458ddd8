// Writing a board as Golly's macrocell, which holds any number of cells as their tree.
#pragma once

#include "formats/patterns/pattern_text.h"
#include "vida/game.h"

namespace vida {

/// It holds what PatternFormat::rle does, and throws as check_pattern_format does for that.
void write_macrocell(const BoardView& board, const TextSink& write);

}  // namespace vida
