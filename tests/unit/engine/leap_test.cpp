// Several turns in one pass must give the game of one turn at a time.
#include "engine/dense/leap.h"

#include "engine/dense/dense_stepper.h"
#include "engine/open/open_stepper.h"
#include "engine/steppers.h"
#include "trials.h"

namespace vida::test {
namespace {

const Tiling& tiling_of(const Game& game) {
  return dynamic_cast<const DenseStepper&>(GameAccess::stepper_of(game)).tiling();
}

int longest_leap(const Game& game, std::uint64_t turns, int threads) {
  return tiling_of(game).turns_in_pass(turns, threads);
}

/// Plays every game on by the same calls, with edits before the longer ones, and compares it with one that never leaps.
/// Returns how many of the calls began with a leap of at least `shortest` turns.
int leaps_that_agree(const Scenario& scenario, std::vector<Game> games, int threads, Dice& dice,
                     std::initializer_list<int> steps, int shortest) {
  Game stepped(scenario, {.threads = 1});
  int leaps = 0;
  for (const int turns : steps) {
    const Position at = dice.position(scenario.shape);
    const Cell flipped{stepped.cell(at).state == State::alive ? State::dead : State::alive, {}, 0};
    const bool edit = turns > 2;
    if (edit) stepped.set_cell(at, flipped);
    for (int turn = 0; turn < turns; ++turn) stepped.advance();
    const std::uint64_t hash = stepped.hash();
    for (Game& game : games) {
      if (edit) game.set_cell(at, flipped);
      leaps += longest_leap(game, turns, threads) >= shortest ? 1 : 0;
      game.advance(turns);
      EXPECT_EQ(game.figures(), stepped.figures());
      EXPECT_EQ(game.hash(), hash) << "turn " << stepped.figures().turn;
    }
  }
  return leaps;
}

int leaps_that_agree(const Scenario& scenario, std::vector<Game> games, int threads, Dice& dice) {
  return leaps_that_agree(scenario, std::move(games), threads, dice, {1, 4, 2, scenario.shape.flat() ? 17 : 9}, 2);
}

/// Only a leap that traces lineages is so long.
constexpr int kTraced = kLongestLeap + 1;

Scenario soup_with(Inheritance inheritance, Shape shape, std::string_view rule = "B3/S23") {
  Scenario scenario(shape);
  scenario.inheritance = inheritance;
  scenario.rule = parse_rule(rule, shape);
  scenario.start.density = 0.35;
  return scenario;
}

/// A torus that is covered with copies of a small one, and so plays as it does.
Game covered_with(const PlainStepper& tile, Scenario large) {
  large.start = {};
  Game game(large, {.threads = 1});
  const Shape small = tile.held().shape;
  const Shape shape = large.shape;
  for (std::int64_t i = 0; i < small.rows * small.planes; ++i) {
    const Position first{i % small.rows, 0, i / small.rows};
    Row cells;
    cells.alive.resize((shape.columns + 63) / 64);
    for (std::int64_t own = 0; own < small.columns; ++own) {
      if (tile.cell(first + Position{0, own, 0}).state != State::alive) continue;
      for (std::int64_t column = own; column < shape.columns; column += small.columns) {
        cells.alive[column / 64] |= std::uint64_t{1} << column % 64;
      }
    }
    for (Position at = first; at.plane < shape.planes; at.plane += small.planes) {
      for (at.row = first.row; at.row < shape.rows; at.row += small.rows) game.write_part(at, shape.columns, cells);
    }
  }
  return game;
}

struct Passes {
  int leaps = 0;
  bool fell_asleep = false;
};

/// Holds a board that is too large for the plain stepper against the small one that covers it.
Passes passes_of_the_plain_game(Scenario small, Shape large, std::initializer_list<int> steps) {
  small.start.density = 0.35;
  PlainStepper plain(small);
  Scenario scenario = small;
  scenario.shape = large;
  Game game = covered_with(plain, scenario);
  const std::uint64_t copies = large.cells() / small.shape.cells();
  Passes passes;
  for (const int turns : steps) {
    passes.leaps += longest_leap(game, turns, 1) > 1 ? 1 : 0;
    game.advance(turns);
    for (int turn = 0; turn < turns; ++turn) plain.step();
    EXPECT_EQ(game.hash(), covered_with(plain, scenario).hash()) << "turn " << plain.figures().turn;
    for (const auto figure :
         {&Figures::alive, &Figures::born, &Figures::died, &Figures::total_born, &Figures::total_died}) {
      EXPECT_EQ(game.figures().*figure, plain.figures().*figure * copies) << "turn " << plain.figures().turn;
    }
  }
  passes.fell_asleep = !tiling_of(game).has_changed(1);
  return passes;
}

TEST(Leaps, AndThenSleepGiveThePlainGameOnAFlatBoard) {
  Scenario small({25, 21, 1});
  small.seed = 1;
  const Passes passes = passes_of_the_plain_game(small, {1025, 2100, 1}, {2, 20, 31, 100, 300, 501, 1, 46});
  EXPECT_GT(passes.leaps, 1);
  EXPECT_TRUE(passes.fell_asleep);
}

TEST(Leaps, GiveThePlainGameOnASolidBoard) {
  EXPECT_GT(passes_of_the_plain_game(Scenario({7, 17, 10}), {175, 510, 190}, {2, 9}).leaps, 0);
}

TEST(Leaps, GiveTheGameOfSingleTurns) {
  const Shape shapes[] = {{1025, 2100, 1}, {513, 4096, 1}, {4130, 512, 1}, {230, 9999, 1}};
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    using enum Neighbourhood;
    if (seed % 3 != 0) scenario.rule = random_rule(dice, scenario.shape, dice.pick({full, full, faces, hexagonal}));
    scenario.start.density = 0.4;
    // Leaves a few slices asleep.
    if (seed % 5 == 2) scenario.start.box = {scenario.shape.rows * 15 / 16, scenario.shape.columns, 1};
    if (seed % 5 > 2) scenario.edges = Edges::walls;
    EXPECT_GT(leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 1}), 1, dice), 0);
  }
}

