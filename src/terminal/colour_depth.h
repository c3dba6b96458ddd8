// How many colours a terminal has.
#pragma once

#include <cstdint>

namespace vida {

enum class ColourDepth : std::uint8_t { none, indexed256, true_colour };

}  // namespace vida
