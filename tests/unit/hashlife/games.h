// Games without edges, and the comparison of two of them.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "vida/cells.h"
#include "vida/game.h"

namespace vida::test {

class Chance {
 public:
  explicit Chance(std::uint64_t seed) : random_(seed) {}

  std::uint64_t word() { return random_(); }
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(word() % static_cast<std::uint64_t>(high - low + 1));
  }
  Position within(std::int64_t reach, bool flat) {
    return {between(-reach, reach), between(-reach, reach), flat ? 0 : between(-reach, reach)};
  }
  Box box(std::int64_t reach, bool flat) {
    return {within(reach, flat), {between(1, 2 * reach), between(1, 2 * reach), flat ? 1 : between(1, 2 * reach)}};
  }

 private:
  std::mt19937_64 random_;
};

inline Scenario open_scenario(Shape home, const std::string& rule) {
  Scenario scenario(home);
  scenario.edges = Edges::none;
  scenario.rule = parse_rule(rule, home);
  return scenario;
}

inline Scenario soup(Shape home, const std::string& rule, std::uint64_t seed, double density = 0.4) {
  Scenario scenario = open_scenario(home, rule);
  scenario.seed = seed;
  scenario.start.density = density;
  return scenario;
}

inline Scenario with_cells(Scenario scenario, const std::vector<Position>& cells) {
  for (const Position at : cells) scenario.start.cells.push_back({at, {}});
  return scenario;
}

inline Scenario glider() {
  return with_cells(open_scenario({8, 8, 1}, "B3/S23"), {{0, 1, 0}, {1, 2, 0}, {2, 0, 0}, {2, 1, 0}, {2, 2, 0}});
}

inline Game played_by(Stepping stepper, const Scenario& scenario, std::uint64_t memory = 0, int threads = 1) {
  return Game(scenario, {threads, false, stepper, memory});
}

inline ::testing::AssertionResult same_game(const Game& game, const Game& expected) {
  const auto text = [](const Figures& f) {
    return ::testing::PrintToString(std::vector<std::uint64_t>{
        f.turn, f.alive, f.born, f.died, f.total_born, f.total_died, static_cast<std::uint64_t>(f.quiet_turns)});
  };
  if (game.figures() != expected.figures()) {
    return ::testing::AssertionFailure() << "figures " << text(game.figures()) << ", not " << text(expected.figures());
  }
  if (Cells(game) != Cells(expected)) return ::testing::AssertionFailure() << "other cells at " << text(game.figures());
  if (game.bounds() != expected.bounds()) return ::testing::AssertionFailure() << "other bounds";
  if (game.hash() != expected.hash()) return ::testing::AssertionFailure() << "another hash";
  return ::testing::AssertionSuccess();
}

}  // namespace vida::test
