// Chance as a pure function of where and when, so that any part of the board can be computed anywhere.
#pragma once

#include <cstdint>

#include "vida/board.h"

namespace vida {

enum class Stream : std::uint8_t { fill, founder, site, effect, crossover, jump };

constexpr std::uint64_t kMaxSeed = INT64_MAX;
/// The quota of a chance of 1.
constexpr std::uint32_t kWholeQuota = 1U << 24;

constexpr std::uint32_t kColumnStep = 0x9E3779B9;
constexpr std::uint32_t kFirstMixer = 0x7FEB352D;
constexpr std::uint32_t kSecondMixer = 0x846CA68B;

/// SplitMix64's output number `value` for the seed `key`.
constexpr std::uint64_t fold(std::uint64_t key, std::uint64_t value) {
  std::uint64_t x = key + 0x9E3779B97F4A7C15 * (value + 1);
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

/// The draws of one row.
struct RowDraws {
  std::uint64_t key = 0;

  constexpr std::uint32_t at(std::int64_t column) const {
    std::uint32_t x = static_cast<std::uint32_t>(column) * kColumnStep + static_cast<std::uint32_t>(key);
    x = (x ^ x >> 16) * kFirstMixer;
    x ^= static_cast<std::uint32_t>(key >> 32);
    x = (x ^ x >> 15) * kSecondMixer;
    return x ^ x >> 16;
  }
  /// The same draws, with columns counted from that one.
  constexpr RowDraws from(std::int64_t column) const {
    const std::uint32_t low = static_cast<std::uint32_t>(column) * kColumnStep + static_cast<std::uint32_t>(key);
    return {key >> 32 << 32 | low};
  }
};

/// The draws of one plane.
struct PlaneDraws {
  std::uint64_t key = 0;

  constexpr RowDraws row(std::int64_t row) const { return {fold(key, static_cast<std::uint64_t>(row))}; }
};

/// The draws of one stream in one turn.
class Draws {
 public:
  constexpr Draws(std::uint64_t seed, Stream stream, std::uint64_t turn)
      : key_(fold(fold(seed, static_cast<std::uint64_t>(stream)), turn)) {}

  constexpr PlaneDraws plane(std::int64_t plane) const { return {fold(key_, static_cast<std::uint64_t>(plane))}; }
  constexpr RowDraws row(std::int64_t in_plane, std::int64_t row) const { return plane(in_plane).row(row); }
  constexpr std::uint32_t at(Position where) const { return row(where.plane, where.row).at(where.column); }

 private:
  std::uint64_t key_;
};

/// How many of the 2^24 shifted draws a chance from 0 to 1 takes.
constexpr std::uint32_t quota(double chance) { return static_cast<std::uint32_t>(chance * kWholeQuota); }

constexpr std::uint8_t byte_of(std::uint32_t word, int index) { return static_cast<std::uint8_t>(word >> 8 * index); }

/// The genes of a starting cell that was given none.
constexpr Genes founder_genes(std::uint64_t seed, Position at) {
  const std::uint32_t word = Draws(seed, Stream::founder, 0).at(at);
  return {byte_of(word, 0), byte_of(word, 1), byte_of(word, 2)};
}

}  // namespace vida
