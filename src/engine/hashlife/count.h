// Numbers of cells and of births, which outgrow 64 bits.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace vida::hashlife {

/// 256 bits hold the births of a cube of side 2^64 in 2^62 turns.
class Count {
 public:
  Count() = default;
  explicit Count(std::uint64_t value) : words_{value} {}

  Count& operator+=(const Count& other);
  /// `other` must not be larger.
  Count& operator-=(const Count& other);
  friend Count operator+(Count a, const Count& b) { return a += b; }
  friend Count operator-(Count a, const Count& b) { return a -= b; }

  /// 2^64 - 1 if it is more.
  std::uint64_t saturated() const { return (words_[1] | words_[2] | words_[3]) != 0 ? UINT64_MAX : words_[0]; }
  double rounded() const;
  std::string decimal() const;

 private:
  std::array<std::uint64_t, 4> words_{};  // The lowest first.
};

}  // namespace vida::hashlife
