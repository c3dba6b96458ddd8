// HashLife's turns, against the dense stepper's and against arithmetic.
#include <gtest/gtest.h>

#include "games.h"
#include "system/machine.h"
#include "vida/error.h"

namespace vida::test {
namespace {

Scenario random_open_game(Chance& chance, bool flat, Neighbourhood neighbourhood) {
  const std::int64_t most = flat ? 50 : 12;
  Scenario scenario = soup({chance.between(2, most), chance.between(2, most), flat ? 1 : chance.between(2, most)},
                           flat ? "B3/S23" : "B5/S4..6", chance.word() / 2);
  if (neighbourhood == Neighbourhood::full && chance.between(0, 3) == 0) return scenario;
  const std::array<int, 5> neighbours = flat ? std::array{8, 4, 0, 0, 6} : std::array{26, 6, 12, 8, 12};
  const int all = neighbours[static_cast<int>(neighbourhood)];
  const int highest = chance.between(0, 1) == 0 ? all : static_cast<int>(chance.between(all / 4, all));
  scenario.rule = {static_cast<Counts>(chance.word() & chance.word()) & counts(1, highest),
                   static_cast<Counts>(chance.word()) & counts(0, highest), 2, neighbourhood};
  return scenario;
}

void expect_as_dense(const Scenario& scenario, Chance& chance) {
  SCOPED_TRACE(to_string(scenario.rule, scenario.shape) + ", seed " + std::to_string(scenario.seed));
  Game dense = played_by(Stepping::dense, scenario);
  std::vector<Game> games;
  const std::string best = instruction_set();
  for (const std::string& set : instruction_sets()) {
    force_instruction_set(set);
    games.push_back(played_by(Stepping::hashlife, scenario));
  }
  force_instruction_set(best);
  for (const std::int64_t most : {1, 4, scenario.shape.flat() ? 70 : 14}) {
    const auto turns = static_cast<std::uint64_t>(chance.between(most / 2, most));
    dense.advance(turns);
    for (Game& game : games) {
      game.advance(turns);
      ASSERT_TRUE(same_game(game, dense));
    }
  }
}

TEST(HashLife, PlaysEveryNeighbourhoodAsTheDenseStepperDoes) {
  Chance chance(1);
  using enum Neighbourhood;
  for (int trial = 0; trial < 3; ++trial) {
    for (const Neighbourhood kind : {full, full, faces, hexagonal})
      expect_as_dense(random_open_game(chance, true, kind), chance);
    for (const Neighbourhood kind : {full, full, faces, edges, corners, hexagonal}) {
      expect_as_dense(random_open_game(chance, false, kind), chance);
    }
  }
}

TEST(HashLife, PlaysArrangementsAsTheDenseStepperDoes) {
  Chance chance(2);
  expect_as_dense(soup({30, 40, 1}, "B2-a/S12", 1), chance);
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Scenario scenario = soup({30, 40, 1}, "B3/S23", seed);
    for (std::uint64_t& word : scenario.rule.arrangements.emplace()) word = chance.word() & chance.word();
    (*scenario.rule.arrangements)[0] &= ~std::uint64_t{1};
    expect_as_dense(scenario, chance);
  }
}

TEST(HashLife, PlaysLongGamesAsTheDenseStepperDoes) {
  for (const Scenario& scenario : {soup({100, 100, 1}, "B3/S23", 2), soup({48, 48, 48}, "B6/S5..7", 3)}) {
    Game game = played_by(Stepping::hashlife, scenario);
    Game dense = played_by(Stepping::dense, scenario);
    for (const std::uint64_t turns : {255, 256, 1026, 3}) {
      game.advance(turns);
      dense.advance(turns);
      ASSERT_TRUE(same_game(game, dense));
    }
    EXPECT_GT(game.figures().born, 0);
  }
}

TEST(HashLife, AGliderFliesForAnyNumberOfTurns) {
  Game game = played_by(Stepping::hashlife, glider());
  game.advance(kFarthest);
  EXPECT_EQ(game.bounds(), (Box{{kFarthest / 4, kFarthest / 4, 0}, {3, 3, 1}}));
  const std::uint64_t births = std::uint64_t{2} * kFarthest;
  EXPECT_EQ(game.figures(), (Figures{kFarthest, 5, 2, 2, births, births, 0, {}}));
}

TEST(HashLife, CountsPastSixtyFourBits) {
  // One cell grows into a square, or a cube, of side 2t + 1, and none ever dies.
  constexpr std::uint64_t kTurns = std::uint64_t{1} << 40;
  Game square = played_by(Stepping::hashlife, with_cells(open_scenario({1, 1, 1}, "B12345678/S012345678"), {{}}));
  square.advance(kTurns);
  EXPECT_EQ(square.exact_alive(), "4835703278462914745335809");
  EXPECT_EQ(square.figures(), (Figures{kTurns, UINT64_MAX, 8 * kTurns, 0, UINT64_MAX, 0, 0, {}}));
  square.clear(Box::between({1, 1 - kFarthest, 0}, {kFarthest - 1, kFarthest - 1, 0}));
  square.clear(Box::between({1 - kFarthest, 1 - kFarthest, 0}, {-1, kFarthest - 1, 0}));
  EXPECT_EQ(square.figures().alive, 2 * kTurns + 1);

  Game cube = played_by(Stepping::hashlife, with_cells(open_scenario({2, 2, 2}, "B1..26/S0..26"), {{}}));
  cube.advance(kTurns);
  EXPECT_EQ(cube.exact_alive(), "10633823966293834093065838629408997377");
  EXPECT_EQ(cube.figures().born, UINT64_MAX);
  EXPECT_EQ(cube.figures().total_died, 0);
}

TEST(HashLife, NoCellPassesTheFarthestPosition) {
  Game game = played_by(Stepping::hashlife, with_cells(open_scenario({1, 1, 1}, "B12345678/S012345678"), {{}}));
  game.advance(kFarthest - 1);
  EXPECT_EQ(game.bounds(), game.scenario().space());
  EXPECT_THROW(game.advance(1), InputError);
  EXPECT_EQ(game.figures().turn, kFarthest - 1);
  EXPECT_EQ(game.exact_alive(), "85070591730234615847396907784232501249");
}

TEST(HashLife, StopsAtTheTurnInWhichTheGameFreezes) {
  int frozen = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Scenario scenario = seed % 2 == 0 ? soup({7, 7, 1}, "B3/S23", seed) : soup({6, 6, 6}, "B5/S4..5", seed);
    Game game = played_by(Stepping::hashlife, scenario);
    Game dense = played_by(Stepping::dense, scenario);
    dense.advance_until_frozen(300);
    game.advance_until_frozen(dense.figures().frozen() ? kFarthest / 2 : 300);
    ASSERT_TRUE(same_game(game, dense)) << seed;
    frozen += dense.figures().frozen() ? 1 : 0;
    game.advance(40);
    dense.advance(40);
    ASSERT_TRUE(same_game(game, dense)) << seed;
  }
  EXPECT_GT(frozen, 8);
}

