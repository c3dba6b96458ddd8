// Visiting the few bits of a band that chance has set.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/dense/kernels/kernels.h"

namespace vida {

/// Calls `visit(i, at)` for each set bit of `bits[i]`, over the words i of a band whose rows have `words` words.
/// The order is not the board's. The bits fall by chance, so a branch on each word would be mispredicted: instead the
/// words that have any are listed, and each round takes a bit of every listed word and lists those that have more.
template <class Visit>
[[gnu::always_inline]] inline void for_each_band_bit(WordsInUse words_in_use, const Band& band, std::int64_t words,
                                                     const Word* bits, const Visit& visit) {
  struct Listed {
    Word bits;
    std::int64_t i;
  };
  std::array<Listed, 256> list;
  for (std::int64_t first = 0, count = band.rows * words; first < count;) {
    std::size_t listed = 0;
    for (; first < count && listed + 64 <= list.size(); first += 64) {
      const Word in_use = words_in_use(bits + first, std::min<std::int64_t>(count - first, 64));
      for_each_bit(in_use, first / 64, [&](std::int64_t i) { list[listed++] = {bits[i], i}; });
    }
    while (listed != 0) {
      for (const auto [left, i] : std::span(list.data(), std::exchange(listed, 0))) {
        const std::int64_t row = static_cast<std::uint32_t>(i) / static_cast<std::uint32_t>(words);
        visit(i, Position{band.row + row, (i - row * words) * 64 + __builtin_ctzll(left), band.plane});
        const Word rest = left & (left - 1);
        list[listed] = {rest, i};
        listed += rest != 0 ? 1 : 0;
      }
    }
  }
}

}  // namespace vida
