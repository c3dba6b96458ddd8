// Changing steppers: the choice on a made-up clock, and the game on the real one.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/auto_account.h"
#include "games.h"
#include "vida/tree.h"

namespace vida::test {
namespace {

/// The seconds of a turn: the dense one's by the turn, and HashLife's also by the seconds for which it has learnt.
struct Costs {
  std::function<double(double turn)> dense;
  std::function<double(double turn, double learnt)> hashlife;
  double change = 0;
};

double seconds_with(Stepping stepper, const Costs& costs, std::uint64_t turns) {
  HashLifeAccount account;
  bool dense = stepper != Stepping::hashlife;
  double seconds = 0;
  double learnt = 0;
  for (std::uint64_t turn = 0; turn < turns && seconds < 1e4;) {
    if (stepper == Stepping::automatic &&
        (dense ? account.try_hashlife(turns - turn, costs.change)
               : account.overdrawn() && account.give_up_hashlife(turns - turn, costs.change))) {
      dense = !dense;
      seconds += costs.change;
    }
    const auto now = static_cast<double>(turn);
    const double each = dense ? costs.dense(now) : costs.hashlife(now, learnt);
    const auto brief = static_cast<std::uint64_t>(1 + std::max(1e-3, seconds / 1000) / each);
    const std::uint64_t played = std::min({turns - turn, turn + 1, dense ? account.dense_turns() : brief});
    const double time = each * static_cast<double>(played);
    const auto changes = static_cast<std::uint64_t>(costs.dense(now) / 2e-9);
    turn += played;
    seconds += time;
    if (dense) {
      account.note_dense(played, time, changes, turns - turn);
    } else {
      learnt += time;
      account.note_hashlife(played, time);
      if (account.overdrawn()) account.note_changes(changes);
    }
  }
  return seconds;
}

TEST(Automatic, TakesAtMostTwiceTheTimeOfTheBetterStepper) {
  const auto steady = [](double seconds) { return [=](auto...) { return seconds; }; };
  const std::vector<std::pair<const char*, Costs>> games{
      {"chaos", {steady(5e-4), steady(1e-2), 0.03}},
      {"close", {steady(1e-4), steady(1.3e-4), 0.003}},
      {"glider", {steady(3e-7), [](double turn, double) { return 1e-5 / (1 + turn); }, 1e-4}},
      {"soup",
       {steady(1e-4), [](double turn, double) { return 1e-3 * std::exp(-std::min(turn / 2000, 20.0)); }, 0.003}},
      {"breeder",
       {[](double turn) { return 1e-5 + turn * turn * 1e-12; }, [](double turn, double) { return 1e-2 / (100 + turn); },
        1e-3}},
      {"machine", {steady(1e-2), [](double, double learnt) { return learnt < 0.1 ? 3e-2 : 1e-7; }, 0.02}},
      {"explosion",
       {[](double turn) { return turn < 1e4 ? 1e-5 : 1e-4; },
        [](double turn, double) { return turn < 1e4 ? 1e-8 : 2e-3; }, 1e-3}}};
  for (const auto& [name, costs] : games) {
    for (const std::uint64_t turns : {100, 3000, 100'000, 3'000'000}) {
      const double better =
          std::min(seconds_with(Stepping::dense, costs, turns), seconds_with(Stepping::hashlife, costs, turns));
      EXPECT_LE(seconds_with(Stepping::automatic, costs, turns), 2 * better + 0.2) << name << ", " << turns << " turns";
    }
  }
}

TEST(Automatic, GivesAGameThatOnlyHashLifeCanFinishToHashLife) {
  Game game = played_by(Stepping::automatic, soup({80, 80, 1}, "B3/S23", 12));
  Game hashlife = played_by(Stepping::hashlife, game.scenario());
  EXPECT_EQ(game.stepping(), Stepping::dense);
  for (Game* played : {&game, &hashlife}) played->advance(std::uint64_t{1} << 40);
  EXPECT_EQ(game.stepping(), Stepping::hashlife);
  EXPECT_TRUE(same_game(game, hashlife));
  EXPECT_TRUE(same_game(game.clone(), hashlife));
  for (Game* played : {&game, &hashlife}) played->reset(13);
  EXPECT_TRUE(same_game(game, hashlife));
}

TEST(Automatic, TakesATreeWholeAndUnfoldsItIfHashLifeLacksTheMemory) {
  Game dense = played_by(Stepping::dense, soup({1500, 1500, 1}, "B3/S23", 14));
  Scenario scenario = open_scenario(dense.scenario().shape, "B3/S23");
  scenario.start.pattern = std::make_shared<Tree>(dense);
  scenario.start.at = dense.bounds()->corner;
  Game game = played_by(Stepping::automatic, scenario, 1 << 20);
  EXPECT_EQ(game.stepping(), Stepping::hashlife);
  game.advance(5);
  dense.advance(5);
  EXPECT_EQ(game.stepping(), Stepping::dense);
  EXPECT_EQ(game.figures(), dense.figures());
  EXPECT_EQ(game.hash(), dense.hash());
}

}  // namespace
}  // namespace vida::test
