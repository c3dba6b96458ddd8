#include "text/printable.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "text/utf8.h"

namespace vida {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

// Controls, and the format characters that hide text, reorder it or break its line.
constexpr std::array<CodeRange, 11> kUnprintable{{
    {0x0, 0x1F},
    {0x7F, 0x9F},
    {0xAD, 0xAD},
    {0x61C, 0x61C},
    {0x180E, 0x180E},
    {0x200B, 0x200F},
    {0x2028, 0x202E},
    {0x2060, 0x206F},
    {0xFEFF, 0xFEFF},
    {0xFFF9, 0xFFFF},
    {0xE0000, 0xE007F},
}};

constexpr std::array<CodeRange, 9> kCombining{{
    {0x300, 0x36F},
    {0x483, 0x489},
    {0x1AB0, 0x1AFF},
    {0x1DC0, 0x1DFF},
    {0x200B, 0x200F},
    {0x20D0, 0x20FF},
    {0x3099, 0x309A},
    {0xFE00, 0xFE0F},
    {0xFE20, 0xFE2F},
}};

constexpr std::array<CodeRange, 12> kDoubleWidth{{
    {0x1100, 0x115F},
    {0x2E80, 0x303E},
    {0x3041, 0xA4CF},
    {0xAC00, 0xD7A3},
    {0xF900, 0xFAFF},
    {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60},
    {0xFFE0, 0xFFE6},
    {0x1F300, 0x1F64F},
    {0x1F680, 0x1F6FF},
    {0x1F900, 0x1FAFF},
    {0x20000, 0x3FFFD},
}};

template <std::size_t N>
bool in_ranges(const std::array<CodeRange, N>& ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(), [&](CodeRange r) { return code >= r.first && code <= r.last; });
}

std::size_t columns_of(char32_t code) {
  if (code < kCombining.front().first) return 1;
  if (in_ranges(kCombining, code)) return 0;
  return in_ranges(kDoubleWidth, code) ? 2 : 1;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    const auto code = static_cast<std::uint32_t>(next.code);
    if (next.valid && !in_ranges(kUnprintable, next.code)) {
      safe += text.substr(0, next.bytes);
    } else {
      safe += next.bytes == 1 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
    text.remove_prefix(next.bytes);
  }
  return safe;
}

std::string excerpt(std::string_view text, std::size_t width) {
  constexpr std::string_view kDots = "...";
  // Even with combining accents, which take no room, this many bytes fill the width.
  const std::string_view start = text.substr(0, 8 * width);
  std::string safe = printable(start);
  if (start.size() == text.size() && display_width(safe) <= width) return safe;
  safe.resize(fit_width(safe, width - std::min(width, kDots.size())).size());
  return safe.append(kDots.substr(0, width));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += columns_of(take_character(text).code);
  return width;
}

std::string_view fit_width(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  while (end < text.size()) {
    const Utf8Character next = first_character(text.substr(end));
    if (columns_of(next.code) > width) break;
    width -= columns_of(next.code);
    end += next.bytes;
  }
  return text.substr(0, end);
}

}  // namespace vida
