// The leaves of the tree: squares of side 16, or cubes of side 8. Everything here takes the number of axes, 2 or 3.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "circuits/word.h"

namespace vida::hashlife {

/// A cell's column, row and plane, from the corner of a node.
using Offsets = std::array<std::uint64_t, 3>;

/// A node has 2^kAxes parts. Bit 0 of a part's number is its column, bit 1 its row and bit 2 its plane.
template <int kAxes>
constexpr int kParts = 1 << kAxes;

/// A cube has a word for each plane and a byte for each row. A square's rows are dealt to its words in turn, so that
/// in the kernel a row's neighbours are the same lane of other vectors:
///
///     word 0:  rows 0, 4,  8, 12
///     word 1:  rows 1, 5,  9, 13   and so on
template <int kAxes>
struct Leaf {
  static constexpr int kLevel = kAxes == 2 ? 4 : 3;
  static constexpr int kSide = 1 << kLevel;
  static constexpr int kPlanes = kAxes == 2 ? 1 : kSide;
  static constexpr int kWords = kAxes == 2 ? 4 : 8;
  static constexpr Word kWholeRow = (Word{1} << kSide) - 1;
  static constexpr Word kFirstColumn = ~Word{0} / kWholeRow;

  std::array<Word, kWords> words;

  Word row(int plane, int number) const { return words[word_of(plane, number)] >> shift_of(number) & kWholeRow; }
  void add_to_row(int plane, int number, Word cells) { words[word_of(plane, number)] |= cells << shift_of(number); }

  int population() const {
    int cells = 0;
    for (const Word word : words) cells += std::popcount(word);
    return cells;
  }

  /// The cells from `first` to `last`, both included.
  static Leaf box(const Offsets& first, const Offsets& last) {
    Leaf leaf{};
    const Word columns = (Word{2} << last[0]) - (Word{1} << first[0]);
    for (auto plane = static_cast<int>(first[2]); plane <= static_cast<int>(last[2]); ++plane) {
      for (auto i = static_cast<int>(first[1]); i <= static_cast<int>(last[1]); ++i) leaf.add_to_row(plane, i, columns);
    }
    return leaf;
  }

  /// The leaf whose corner is at `from` in the first of a node's parts.
  static Leaf window(const std::array<const Leaf*, kParts<kAxes>>& parts, const Offsets& from) {
    const Word kept = kFirstColumn * (kWholeRow >> from[0]);
    const auto across = [&](std::uint64_t west, std::uint64_t word) {
      return (parts[west]->words[word] >> from[0] & kept) | (parts[west + 1]->words[word] << (kSide - from[0]) & ~kept);
    };
    const auto down = [&](std::uint64_t north, std::uint64_t word, std::uint64_t bits) {
      if (bits % 64 == 0) return across(north + bits / 32, word);
      return across(north, word) >> bits | across(north + 2, word) << (64 - bits);
    };
    Leaf leaf{};
    for (std::uint64_t i = 0; i < kWords; ++i) {
      const std::uint64_t source = i + from[kAxes - 1];
      leaf.words[i] =
          kAxes == 2 ? down(0, source % 4, source / 4 * kSide) : down(source / 8 * 4, source % 8, from[1] * kSide);
    }
    return leaf;
  }

  friend Leaf operator|(Leaf a, const Leaf& b) {
    for (int i = 0; i < kWords; ++i) a.words[i] |= b.words[i];
    return a;
  }
  friend Leaf operator&(Leaf a, const Leaf& b) {
    for (int i = 0; i < kWords; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend Leaf operator~(Leaf a) {
    for (Word& word : a.words) word = ~word;
    return a;
  }

 private:
  static constexpr int word_of(int plane, int number) { return kAxes == 2 ? number % 4 : plane; }
  static constexpr int shift_of(int number) { return (kAxes == 2 ? number / 4 : number) * kSide; }
};

}  // namespace vida::hashlife
