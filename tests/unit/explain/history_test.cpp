#include "vida/history.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace vida {
namespace {

Scenario lively_scenario() {
  Scenario scenario({12, 14, 1});
  scenario.rule.states = 3;
  scenario.rule.birth = counts(2, 3);
  scenario.inheritance = Inheritance::crossover;
  scenario.sites.portal = scenario.sites.radioactive = 0.05;
  scenario.start.density = 0.3;
  return scenario;
}

/// Returns the turns that it took.
std::uint64_t settle(History& history) {
  std::uint64_t turns = 0;
  while (history.behind()) turns += history.catch_up([] { return true; });
  return turns;
}

TEST(History, GivesEachTurnBackAsItWasLeftWithAnyNumberOfSnapshots) {
  for (const std::size_t capacity : {0, 1, 2, 3, 8}) {
    std::mt19937 random(capacity);
    const auto opening = [] {
      Game game(lively_scenario());
      game.advance(5);  // As a saved game does, it opens after turn 0.
      return game;
    };
    History history(opening, {capacity, {}, 0});
    std::map<std::uint64_t, std::pair<std::uint64_t, Figures>> left;
    for (int move = 0; move < 600; ++move) {
      left[history.turn()] = {history.game().hash(), history.game().figures()};
      const auto choice = random() % 40;
      if (choice < 20) {
        history.advance(1);
      } else if (choice < 28) {
        if (choice % 2 == 0) history.begin_stroke();
        history.draw({static_cast<int>(random() % 12), static_cast<int>(random() % 14), 0},
                     choice < 25 ? Cell{State::alive, {1, 2, 3}, 0} : Cell{});
      } else if (choice < 31) {
        history.undo_stroke();
        settle(history);
      } else {
        const std::uint64_t back = move % 100 == 0 ? history.turn() : random() % 4;
        history.go_back_to(history.turn() - std::min(back, history.turn() - 5));
        if (choice == 39 && history.turn() > 5) {  // Again, before it has caught up.
          history.catch_up([] { return true; });
          history.go_back_to(history.turn() - 1);
        }
        settle(history);
        ASSERT_EQ(std::pair(history.game().hash(), history.game().figures()), left.at(history.turn()));
        ASSERT_EQ(history.population().back().alive, history.game().figures().alive);
      }
      ASSERT_LE(history.snapshots(), capacity);
      if (random() % 3 != 0) continue;
      const Game* previous = history.previous();
      ASSERT_EQ(previous == nullptr, history.turn() == 5);
      if (previous == nullptr) continue;
      ASSERT_EQ(std::pair(previous->hash(), previous->figures()), left.at(history.turn() - 1));
    }
  }
}

TEST(History, UndoesWholeStrokesOfThisTurnAlone) {
  History history([] { return Game(lively_scenario()); }, {4, {}, 0});
  const std::uint64_t untouched = history.game().hash();
  for (int column = 0; column < 14; ++column) history.draw({0, column, 0}, {State::alive, {9, 9, 9}, 0});
  history.advance(1);
  EXPECT_FALSE(history.undo_stroke());
  history.go_back_to(0);
  settle(history);
  EXPECT_NE(history.game().hash(), untouched);
  EXPECT_TRUE(history.undo_stroke());
  settle(history);
  EXPECT_EQ(history.game().hash(), untouched);
  EXPECT_FALSE(history.undo_stroke());
}

TEST(History, WalksBackWithoutReplayingTheGameForEachStep) {
  History history([] { return Game(lively_scenario()); }, {16, {}, 0});
  for (int turn = 0; turn < 1000; ++turn) history.advance(1);
  std::uint64_t replayed = 0;
  while (history.turn() > 0) {
    history.go_back_to(history.turn() - 1);
    replayed += settle(history);
  }
  EXPECT_LT(replayed, 100'000U);  // From the start each time, it would be 500,000.
}

TEST(History, TakesAQuarterOfTheFreeMemoryAtMost) {
  EXPECT_EQ(snapshot_capacity(1e3, 8e9), 32U);
  EXPECT_EQ(snapshot_capacity(2e8, 8e9), 4U);
  EXPECT_EQ(snapshot_capacity(1e9, 8e9), 2U);
  EXPECT_EQ(snapshot_capacity(3e9, 8e9), 0U);
}

}  // namespace
}  // namespace vida
