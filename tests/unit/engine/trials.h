// Seeded random scenarios, and the comparison of a game with the plain stepper.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "plain_stepper.h"
#include "vida/game.h"

namespace vida::test {

/// How many random games to play: `usual`, or that percentage of it if VIDA_TRIALS_PERCENT is set, for a slow build or
/// a longer search.
int trials(int usual);

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(int n) { return between(1, n) == 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }
  Position position(Shape shape) {
    return {between(0, shape.rows - 1), between(0, shape.columns - 1), between(0, shape.planes - 1)};
  }

 private:
  std::mt19937_64 random_;
};

/// A few thousand cells, with widths around the sizes of words and vectors, and axes of 1 and 2.
Shape random_shape(Dice& dice);
/// Of every kind that has a kernel of its own.
Rule random_rule(Dice& dice, Shape shape, Neighbourhood neighbourhood);
/// Anything that a scenario can say, patterns aside.
Scenario random_scenario(Dice& dice, Shape shape);
/// The same without edges, with some of what it places outside the home.
Scenario random_open_scenario(Dice& dice, Shape shape);

/// Compares the figures and the cells.
::testing::AssertionResult agrees(const Game& game, const PlainStepper& plain);

/// Plays the scenario on every instruction set, and compares it after each step of that many turns.
void expect_plain_game(const Scenario& scenario, std::initializer_list<int> steps);

/// A game for each instruction set of this machine, but for the slowest on a large board. Leaves the best one in use.
std::vector<Game> game_per_instruction_set(const Scenario& scenario, GameOptions options);

}  // namespace vida::test
