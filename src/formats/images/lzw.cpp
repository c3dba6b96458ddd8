#include "formats/images/lzw.h"

#include <algorithm>

namespace vida {
namespace {

constexpr int kLzwCodes = 1 << 12;

}  // namespace

LzwEncoder::LzwEncoder(int index_bits, std::uint8_t transparent)
    : index_bits_(index_bits), transparent_(transparent), code_bits_(index_bits + 1) {
  start_table();
}

void LzwEncoder::start_table() {
  put(1 << index_bits_);
  code_bits_ = index_bits_ + 1;
  next_code_ = (1 << index_bits_) + 2;
  table_.fill(0);
  run_codes_.assign(1, transparent_);
}

void LzwEncoder::put(int code) {
  bits_ |= static_cast<std::uint32_t>(code) << bit_count_;
  for (bit_count_ += code_bits_; bit_count_ >= 8; bit_count_ -= 8, bits_ >>= 8)
    bytes_ += static_cast<char>(bits_ & 255);
  // The decoder adds a code for each one that it reads, and widens them as soon as its table needs that.
  if (next_code_ == 1 << code_bits_ && next_code_ < kLzwCodes) ++code_bits_;
}

void LzwEncoder::add(std::uint8_t index) {
  const bool lengthens_run = index == transparent_ && run_ > 0;
  if (current_ != kNoCode) {
    const std::uint32_t key = static_cast<std::uint32_t>(current_) << 8 | index;
    std::uint32_t slot = key * 0x9E3779B1U >> 19;
    for (; table_[slot] != 0; slot = (slot + 1) % kSlots) {
      if (table_[slot] >> 12 != key) continue;
      current_ = static_cast<int>(table_[slot] % kLzwCodes);
      run_ = lengthens_run ? run_ + 1 : 0;
      return;
    }
    put(current_);
    if (next_code_ == kLzwCodes) {
      start_table();
    } else {
      if (lengthens_run) run_codes_.push_back(next_code_);
      table_[slot] = key << 12 | next_code_++;
    }
  }
  current_ = index;
  run_ = index == transparent_ ? 1 : 0;
}

void LzwEncoder::add_transparent(std::size_t count) {
  while (count > 0) {
    if (run_ == 0 || run_ == run_codes_.size()) {
      add(transparent_);
      --count;
      continue;
    }
    const std::size_t known = std::min(count, run_codes_.size() - run_);
    run_ += known;
    count -= known;
    current_ = run_codes_[run_ - 1];
  }
}

std::string LzwEncoder::finish() {
  put(current_);
  put((1 << index_bits_) + 1);
  if (bit_count_ > 0) bytes_ += static_cast<char>(bits_);
  return std::move(bytes_);
}

}  // namespace vida
