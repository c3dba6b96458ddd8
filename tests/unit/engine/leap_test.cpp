// Several turns in one pass must give the game of one turn at a time.
#include "engine/dense/dense_stepper.h"
#include "engine/dense/strips/strips.h"
#include "engine/steppers.h"
#include "trials.h"

namespace vida::test {
namespace {

int longest_leap(const Game& game, std::uint64_t turns, int threads) {
  const auto& stepper = dynamic_cast<const DenseStepper&>(GameAccess::stepper_of(game));
  return dynamic_cast<const Strips&>(stepper.tiling()).turns_to_leap(turns, threads);
}

/// Plays every game on by the same uneven calls, with edits between some, and compares it with one that never leaps.
/// Returns how many of the calls began with a leap.
int leaps_that_agree(const Scenario& scenario, std::vector<Game> games, int threads, Dice& dice) {
  Game stepped(scenario, {.threads = 1});
  int leaps = 0;
  for (const int turns : {1, 5, 4, 9, 3, 8}) {
    const Position at = dice.position(scenario.shape);
    const Cell flipped{stepped.cell(at).state == State::alive ? State::dead : State::alive, {}, 0};
    const bool edit = turns > 5;
    if (edit) stepped.set_cell(at, flipped);
    for (int turn = 0; turn < turns; ++turn) stepped.advance();
    for (Game& game : games) {
      if (edit) game.set_cell(at, flipped);
      leaps += longest_leap(game, turns, threads) > 1 ? 1 : 0;
      game.advance(turns);
      EXPECT_EQ(game.figures(), stepped.figures());
      EXPECT_EQ(game.hash(), stepped.hash()) << "turn " << stepped.figures().turn;
    }
  }
  return leaps;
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
    EXPECT_GT(leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 1}), 1, dice), 0);
  }
}

TEST(Threads, LeapAsOneDoes) {
  for (const int threads : {2, 3}) {
    Dice dice(threads);
    Scenario scenario({1601, 4001, 1});
    scenario.start.density = 0.4;
    std::vector<Game> games;
    games.emplace_back(scenario, GameOptions{.threads = threads});
    EXPECT_GT(leaps_that_agree(scenario, std::move(games), threads, dice), 0);
  }
}

// Reading a last slice of one row touches the slice before it too.
TEST(Threads, LeapOverAThinLastSlice) {
  Dice dice(1);
  Scenario scenario({2049, 2560, 1});
  scenario.start.density = 0.4;
  EXPECT_GT(leaps_that_agree(scenario, game_per_instruction_set(scenario, {.threads = 2}), 2, dice), 0);
}

TEST(Leaps, AreWhatAdvanceMakesOfABusyBoard) {
  static const StripKernels real = strip_kernels();
  static int last_step = 0;
  Kernels watched;
  watched.strips.play_whole_slice = [](const Turn& turn, StripSleep& sleep, std::int64_t slice, int step,
                                       ComingSlice coming) {
    last_step = std::max(last_step, step);
    return real.play_whole_slice(turn, sleep, slice, step, coming);
  };
  Scenario scenario({1024, 2048, 1});
  scenario.start.density = 0.4;
  DenseStepper stepper(scenario, {.threads = 1}, nullptr, watched);
  stepper.start();
  stepper.advance(30, {});
  EXPECT_EQ(last_step + 1, kLongestLeap);
}

TEST(Leaps, AreMadeOnlyWhileALargeBoardIsBusy) {
  Scenario scenario({1024, 2048, 1});
  scenario.start.density = 0.4;
  Game game(scenario, {.threads = 1});
  game.advance(10);
  EXPECT_EQ(longest_leap(game, 1000, 1), kLongestLeap);
  EXPECT_EQ(longest_leap(game, 4, 1), 3);
  EXPECT_EQ(longest_leap(game, 2, 1), 1);
  EXPECT_EQ(longest_leap(game, 1000, 100), 1);

  scenario.rule = parse_rule("B/S012345678", scenario.shape);
  Game still(scenario, {.threads = 1});
  still.advance(6);
  EXPECT_TRUE(still.figures().frozen());
  still.advance(20);
  EXPECT_EQ(longest_leap(still, 1000, 1), 1);
}

}  // namespace
}  // namespace vida::test
