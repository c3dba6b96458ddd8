// The processes that carry out one run. A process without peers is a team of one, so run has a single path.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "engine/peers.h"

namespace vida {

/// All but the first three members are collective: every process calls them, in the same order.
class Team {
 public:
  explicit Team(Peers* peers = nullptr) : peers_(peers) {}

  Peers* peers() const { return peers_; }
  int size() const { return peers_ == nullptr ? 1 : peers_->size(); }
  /// The leader alone prints, writes files and reads the clock.
  bool leads() const { return rank() == 0; }

  /// Every process does the work, which must not be collective. If any of them throws, all throw the error of the
  /// first such one, so nobody is left waiting and the leader can report it once.
  void together(const std::function<void()>& work) const;
  /// The same, for work that only the leader does.
  void lead(const std::function<void()>& work) const;

  void sum(std::span<std::uint64_t> values) const;
  std::uint64_t least(std::uint64_t value) const;
  /// What the leader gave.
  std::uint64_t share(std::uint64_t value) const;
  std::string share(const std::string& bytes) const;

 private:
  int rank() const { return peers_ == nullptr ? 0 : peers_->rank(); }

  Peers* peers_;
};

}  // namespace vida