TEST(HashLife, AStoppedStepKeepsTheTurnsThatItReached) {
  constexpr std::uint64_t kTurns = 700;
  const Scenario scenario = soup({400, 400, 1}, "B3/S23", 4);
  Game game = played_by(Stepping::hashlife, scenario);
  Game dense = played_by(Stepping::dense, scenario);
  int stops = 0;
  while (game.figures().turn < kTurns) {
    std::uint64_t told = 0;
    const auto asked = [&](std::uint64_t played) {
      EXPECT_GE(played, told);
      return (told = played) >= 100;
    };
    const std::uint64_t played = game.advance_until(kTurns - game.figures().turn, {false, asked});
    EXPECT_GE(played, told);
    dense.advance(played);
    ASSERT_TRUE(same_game(game, dense));
    ++stops;
  }
  EXPECT_GT(stops, 3);
}

TEST(HashLife, LittleMemoryAndSeveralThreadsChangeNothing) {
  for (const Scenario& scenario : {soup({400, 400, 1}, "B3/S23", 5), soup({40, 40, 40}, "B6/S5..7", 6)}) {
    Game dense = played_by(Stepping::dense, scenario);
    Game cramped = played_by(Stepping::hashlife, scenario, 1 << 20);
    Game threaded = played_by(Stepping::hashlife, scenario, 0, 3);
    for (Game* game : {&dense, &cramped, &threaded}) game->advance(300);
    EXPECT_TRUE(same_game(cramped, dense));
    EXPECT_TRUE(same_game(threaded, dense));
  }
}

TEST(HashLife, ABoardTooLargeForItsMemoryIsRefusedWhole) {
  const Scenario scenario = soup({1500, 1500, 1}, "B3/S23", 7);
  Game game = played_by(Stepping::hashlife, scenario, 1 << 20);
  EXPECT_THROW(game.advance(100), InputError);
  EXPECT_EQ(game.hash(), played_by(Stepping::dense, scenario).hash());
  EXPECT_EQ(game.figures().turn, 0);
}

}  // namespace
}  // namespace vida::test
