// Sets that can only be joined.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace vida {

/// The numbers from 0, each alone at first. A set is known by its least member.
class Partition {
 public:
  explicit Partition(std::size_t size) : parents_(size), sets_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t find(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return static_cast<std::uint32_t>(member);
  }

  void join(std::size_t a, std::size_t b) {
    const std::uint32_t first = find(a);
    const std::uint32_t second = find(b);
    sets_ -= first != second ? 1 : 0;
    parents_[std::max(first, second)] = std::min(first, second);
  }

  std::size_t sets() const { return sets_; }

  /// Each member's set, numbered from 0 in the order of their least members.
  std::vector<std::uint32_t> numbered() const {
    std::vector<std::uint32_t> numbers(parents_.size());
    std::uint32_t next = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = parents_[i] == i ? next++ : numbers[parents_[i]];
    return numbers;
  }

 private:
  std::vector<std::uint32_t> parents_;
  std::size_t sets_;
};

}  // namespace vida
