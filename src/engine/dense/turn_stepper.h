// What the steppers that play every turn share: keeping the figures, and knowing when to stop.
#pragma once

#include <cstdint>
#include <span>

#include "engine/dense/tally.h"
#include "engine/stepper.h"

namespace vida {

/// One go over the board.
struct Pass {
  std::uint64_t first_turn;
  std::uint64_t most_turns;
  std::uint64_t alive;  ///< Before it. Not known with peers.
  int threads;
  bool remember_copies;
  bool sums_genes = false;  ///< Their figures will probably be asked for.
};

class TurnStepper : public Stepper {
 public:
  using Stepper::Stepper;

  Stepping stepping() const final { return Stepping::dense; }
  void advance(std::uint64_t turns, const Stop& stop) final;

 protected:
  TurnStepper(const TurnStepper&) = default;

  /// Plays at least one turn, whose sites are sites(), and returns this process's tally of each. Deaths may be moved
  /// between the turns before the last two.
  virtual std::span<const Tally> play(const Pass& pass) = 0;
  virtual void forget_copies() = 0;
  /// How many turns a pass can play in about the time of that many single ones.
  virtual std::uint64_t turns_in_time_of(std::uint64_t single_turns, int /*threads*/) const { return single_turns; }

  /// How many threads pay for themselves on work as long as stepping that many words in 3D with only a rule.
  int threads_for(std::uint64_t words) const;
  /// Sums over all processes.
  void sum(std::span<std::uint64_t> values) const;
  /// An edit may have woken that many words.
  void expect_awake(std::uint64_t words) { words_awake_ = words; }

 private:
  class Count;

  std::uint64_t words_awake_ = 0;  // In the last turn: the forecast for the next.
};

}  // namespace vida
