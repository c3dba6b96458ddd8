// When to change between playing turn by turn and HashLife. It is told the times, and reads no clock itself.
#pragma once

#include <cstdint>

namespace vida {

/// HashLife is slow while it learns, and nothing tells beforehand whether that will pay. So it plays on credit. Dense
/// turns earn it a share of their time; what it loses against their estimated time is charged, and what it gains is
/// added. It starts when the credit is worth a try, twice as much as the last, and stops when that is gone. So a game
/// takes little more than it would turn by turn, and HashLife keeps every game at which it is faster.
///
/// All times are in seconds. `left` is the turns that are known to come, and `changes` the last turn's births and
/// deaths.
class HashLifeAccount {
 public:
  /// How many dense turns to play before asking again.
  std::uint64_t dense_turns() const;
  /// And for how long, should they turn slow.
  double dense_time() const;
  void note_dense(std::uint64_t turns, double time, std::uint64_t changes, std::uint64_t left);
  /// Whether to change to HashLife, which then has its credit.
  bool try_hashlife(std::uint64_t left, double time_to_change);
  /// For a game that comes as a tree.
  void start_with_hashlife();

  /// Also for a part of a step.
  void note_hashlife(std::uint64_t turns, double time);
  bool overdrawn() const { return credit_ < 0; }
  /// After a step, since a board that has grown would now be slower turn by turn.
  void note_changes(std::uint64_t changes);
  /// Whether to change back once it is overdrawn. If not, it gets more credit.
  bool give_up_hashlife(std::uint64_t left, double time_to_change);

 private:
  double spent_ = 0;
  double credit_ = 0;
  double granted_ = 0;       // The credit with which HashLife last began.
  double least_try_ = 1e-3;  // The credit that the next try needs.
  bool has_borrowed_ = false;

  std::uint64_t measured_turns_ = 8;  // The last dense ones,
  double measured_turn_ = 0;          // the time of each,
  double measured_changes_ = 0;       // and their changes.
  int measurements_ = 0;              // Since the game last came to the dense stepper.
  double least_turn_ = 0;             // The lesser of the last two, as either may include a move to a larger board.
  double dense_turn_ = 0;             // The estimate for the board as it is now.

  // HashLife's turns and time, in which the older count for less.
  double hashlife_turns_ = 0;
  double hashlife_time_ = 0;
};

}  // namespace vida
