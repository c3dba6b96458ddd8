#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "analysis/cycle.h"
#include "analysis/identify.h"
#include "engine/access.h"
#include "formats/patterns/pattern_file.h"

namespace vida {
namespace {

Game game_of_rle(Shape shape, const std::string& runs) {
  Scenario scenario(shape);
  scenario.start.pattern = read_pattern(Source::from_bytes(runs, "f")).pattern;
  return Game(scenario, {1});
}

struct Cycle {
  std::uint64_t found_at = 0;
  std::uint64_t period = 0;

  friend bool operator==(const Cycle&, const Cycle&) = default;
};

Cycle found_cycle(Game game) {
  CycleFinder finder(game);
  while (game.figures().turn < 1'000'000) {
    game.advance();
    if (const std::optional<std::uint64_t> period = finder.after_turn(game)) return {game.figures().turn, *period};
  }
  return {};
}

Cycle cycle_by_keeping_every_board(Game game) {
  std::map<std::vector<std::uint64_t>, std::uint64_t> turns;
  while (turns.emplace(game.packed_states(), game.figures().turn).second) game.advance();
  return {game.figures().turn, game.figures().turn - turns[game.packed_states()]};
}

Game small_soup(std::uint64_t seed) {
  Scenario scenario({static_cast<std::int64_t>(3 + seed % 7), static_cast<std::int64_t>(4 + seed % 5), 1});
  scenario.seed = seed;
  scenario.rule.states = seed % 4 == 0 ? 3 : 2;
  scenario.start.density = 0.4;
  return Game(scenario, {1});
}

TEST(Identify, TellsEachTurnOfItsSearch) {
  std::vector<std::uint64_t> turns;
  IdentifyOptions options{100, false, 1};
  options.on_turn = [&](std::uint64_t turn) { turns.push_back(turn); };
  EXPECT_EQ(identify(game_of_rle({9, 9, 1}, "bo$2bo$3o!"), options).period, 4U);
  EXPECT_EQ(turns, (std::vector<std::uint64_t>{0, 1, 2, 3, 4}));
}

TEST(Cycles, AGliderComesBackRoundItsTorus) {
  EXPECT_EQ(found_cycle(game_of_rle({5, 7, 1}, "bo$2bo$3o!")), (Cycle{140, 140}));
}

TEST(Cycles, SmallBoardsStopAtTheVeryFirstRepeat) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    EXPECT_EQ(found_cycle(small_soup(seed)), cycle_by_keeping_every_board(small_soup(seed))) << seed;
  }
}

TEST(Cycles, APeriodLongerThanAllThatIsKeptIsExact) {
  // The lone cell dies, so the first board never comes back.
  constexpr std::uint64_t kPeriod = 4 * 17 * 1009;
  const Cycle cycle = found_cycle(game_of_rle({17, 1009, 1}, "bo20bo$2bo$3o!"));
  EXPECT_EQ(cycle.period, kPeriod);
  EXPECT_LE(cycle.found_at, 2 * kPeriod + 2);
}

TEST(Cycles, OnlyChanceThatChangesBirthsRulesThemOut) {
  Scenario scenario({9, 9, 1});
  scenario.sites.poisoned = scenario.sites.radioactive = 0.1;
  EXPECT_FALSE(why_no_cycles(scenario));
  scenario.sites.pinned = {{{1, 1, 0}, Site::portal}};
  EXPECT_TRUE(why_no_cycles(scenario));
  scenario.sites.jump = Position{1, 1, 0};
  EXPECT_FALSE(why_no_cycles(scenario));
  scenario.sites.fertile = 0.1;
  EXPECT_TRUE(why_no_cycles(scenario));
  scenario.sites.redraw = Redraw::game;
  EXPECT_FALSE(why_no_cycles(scenario));
}

TEST(Identify, AgreesWithTheWholeBoardsCycleOnATorus) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Game game = small_soup(seed);
    const Cycle cycle = cycle_by_keeping_every_board(game.clone());
    const Identity found = identify(game, {cycle.found_at, true, 1});
    ASSERT_NE(found.fate, Fate::unknown) << seed;
    if (found.fate == Fate::dies) continue;
    EXPECT_EQ(turns_for_a_lap(found, game.scenario().shape), cycle.period) << seed;
    if (found.fate == Fate::spaceship) continue;
    EXPECT_EQ(found.turn + found.period, cycle.found_at) << seed;
    EXPECT_EQ(identify(game, {cycle.found_at - 1, true, 1}).fate, Fate::unknown) << seed;
  }
}

TEST(Identify, SpeedsAreWrittenAsTheFieldDoes) {
  const auto speed = [](Position move, std::uint64_t period) {
    return speed_text({Fate::spaceship, 0, 0, period, move});
  };
  EXPECT_EQ(speed({1, -1, 0}, 4), "c/4");
  EXPECT_EQ(speed({0, -2, 0}, 4), "c/2");
  EXPECT_EQ(speed({2, 0, 0}, 7), "2c/7");
  EXPECT_EQ(speed({0, 0, 10}, 10), "c");
  EXPECT_EQ(speed({-1, -2, 0}, 6), "(2,1)c/6");
}

}  // namespace
}  // namespace vida
