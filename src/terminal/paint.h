// Colours and emphasis for text that is printed line by line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "render/image.h"
#include "terminal/colour_depth.h"

namespace vida {

/// A colour that is left out stays the terminal's own. Without colours, the text is given back as it is.
std::string painted(std::string_view text, std::optional<Colour> ink, std::optional<Colour> paper, ColourDepth depth);

/// In the terminal's own bold and red, which suit its theme.
enum class Emphasis : std::uint8_t { heading, problem };
std::string emphasised(std::string_view text, Emphasis emphasis, ColourDepth depth);

}  // namespace vida
