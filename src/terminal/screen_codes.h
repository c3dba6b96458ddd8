// The escape sequences that turn one screen into another.
#pragma once

#include <string>

#include "terminal/colour_depth.h"
#include "terminal/screen.h"

namespace vida {

/// The nearest of xterm's colours 16 to 255, which unlike the first 16 do not change with the user's theme. A muted
/// colour gets the nearest that is no grey.
int indexed_colour(Colour colour);

/// Writes only the characters that look different at that depth, and nothing if none does. If the sizes differ it
/// writes them all, so there is never a need to clear. It assumes that lines do not wrap.
std::string screen_changes(const Screen& shown, const Screen& wanted, ColourDepth depth);

}  // namespace vida
