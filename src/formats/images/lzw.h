// GIF's compression, for frames that are mostly transparent. An encoder that is handed every pixel spends nearly all
// its time on those that did not change; this one passes over a run of them in a few steps.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace vida {

class LzwEncoder {
 public:
  /// Indexes have `index_bits` bits, 2 to 8.
  LzwEncoder(int index_bits, std::uint8_t transparent);

  void add(std::uint8_t index);
  void add_transparent(std::size_t count);
  /// After at least one pixel: the codes, packed from the lowest bit.
  std::string finish();

 private:
  static constexpr int kNoCode = -1;
  static constexpr std::uint32_t kSlots = 1 << 13;  // Twice the codes that there can be.

  void start_table();
  void put(int code);

  int index_bits_;
  std::uint8_t transparent_;
  int code_bits_ = 0;
  int next_code_ = 0;
  int current_ = kNoCode;  // Of the pixels that have not been put out.
  std::size_t run_ = 0;    // How many they are if all are transparent, else 0.
  /// A hash table of (prefix << 8 | index) << 12 | code, with 0 for a free slot.
  std::array<std::uint32_t, kSlots> table_{};
  std::vector<int> run_codes_;  // Number n stands for n + 1 transparent pixels.
  std::uint32_t bits_ = 0;
  int bit_count_ = 0;
  std::string bytes_;
};

}  // namespace vida
