// The processes that carry out one command. A process without peers is a team of one, so a command has a single path.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace vida {

class Peers;

class Team {
 public:
  Team() = default;
  explicit Team(Peers* peers) : peers_(peers) {}

  /// Null for a process on its own.
  Peers* peers() const { return peers_; }
  int size() const;
  int rank() const;
  /// The leader alone prints, writes files and reads the clock.
  bool leads() const { return rank() == 0; }

  /// Between two processes. Each returns when its part is done.
  void send(int to, std::string_view bytes) const;
  std::string receive(int from) const;

  // The rest are collective: every process calls them, in the same order.

  /// Every process does the work, which must not be collective. If any of them throws, all throw the Error of the
  /// first such one, so nobody is left waiting and the leader can report it once.
  void together(const std::function<void()>& work) const;
  /// The same, for work that only the leader does.
  void lead(const std::function<void()>& work) const;

  void sum(std::span<std::uint64_t> values) const;
  std::uint64_t least(std::uint64_t value) const;
  bool any(bool own) const;
  /// What the process of that rank gave.
  std::uint64_t share(std::uint64_t value, int from = 0) const;
  std::string share(const std::string& bytes, int from = 0) const;

 private:
  Peers* peers_ = nullptr;
};

/// For std::bad_alloc, which has none for a person.
std::string out_of_memory_message();

}  // namespace vida
