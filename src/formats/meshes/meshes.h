// The live cells as a solid, for a printer or a 3D editor. Both write through OutputFile, and throw as it does.
#pragma once

#include <optional>
#include <string>

#include "vida/game.h"

namespace vida {

// `region` is as in PictureOptions. Each throws InputError, and soon, for more faces than a file should hold.

/// Binary STL.
void write_stl(const BoardView& board, const std::string& path, const std::optional<Box>& region);
/// Binary glTF 2.0, with each cell's colour on its corners.
void write_glb(const BoardView& board, const std::string& path, const std::optional<Box>& region);

}  // namespace vida
