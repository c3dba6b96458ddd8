// The colours start as one group, and the group with the largest error is split until there are enough.
#include "render/quantize.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace vida {
namespace {

/// One of the picture's distinct colours.
struct Shade {
  std::array<std::uint8_t, 3> parts;
  std::uint32_t number = 0;  ///< In the order of first appearance.
  std::uint64_t area = 0;

  Colour colour() const { return {parts[0], parts[1], parts[2]}; }
};

struct ShadeGroup {
  explicit ShadeGroup(std::span<Shade> members) : shades(members) {
    double total = 0;
    std::array<double, 3> squares{};
    for (const Shade& shade : shades) {
      // The root keeps a large area from outweighing the colour of a single cell.
      const double weight = std::sqrt(static_cast<double>(shade.area));
      total += weight;
      for (int i = 0; i < 3; ++i) {
        mean[i] += weight * shade.parts[i];
        squares[i] += weight * shade.parts[i] * shade.parts[i];
      }
    }
    for (int i = 0; i < 3; ++i) {
      mean[i] /= total;
      squares[i] -= total * mean[i] * mean[i];
    }
    widest = std::max_element(squares.begin(), squares.end()) - squares.begin();
    error = shades.size() == 1 ? 0 : squares[0] + squares[1] + squares[2];
  }

  Colour colour() const {
    const auto part = [&](int i) { return static_cast<std::uint8_t>(std::lround(mean[i])); };
    return {part(0), part(1), part(2)};
  }

  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::size_t widest = 0;
  double error = 0;
};

/// Calls `visit` with the number of each pixel's shade.
template <class Visit>
std::vector<Shade> count_shades(std::span<const Colour> pixels, Visit visit) {
  std::vector<Shade> shades;
  std::unordered_map<int, std::uint32_t> numbers;
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (const Colour pixel = pixels[i]; i == 0 || pixel != pixels[i - 1]) {
      number = numbers.try_emplace(pixel.red << 16 | pixel.green << 8 | pixel.blue, shades.size()).first->second;
      if (number == shades.size()) shades.push_back({{pixel.red, pixel.green, pixel.blue}, number});
    }
    visit(i, number);
    ++shades[number].area;
  }
  return shades;
}

std::vector<ShadeGroup> split_into_groups(std::span<Shade> shades, std::size_t most, std::span<const Colour> exact) {
  const auto others = std::partition(shades.begin(), shades.end(), [&](const Shade& shade) {
    return shades.size() <= most || std::find(exact.begin(), exact.end(), shade.colour()) != exact.end();
  });
  std::vector<ShadeGroup> groups;
  for (Shade& shade : shades.first(others - shades.begin())) groups.emplace_back(std::span(&shade, 1));
  if (groups.size() < shades.size()) groups.emplace_back(shades.subspan(groups.size()));
  while (groups.size() < std::min(most, shades.size())) {
    ShadeGroup& worst = *std::max_element(groups.begin(), groups.end(),
                                          [](const ShadeGroup& a, const ShadeGroup& b) { return a.error < b.error; });
    const std::span<Shade> all = worst.shades;
    const auto middle = std::partition(all.begin(), all.end(), [&](const Shade& shade) {
      return shade.parts[worst.widest] < worst.mean[worst.widest];
    });
    worst = ShadeGroup(all.first(middle - all.begin()));
    groups.emplace_back(all.subspan(middle - all.begin()));
  }
  return groups;
}

/// A shade in a far corner of its own group may be closer to another's colour.
std::size_t closest_entry(const std::vector<Colour>& palette, const Shade& shade, std::size_t own) {
  constexpr int kCloseEnough = 3 * 3;
  const auto error = [&](Colour colour) {
    const auto square = [](int difference) { return difference * difference; };
    return square(colour.red - shade.parts[0]) + square(colour.green - shade.parts[1]) +
           square(colour.blue - shade.parts[2]);
  };
  int least = error(palette[own]);
  for (std::size_t entry = 0; entry < palette.size() && least > kCloseEnough; ++entry) {
    if (error(palette[entry]) >= least) continue;
    least = error(palette[entry]);
    own = entry;
  }
  return own;
}

}  // namespace

std::vector<Colour> commonest_colours(std::span<const Colour> pixels, std::size_t most, std::uint64_t least_area) {
  std::vector<Shade> shades = count_shades(pixels, [](std::size_t, std::uint32_t) {});
  std::erase_if(shades, [&](const Shade& shade) { return shade.area < least_area; });
  std::stable_sort(shades.begin(), shades.end(), [](const Shade& a, const Shade& b) { return a.area > b.area; });
  std::vector<Colour> colours;
  for (std::size_t i = 0; i < std::min(most, shades.size()); ++i) colours.push_back(shades[i].colour());
  return colours;
}

IndexedColours quantize(std::span<const Colour> pixels, std::size_t most, std::span<const Colour> exact) {
  std::vector<std::uint32_t> pixel_shades(pixels.size());
  std::vector<Shade> shades =
      count_shades(pixels, [&](std::size_t i, std::uint32_t number) { pixel_shades[i] = number; });
  std::vector<std::uint8_t> entries(shades.size());
  IndexedColours result{{}, std::vector<std::uint8_t>(pixels.size())};
  const std::vector<ShadeGroup> groups = split_into_groups(shades, most, exact);
  for (const ShadeGroup& group : groups) result.palette.push_back(group.colour());
  for (std::size_t own = 0; own < groups.size(); ++own) {
    for (const Shade& shade : groups[own].shades) entries[shade.number] = closest_entry(result.palette, shade, own);
  }
  for (std::size_t i = 0; i < pixels.size(); ++i) result.indexes[i] = entries[pixel_shades[i]];
  return result;
}

}  // namespace vida
