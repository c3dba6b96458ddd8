// Writing a board as a cell list or in one of Golly's formats, so that Golly and vida put each cell back where it was.
#pragma once

#include <string>

#include "formats/patterns/pattern_text.h"
#include "vida/setup.h"

namespace vida {

/// What follows `rule =` in Golly's files: its spelling, and the `:T` or `:P` of a flat board with edges.
std::string golly_rule_and_board(const Scenario& scenario);

/// Reads the board in ascending order of plane and row, in at most two passes. Before it writes anything, it throws
/// an InputError, which does not name the file, for a game that has outgrown the format.
void write_pattern(PatternFormat format, const BoardView& board, const TextSink& write);

}  // namespace vida