TEST(Leaps, GiveTheGameOfSingleTurnsOnASolidBoard) {
  const Shape shapes[] = {{301, 500, 110}, {64, 1024, 257}, {1030, 200, 65}, {5, 2100, 1600}, {999, 64, 270}};
  for (int seed = 0; seed < trials(10) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    scenario.rule = parse_rule(dice.pick({"B5/S4..6", "B6/S5..8", "B4,7/S3,5,9"}), scenario.shape);
    if (seed % 4 == 3) scenario.rule = {counts(2), counts(1, 3), 2, Neighbourhood::faces};
    scenario.start.density = 0.25;
    if (seed % 2 == 1) scenario.edges = Edges::walls;
    EXPECT_GT(leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 1}), 1, dice), 0);
  }
}

TEST(Leaps, GiveTheGameOfSingleTurnsOnFlatBands) {
  const Shape shapes[] = {{1001, 1100, 1}, {3003, 330, 1}, {9001, 70, 1}, {8100, 2100, 1}};
  for (int seed = 0; seed < trials(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    scenario.start.density = 0.4;
    if (seed % 4 != 3) scenario.inheritance = seed < 4 ? Inheritance::crossover : Inheritance::clone;
    if (seed % 2 == 1) scenario.start.inert = {{0, 0, 0}};
    if (seed % 3 == 1) scenario.edges = Edges::walls;
    EXPECT_GT(leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 1}), 1, dice), 0);
  }
}

TEST(Threads, LeapAsOneDoes) {
  const Shape shapes[] = {{1001, 1100, 1}, {1601, 4001, 1}, {150, 640, 177}, {2049, 2560, 1}};
  for (int trial = 0; trial < trials(9); ++trial) {
    const int threads = 2 + (trial + trial / 4) % 2;
    Dice dice(trial);
    Scenario scenario(shapes[trial % std::size(shapes)]);
    scenario.start.density = 0.3;
    if (trial % 4 == 0) scenario.inheritance = Inheritance::crossover;
    std::vector<Game> games;
    games.emplace_back(scenario, GameOptions{.threads = threads});
    EXPECT_GT(leaps_that_agree(scenario, std::move(games), threads, dice), 0);
  }
}

// Between walls, a small board plays as the corner of a large one does, until its other two walls are felt.
TEST(Leaps, ThatTraceLineagesGiveThePlainGame) {
  constexpr int kTurns = 33;
  constexpr int kCorner = 40;
  Scenario scenario = soup_with(Inheritance::crossover, {512, 515, 1});
  scenario.edges = Edges::walls;
  Game game(scenario, {.threads = 1});
  game.advance();
  EXPECT_EQ(longest_leap(game, kTurns - 1, 1), kTurns - 1);
  game.advance(kTurns - 1);
  scenario.shape = {kCorner + kTurns, kCorner + kTurns, 1};
  PlainStepper plain(scenario);
  for (int turn = 0; turn < kTurns; ++turn) plain.step();
  for (Position at; at.row < kCorner; ++at.row) {
    for (at.column = 0; at.column < kCorner; ++at.column) ASSERT_EQ(game.cell(at), plain.cell(at));
  }
}

