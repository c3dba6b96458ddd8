#include "engine/hashlife/count.h"

#include <algorithm>
#include <cstddef>

namespace vida::hashlife {

Count& Count::operator+=(const Count& other) {
  bool carry = false;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::uint64_t sum = words_[i] + other.words_[i] + (carry ? 1 : 0);
    carry = carry ? sum <= words_[i] : sum < words_[i];
    words_[i] = sum;
  }
  return *this;
}

Count& Count::operator-=(const Count& other) {
  bool borrow = false;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::uint64_t rest = words_[i] - other.words_[i] - (borrow ? 1 : 0);
    borrow = borrow ? rest >= words_[i] : rest > words_[i];
    words_[i] = rest;
  }
  return *this;
}

double Count::rounded() const {
  double value = 0;
  for (auto word = words_.rbegin(); word != words_.rend(); ++word) value = value * 0x1p64 + static_cast<double>(*word);
  return value;
}

std::string Count::decimal() const {
  std::string digits;
  Count rest = *this;
  do {
    std::uint64_t remainder = 0;
    for (auto word = rest.words_.rbegin(); word != rest.words_.rend(); ++word) {
      const std::uint64_t high = remainder << 32 | *word >> 32;
      const std::uint64_t low = high % 10 << 32 | (*word & UINT32_MAX);
      *word = high / 10 << 32 | low / 10;
      remainder = low % 10;
    }
    digits += static_cast<char>('0' + remainder);
  } while (rest.saturated() != 0);
  std::reverse(digits.begin(), digits.end());
  return digits;
}

}  // namespace vida::hashlife
