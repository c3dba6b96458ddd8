#include "vida/identify.h"

#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "vida/setup.h"

namespace vida {
namespace {

Game game_of_rle(Shape shape, const std::string& runs) {
  SetupRequest request;
  request.file = "f";
  request.content = runs;
  request.settings = {{"size", std::vector{shape.rows, shape.columns}}};
  return start_game(read_setup(request), {1});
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

TEST(Identify, TellsEachTurnOfItsSearchAndStopsWhenAsked) {
  std::vector<std::uint64_t> turns;
  const auto stop = [&](std::uint64_t turn) {
    turns.push_back(turn);
    return turn == 3;
  };
  const Identity found = identify(game_of_rle({9, 9, 1}, "bo$2bo$3o!"), {100, stop});
  EXPECT_EQ(found.kind, Kind::unknown);
  EXPECT_EQ(turns, (std::vector<std::uint64_t>{0, 1, 2, 3}));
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
    const Identity found = identify(game, {cycle.found_at});
    ASSERT_NE(found.kind, Kind::unknown) << seed;
    if (found.kind == Kind::dies) continue;
    EXPECT_EQ(turns_for_a_lap(found, game.scenario().shape), cycle.period) << seed;
    if (found.kind == Kind::spaceship) continue;
    EXPECT_EQ(found.turn + found.period, cycle.found_at) << seed;
    EXPECT_EQ(identify(game, {cycle.found_at - 1}).kind, Kind::unknown) << seed;
  }
}

}  // namespace
}  // namespace vida
