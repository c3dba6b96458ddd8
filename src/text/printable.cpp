#include "text/printable.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "text/utf8.h"

namespace vida {

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    const auto code = static_cast<std::uint32_t>(next.code);
    if (next.valid && !is_hidden(next.code)) {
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
