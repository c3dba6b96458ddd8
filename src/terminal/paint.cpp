#include "terminal/paint.h"

#include <fmt/format.h>

#include "terminal/screen_codes.h"

namespace vida {

std::string painted(std::string_view text, std::optional<Colour> ink, std::optional<Colour> paper, ColourDepth depth) {
  if (depth == ColourDepth::none) return std::string(text);
  const auto code = [depth](int layer, std::optional<Colour> colour) {
    if (!colour) return std::string();
    if (depth == ColourDepth::indexed256) return fmt::format("\x1b[{};5;{}m", layer, indexed_colour(*colour));
    return fmt::format("\x1b[{};2;{};{};{}m", layer, int{colour->red}, int{colour->green}, int{colour->blue});
  };
  return code(38, ink) + code(48, paper) + std::string(text) + "\x1b[0m";
}

std::string emphasised(std::string_view text, Emphasis emphasis, ColourDepth depth) {
  if (depth == ColourDepth::none) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", emphasis == Emphasis::heading ? 1 : 31, text);
}

}  // namespace vida
