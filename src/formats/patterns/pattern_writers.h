// Writing a board as a cell list or in one of Golly's formats, so that Golly and vida put each cell back where it was.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "vida/setup.h"

namespace vida {

/// Gives the text to `write` in pieces of about 64 kB. Reads the rows in ascending order of plane and row, in at most
/// two passes. With `ample_room` nobody asked for the board, so at turn 0 a flat pattern is written without it, if
/// reading that back gives the same board and place.
void write_pattern(PatternFormat format, const BoardView& board, const std::function<void(std::string_view)>& write,
                   bool ample_room = false);

}  // namespace vida
