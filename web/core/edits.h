// What the page's tools do to a board.
#pragma once

#include <string>
#include <vector>

#include "vida/history.h"
#include "wire.h"

namespace vida::web {

struct Edit {
  std::uint64_t turn = 0;
  std::vector<History::Drawing> drawings;  ///< A stroke grows by one as the pointer moves.
};

/// Throws InputError if the edit does not suit that game's board. Its drawings then throw nothing.
Edit read_edit(const Json& edit, const Game& game);

/// A built-in pattern's cells, turned clockwise, around its middle.
std::vector<Position> stamp_cells(const std::string& pattern, int quarters);

}  // namespace vida::web