TEST(Leaps, ThatTraceLineagesGiveTheGameOfSingleTurns) {
  const Shape shapes[] = {{515, 2050, 1}, {2570, 512, 1}, {513, 577, 1}, {1024, 1088, 1}, {1031, 1111, 1}};
  const char* const rules[] = {"B3/S23", "B36/S125", "B1/SV", "B2/S", "B24/S35H", "B2ac3-q/S23-k4w", "B1357/S1357"};
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = soup_with(seed % 3 == 2 ? Inheritance::clone : Inheritance::crossover,
                                  shapes[seed % std::size(shapes)], rules[seed % std::size(rules)]);
    scenario.seed = seed;
    if (seed % 2 == 1) scenario.edges = Edges::walls;
    for (int i = 0; i < 500 && seed % 4 > 1; ++i) scenario.start.inert.push_back(dice.position(scenario.shape));
    const int turns = seed % 4 == 1 ? 131 : static_cast<int>(dice.between(32, 50));
    EXPECT_GT(
        leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 1}), 1, dice, {1, turns, 1}, kTraced),
        0);
  }
}

// This rule's ships move a cell a turn.
TEST(Leaps, TraceLineagesAcrossTheWholeMargin) {
  Scenario scenario = soup_with(Inheritance::clone, {512, 512, 1}, "B2/S");
  scenario.start.density = 0.2;
  Dice dice(0);
  std::vector<Game> games;
  games.emplace_back(scenario, GameOptions{.threads = 1});
  EXPECT_EQ(leaps_that_agree(scenario, std::move(games), 1, dice, {1, kPlotMargin}, kPlotMargin), 1);
}

TEST(Leaps, TraceLineagesWithoutEdges) {
  Scenario scenario = soup_with(Inheritance::crossover, {720, 768, 1});
  scenario.start.box = {640, 640, 1};
  Game torus(scenario, {.threads = 1});
  scenario.edges = Edges::none;
  Game open(scenario, {.threads = 1});
  for (int turn = 0; turn < 36; ++turn) torus.advance();
  open.advance(36);
  const WalledBoard* board = dynamic_cast<const OpenStepper&>(GameAccess::stepper_of(open)).walled();
  ASSERT_NE(board, nullptr);
  EXPECT_GE(board->tiling().turns_in_pass(35, 1), kTraced);
  EXPECT_EQ(open.figures(), torus.figures());
  EXPECT_EQ(open.hash(), torus.hash());
}

TEST(Leaps, StopTracingLineagesThatDoNotMerge) {
  const auto leap_after_a_while = [](std::string_view rule) {
    Game game(soup_with(Inheritance::crossover, {512, 512, 1}, rule), {.threads = 1});
    game.advance(30);
    game.advance(40);
    return longest_leap(game, 40, 1);
  };
  EXPECT_EQ(leap_after_a_while("B3/S23"), 40);
  EXPECT_LT(leap_after_a_while("B2/SV"), kTraced);
}

TEST(Threads, TraceLineagesAsOneDoes) {
  const Scenario scenario = soup_with(Inheritance::crossover, {513, 1025, 1});
  Dice dice(0);
  std::vector<Game> games;
  games.emplace_back(scenario, GameOptions{.threads = 2});
  EXPECT_EQ(leaps_that_agree(scenario, std::move(games), 2, dice, {1, 32}, kTraced), 1);
}

TEST(Leaps, OnASmallNarrowBoardGiveThePlainGame) {
  for (int seed = 0; seed < trials(30) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario({dice.pick({1, 2, 7, 16, 17, 33}), dice.pick({1, 2, 3, 13, 31, 32}), dice.between(2, 5)});
    scenario.seed = seed;
    if (seed % 3 != 0) scenario.rule = random_rule(dice, scenario.shape, Neighbourhood::full);
    if (dice.one_in(3)) scenario.edges = Edges::walls;
    scenario.start.density = 0.25;
    expect_plain_game(scenario, {1, 6, 1, 9});
  }
  Scenario cube({32, 32, 32});
  cube.start.density = 0.25;
  Dice dice(0);
  EXPECT_GT(leaps_that_agree(cube, game_per_instruction_set(cube, {.threads = 1}), 1, dice), 0);
}

TEST(Leaps, AreMadeOnlyWhileALargeBoardIsBusy) {
  Scenario scenario({1024, 2048, 1});
  scenario.start.density = 0.4;
  Game game(scenario, {.threads = 1});
  game.advance(10);
  EXPECT_EQ(longest_leap(game, 1000, 1), kLongestLeap);
  EXPECT_EQ(longest_leap(game, 4, 1), 4);
  EXPECT_EQ(longest_leap(game, 1000, 200), 1);

  scenario.rule = parse_rule("B/S012345678", scenario.shape);
  Game still(scenario, {.threads = 1});
  still.advance(6);
  EXPECT_TRUE(still.figures().frozen());
  still.advance(20);
  EXPECT_EQ(longest_leap(still, 1000, 1), 1);
}

}  // namespace
}  // namespace vida::test
