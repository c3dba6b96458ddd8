// A part of a board, and how one is chosen to show the cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "vida/board.h"

namespace vida {

using BoardPart = Box;

/// Along one axis: a window stays where it is, unless the cells from `first` to `last` have left it and would all fit
/// in it. Then it is centred on them.
constexpr std::int64_t following_start(std::int64_t start, std::int64_t first, std::int64_t last, std::int64_t window) {
  const bool outside = first < start || last >= start + window;
  return outside && last - first < window ? std::max<std::int64_t>(0, (first + last + 1 - window) / 2) : start;
}

/// Rows, columns or planes as people count them: "7-12", or "7".
inline std::string range_text(std::int64_t first, std::int64_t count) {
  return std::to_string(first + 1) + (count == 1 ? "" : '-' + std::to_string(first + count));
}

}  // namespace vida
