// Tiles that sleep must give the game of tiles that do not.
#include "engine/access.h"
#include "engine/dense/dense_stepper.h"
#include "engine/steppers.h"
#include "trials.h"

namespace vida::test {
namespace {

void add_cells(Scenario& scenario, Position corner, std::initializer_list<Position> cells) {
  const Shape shape = scenario.shape;
  for (const Position cell : cells) {
    const Position at{(corner.row + cell.row) % shape.rows, (corner.column + cell.column) % shape.columns,
                      (corner.plane + cell.plane) % shape.planes};
    scenario.start.cells.push_back({at, std::nullopt});
  }
}

/// An inert cell far from the action puts a flat board on bands, where it would otherwise be on strips.
TEST(Sleep, GlidersCrossStripsAndSeamsAsTheyDoBands) {
  for (const std::int64_t columns : {1024, 1500}) {
    Scenario strips({97, columns, 1});
    for (std::int64_t way = 0; way < 4; ++way) {
      const std::int64_t down = way < 2 ? 1 : -1;
      const std::int64_t right = way % 2 == 0 ? 1 : -1;
      // Each passes the corner of four strips in a different way.
      add_cells(
          strips, {97 + 32 - 9 * down, columns + way * 256 - (7 + way) * right, 0},
          {{0, right, 0}, {down, 2 * right, 0}, {2 * down, 0, 0}, {2 * down, right, 0}, {2 * down, 2 * right, 0}});
    }
    Scenario bands = strips;
    bands.start.inert = {{70, 130, 0}};
    Game reference(bands);
    std::vector<Game> games = game_per_instruction_set(strips, {});
    for (int turn = 0; turn < 300; ++turn) {
      reference.advance();
      for (Game& game : games) {
        game.advance();
        ASSERT_EQ(game.packed_states(), reference.packed_states()) << "turn " << turn;
        ASSERT_EQ(game.figures(), reference.figures());
      }
    }
    EXPECT_EQ(reference.figures().alive, 20);
  }
}

/// Genes never decide who lives, but they keep a game on bands and its oscillators awake.
TEST(Sleep, OscillatorsAreCountedAndWokenAsIfTheyWerePlayed) {
  for (int seed = 0; seed < trials(36) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Shape shapes[] = {{33, 1024, 1}, {100, 1500, 1}, {200, 300, 1}, {70, 520, 7}};
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    // Among them rules that strobe, by birth on 0.
    scenario.rule =
        parse_rule(scenario.shape.flat() ? dice.pick({"B3/S23", "B3/S23", "B36/S23", "B2/S34H", "B0123478/S34678"})
                                         : dice.pick({"5766", "4555", "B0,6/S5..7"}),
                   scenario.shape);
    scenario.start.density = dice.pick({0.08, 0.12, 0.4});
    if (dice.one_in(2)) scenario.start.box = {30, 100, scenario.shape.planes};
    if (dice.one_in(5)) scenario.start.inert = {dice.position(scenario.shape)};
    std::vector<Game> games = game_per_instruction_set(scenario, {});
    scenario.inheritance = Inheritance::peak;
    Game awake(scenario);
    for (int round = 0; round < 40; ++round) {
      const std::uint64_t turns = dice.pick({1, 1, 2, 3, 30});
      const Position at = dice.position(scenario.shape);
      const bool edit = dice.one_in(4) && awake.cell(at).state != State::inert;
      const Cell flipped{awake.cell(at).state == State::alive ? State::dead : State::alive, {}, 0};
      if (edit) awake.set_cell(at, flipped);
      awake.advance(turns);
      for (Game& game : games) {
        if (edit) game.set_cell(at, flipped);
        if (round % 7 == 6) game = game.clone();
        game.advance(turns);
        ASSERT_EQ(game.figures(), awake.figures()) << "round " << round;
        ASSERT_EQ(game.packed_states(), awake.packed_states()) << "round " << round;
      }
    }
  }
}

TEST(Sleep, ABlinkerFallsAsleepAndBlinksOn) {
  for (const Shape shape : {Shape{100, 2048, 1}, Shape{100, 300, 1}}) {
    Scenario scenario(shape);
    add_cells(scenario, {31, 63, 0}, {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}});
    Game game(scenario);
    game.advance(21);
    const Tiling& tiling = dynamic_cast<const DenseStepper&>(GameAccess::stepper_of(game)).tiling();
    for (std::int64_t slice = 0; slice < tiling.tiles().slices; ++slice) EXPECT_FALSE(tiling.has_changed(slice));
    EXPECT_EQ(game.cell({30, 64, 0}).state, State::alive);
    game.advance(979);
    EXPECT_EQ(game.cell({30, 64, 0}).state, State::dead);
    EXPECT_EQ(game.figures(), (Figures{1000, 3, 2, 2, 2000, 2000, 0, {}}));
  }
}

/// A game rebuilt from its cells has every tile with a cell awake, so it shows what a sleeper should have done.
TEST(Sleep, ChangesNothingInSettlingGames) {
  for (int seed = 0; seed < trials(30) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Shape shape = dice.pick<Shape>({{100, 1100, 1}, {200, 300, 1}, {70, 520, 9}});
    Scenario scenario = seed % 3 == 0 ? Scenario(shape) : random_scenario(dice, shape);
    scenario.rule.birth = counts(shape.flat() ? 3 : 6) & (scenario.rule.neighbourhood == Neighbourhood::full ? ~0U : 0);
    scenario.rule.arrangements.reset();
    scenario.start = {};
    scenario.start.density = 0.3;
    scenario.start.box = {40, 90, std::min<std::int64_t>(shape.planes, 3)};
    Game game(scenario);
    for (int round = 0; round < 6; ++round) {
      Game awake = blank_game(scenario, {});
      Row cells;
      for (std::int64_t i = 0; i < shape.rows * shape.planes; ++i) {
        game.read_row(i / shape.rows, i % shape.rows, cells);
        awake.write_part({i % shape.rows, 0, i / shape.rows}, shape.columns, cells);
      }
      resume(awake, game.figures());
      awake.advance(2);
      game.advance(2);
      ASSERT_EQ(game.hash(), awake.hash());
      ASSERT_EQ(game.figures(), awake.figures());
      game.advance(20);
    }
  }
}

TEST(Sleep, ASolidGliderComesBackAroundTheTorus) {
  Scenario scenario({72, 520, 72});
  scenario.rule.survival = counts(4, 5);
  // It lies across the seam of the columns, and moves through rows and planes.
  add_cells(
      scenario, {0, 518, 0},
      {{0, 0, 0}, {1, 0, 0}, {0, 1, 1}, {1, 1, 1}, {2, 1, 0}, {0, 2, 1}, {1, 2, 1}, {2, 2, 0}, {0, 3, 0}, {1, 3, 0}});
  for (Game& game : game_per_instruction_set(scenario, {})) {
    const std::uint64_t start = game.hash();
    game.advance(4 * 36);
    EXPECT_EQ(game.figures().alive, 10);
    EXPECT_NE(game.hash(), start);
    game.advance(4 * 36);
    EXPECT_EQ(game.hash(), start);
  }
}

}  // namespace
}  // namespace vida::test
