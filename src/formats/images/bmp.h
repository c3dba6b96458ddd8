// Windows bitmaps. Both write through OutputFile, and throw as it does.
#pragma once

#include <string>

#include "vida/game.h"
#include "vida/image.h"

namespace vida {

/// 24 bits a pixel, not compressed.
void write_bmp(const Image& image, const std::string& path);

/// About a tenth of that size, for a game's hundreds of turns: 256 colours, run-length encoded. The genes of the
/// board that it shows have the first claim to their exact colours.
void write_compact_bmp(const Image& image, const std::string& path, const BoardView* board);

}  // namespace vida
