// Any number of turns as HashLife's steps: within the memory, until stopped or frozen, and with every figure.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/hashlife/solver.h"
#include "engine/hashlife/space.h"
#include "vida/game.h"

namespace vida::hashlife {

/// Nodes are collected only between steps. A step that fills the memory, like one that is asked to stop, is given up,
/// and played again up to the turn that it had reached, which takes little more than looking its results up.
template <int kAxes>
class Player {
 public:
  Player(Space<kAxes>& space, const Scenario& scenario, const GameOptions& options);

  /// As Stepper::advance. The figures follow the space, also if it throws.
  void advance(Figures& figures, std::uint64_t turns, const Stop& stop);
  /// Collects nodes if the memory is nearly full.
  void make_room();

 private:
  class Call;

  void play(Figures& figures, std::uint64_t turns, const Stop& stop);
  void collect();
  /// Plays at most that many turns, and fewer if it is stopped or fills the memory.
  std::optional<Outcome> try_step(Call& call, std::uint64_t turns);
  /// Gives up only if the memory is full.
  std::optional<Outcome> try_turn(Call& call, Root root);
  /// Throws InputError if the memory is too small.
  void play_turn(Call& call, Figures& figures);
  /// Whether the next turn is known to change the tree.
  bool changes_next(Call& call, Root root);
  /// Returns the deaths.
  Count commit(const Outcome& outcome, Figures& figures);
  std::uint64_t next_step(std::uint64_t turn, std::uint64_t most) const;

  /// Whether the nodes take more than that many eighths of the memory.
  bool fuller_than(int eighths);
  std::size_t interval() const;

  Space<kAxes>& space_;
  Solver<kAxes> solver_;
  std::uint64_t memory_;                     // 0 until the system has been asked for the default.
  std::uint64_t collected_ = 0;              // The bytes that the last collection left.
  std::uint64_t short_lived_ = 0;            // Those that short calls have added since.
  std::uint64_t longest_step_ = UINT64_MAX;  // Lowered when a step could not be saved.
  /// The turn at which a step began that was given up. Later steps keep to its beat, so as to meet the same nodes.
  std::optional<std::uint64_t> beat_;
};

}  // namespace vida::hashlife
