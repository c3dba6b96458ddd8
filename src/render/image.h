// Arithmetic on colours.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vida/image.h"

namespace vida {

/// `from` when `share` is 0, `to` when it is 1.
constexpr Colour mix(Colour from, Colour to, float share) {
  const auto part = [share](int a, int b) {
    const float rounded = static_cast<float>(a) + static_cast<float>(b - a) * share + 0.5F;
    return static_cast<std::uint8_t>(rounded);
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue)};
}

/// The stops, two or more, lie evenly from 0 to 1.
constexpr Colour along_gradient(std::span<const Colour> stops, float place) {
  const float scaled = std::clamp(place, 0.0F, 1.0F) * static_cast<float>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
  return mix(stops[stop], stops[stop + 1], scaled - static_cast<float>(stop));
}

/// Perceived brightness, 0 to 255.
constexpr int luminance(Colour colour) { return (77 * colour.red + 150 * colour.green + 29 * colour.blue) >> 8; }

constexpr Rectangle moved_by(Rectangle area, int x, int y) { return {area.x + x, area.y + y, area.width, area.height}; }

constexpr Rectangle shrunk_by(Rectangle area, int pixels) {
  return {area.x + pixels, area.y + pixels, area.width - 2 * pixels, area.height - 2 * pixels};
}

}  // namespace vida
