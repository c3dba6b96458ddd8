// Cells as bits.
#pragma once

#include <cstdint>

namespace vida {

/// 64 cells of a row: column c is bit c % 64.
using Word = std::uint64_t;

/// The words in the widest vector of any instruction set, which is also a cache line.
constexpr std::int64_t kWidestVector = 8;

constexpr Word bit_of(std::int64_t column) { return Word{1} << (column & 63); }

/// The bits from `first` up to `end`. Either may lie outside the word, but some bit must be left.
constexpr Word bit_range(std::int64_t first, std::int64_t end) {
  return (first <= 0 ? ~Word{0} : ~Word{0} << first) & (end >= 64 ? ~Word{0} : (Word{1} << end) - 1);
}

/// Calls `visit(column)` for each set bit of a row's word number `word`.
template <class Visit>
void for_each_bit(Word bits, std::int64_t word, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(word * 64 + __builtin_ctzll(bits));
}

}  // namespace vida
