// Windows bitmaps. Both write through OutputFile, and throw as it does.
#pragma once

#include <string>

#include "vida/image.h"

namespace vida {

/// 24 bits a pixel, not compressed.
void write_bmp(const Image& image, const std::string& path);

/// About a tenth of that size, for a game's hundreds of turns: 256 colours, run-length encoded. Flat areas, such as
/// cells in their planes, have the first claim to their exact colours.
void write_compact_bmp(const Image& image, const std::string& path);

}  // namespace vida
