// Many colours as a few.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/image.h"

namespace vida {

struct IndexedColours {
  std::vector<Colour> palette;
  std::vector<std::uint8_t> indexes;  ///< Into the palette, one for each pixel.
};

/// At most that many, each of which covers at least that many pixels.
std::vector<Colour> commonest_colours(std::span<const Colour> pixels, std::size_t most, std::uint64_t least_area);

/// A palette of at most `most` colours, up to 256: the pixels' own if they are that few, else close ones. Those in
/// `exact`, which are fewer, stay as they are.
IndexedColours quantize(std::span<const Colour> pixels, std::size_t most, std::span<const Colour> exact = {});

}  // namespace vida
