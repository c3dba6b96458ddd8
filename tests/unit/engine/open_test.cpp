// Space without edges, played turn by turn.
#include "engine/open/open_stepper.h"
#include "engine/steppers.h"
#include "trials.h"
#include "vida/cells.h"
#include "vida/error.h"

namespace vida::test {
namespace {

constexpr GameOptions kTurnByTurn{.threads = 1, .stepper = Stepping::dense};

void add_glider(Scenario& scenario, Position corner, std::int64_t way) {
  for (const auto& [row, column] : {std::pair{0, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}) {
    scenario.start.cells.push_back({corner + Position{row * way, column * way, 0}, std::nullopt});
  }
}

TEST(OpenSpace, PlaysRandomScenariosAsThePlainStepperDoes) {
  for (int seed = 0; seed < trials(160) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const auto home = dice.pick<Shape>(
        {{1, 1, 1}, {9, 9, 1}, {66, 20, 1}, {12, 66, 1}, {5, 5, 2}, {17, 4, 3}, {3, 3, 17}, {2, 65, 2}});
    expect_plain_game(random_open_scenario(dice, home), {0, 1, 1, 2});
  }
}

/// Until its cells meet across the edge, a large torus plays the same game.
TEST(OpenSpace, SleepsAndWakesAsATorusDoes) {
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const bool flat = seed % 3 != 0;
    Scenario scenario(flat ? Shape{640, 640, 1} : Shape{160, 256, 160});
    scenario.seed = seed;
    if (!flat) scenario.rule = parse_rule(dice.pick({"5766", "4555"}), scenario.shape);
    if (seed % 4 == 1) scenario.inheritance = Inheritance::crossover;
    scenario.start.density = 0.3;
    scenario.start.box = flat ? Shape{90, 90, 1} : Shape{20, 20, 20};
    Game torus(scenario);
    scenario.edges = Edges::none;
    Game open(scenario, kTurnByTurn);
    for (int round = 0; round < (flat ? 40 : 12); ++round) {
      const std::uint64_t turns = dice.pick({1, 2, 3, flat ? 30 : 9});
      const Position at = Position{dice.between(-2, 1), dice.between(-2, 1), flat ? 0 : dice.between(-2, 1)} +
                          (flat ? Position{320, 320, 0} : Position{80, 128, 80});
      const Cell flipped{torus.cell(at).state == State::alive ? State::dead : State::alive, {}, 0};
      const bool edit = dice.one_in(3);
      if (round % 7 == 6) open = open.clone();
      for (Game* game : {&torus, &open}) {
        if (edit) game->set_cell(at, flipped);
        game->advance(turns);
      }
      ASSERT_EQ(open.figures(), torus.figures()) << "round " << round;
      ASSERT_EQ(open.hash(), torus.hash());
    }
    EXPECT_EQ(open.bounds(), torus.bounds());
    EXPECT_EQ(Cells(open), Cells(torus));
    EXPECT_EQ(open.packed_states(), torus.packed_states());
    EXPECT_EQ(open.gene_figures().value_or(GeneFigures()).mean, torus.gene_figures().value_or(GeneFigures()).mean);
  }
}

/// Blinkers that sleep, one of them across the corner of four bricks, are still counted when they are edited.
TEST(OpenSpace, CountsSleepingOscillatorsThroughEdits) {
  const Position centres[] = {{-1, 0, 0}, {4, 8, 0}, {14, 4, 0}, {6, -6, 0}};
  for (int seed = 0; seed < trials(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario({4, 4, 1});
    scenario.edges = Edges::none;
    for (const Position centre : centres) {
      for (const int column : {-1, 0, 1}) scenario.start.cells.push_back({centre + Position{0, column, 0}, {}});
    }
    PlainStepper plain(scenario);
    Game game(scenario, kTurnByTurn);
    for (int round = 0; round < 5; ++round) {
      const int turns = dice.pick({1, 4, 5});
      for (int turn = 0; turn < turns; ++turn) plain.step();
      game.advance(turns);
      ASSERT_TRUE(agrees(game, plain)) << "round " << round;
      for (std::int64_t edits = dice.between(1, 3); edits > 0; --edits) {
        const Position at = centres[dice.between(0, 3)] + Position{dice.between(-1, 1), dice.between(-1, 1), 0};
        const Cell cell{dice.pick({State::alive, State::dead}), {}, 0};
        game.set_cell(at, cell);
        plain.set_cell(at, cell);
      }
    }
  }
}

/// Bricks lie differently after odd and even turns, so each reader and writer is tried in both.
TEST(OpenSpace, PlaysEditsAndReadsBricksAsThePlainStepperDoes) {
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario({dice.between(1, 20), dice.between(1, 70), 1});
    scenario.edges = Edges::none;
    scenario.seed = seed;
    scenario.start.density = 0.4;
    scenario.rule = random_rule(dice, scenario.shape,
                                std::array{Neighbourhood::full, Neighbourhood::full, Neighbourhood::full,
                                           Neighbourhood::faces, Neighbourhood::hexagonal}[seed % 5]);
    scenario.rule.states = 2;
    scenario.rule.birth &= ~counts(0);
    if (scenario.rule.arrangements) (*scenario.rule.arrangements)[0] &= ~std::uint64_t{1};
    PlainStepper plain(scenario);
    std::vector<Game> games = game_per_instruction_set(scenario, kTurnByTurn);
    for (int round = 0; round < 4; ++round) {
      const int turns = dice.pick({1, 2, 3});
      const Position at{dice.between(-1, 1), dice.between(-1, 1), 0};
      const Box cleared{at, {dice.between(1, 3), dice.between(1, 20), 1}};
      const Box read{at, {dice.between(1, 18), dice.between(1, 18), 1}};
      for (int turn = 0; turn < turns; ++turn) plain.step();
      std::uint64_t alive_in_box = 0;
      for (std::int64_t i = 0; i < read.shape.rows * read.shape.columns; ++i) {
        const Position offset{i / read.shape.columns, i % read.shape.columns, 0};
        alive_in_box += plain.cell(at + offset).state == State::alive ? 1 : 0;
      }
      for (Game& game : games) {
        game.advance(turns);
        ASSERT_TRUE(agrees(game, plain)) << "round " << round;
        EXPECT_EQ(game.bounds(), bounds(GameAccess::stepper_of(game), scenario.space()));
        std::uint64_t found = 0;
        game.for_each_run(read, [&](const Pattern::Run& run) { found += run.length; });
        EXPECT_EQ(found, alive_in_box);
        game.clear(cleared);
        game.set_cell(at, {State::alive, {}, 0});
      }
      for (std::int64_t i = 0; i < cleared.shape.rows * cleared.shape.columns; ++i) {
        plain.set_cell(at + Position{i / cleared.shape.columns, i % cleared.shape.columns, 0}, {});
      }
      plain.set_cell(at, {State::alive, {}, 0});
      games.back() = games.back().clone();
    }
  }
}

bool is_walled(const Game& game) {
  return dynamic_cast<const OpenStepper&>(GameAccess::stepper_of(game)).walled() != nullptr;
}

/// A soup in the middle of a torus whose edges it cannot reach in 120 turns, or 40 in 3D.
Scenario busy_soup(int seed, Dice& dice) {
  const bool flat = seed % 4 != 3;
  Scenario scenario(flat ? Shape{1150, 1200, 1} : Shape{150, 230, 150});
  scenario.seed = seed;
  scenario.start.density = 0.3;
  scenario.start.box = flat ? Shape{dice.between(760, 900), dice.between(760, 950), 1} : Shape{60, 140, 60};
  // Seeds spreads at the speed of light, and B/S23 soon freezes.
  const char* rule = std::array{"B2/S", "B3/S23", "B2-a/S12", "B24/S35H", "B/S23", "B2/S345/C4", "B2/S"}[seed % 7];
  scenario.rule = parse_rule(flat ? rule : dice.pick({"B5/S4..6", "B4/S3..5/C3"}), scenario.shape);
  if (seed % 2 == 1) scenario.inheritance = dice.pick({Inheritance::crossover, Inheritance::average});
  if (seed % 3 == 1) scenario.sites.poisoned = scenario.sites.radioactive = scenario.sites.contaminated = 0.01;
  return scenario;
}

TEST(OpenSpace, PlaysABusySoupBetweenWallsThatItNeverMeets) {
  int came_back = 0;
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = busy_soup(seed, dice);
    Game torus(scenario);
    scenario.edges = Edges::none;
    Game open(scenario, {.threads = 1 + seed % 2, .stepper = Stepping::dense});
    const auto play = [&](int flat_turns, int solid_turns) {
      for (Game* game : {&torus, &open}) game->advance(scenario.shape.flat() ? flat_turns : solid_turns);
      EXPECT_EQ(open.figures(), torus.figures());
      EXPECT_EQ(open.hash(), torus.hash());
      EXPECT_EQ(open.bounds(), torus.bounds());
      EXPECT_EQ(open.gene_figures().value_or(GeneFigures()).mean, torus.gene_figures().value_or(GeneFigures()).mean);
      // The walled board's words need not be those of space.
      const Position first{scenario.shape.rows / 2, dice.between(0, 150), scenario.shape.planes / 2};
      Row found;
      Row expected;
      open.read_part(first, scenario.shape.columns - first.column, found);
      torus.read_part(first, scenario.shape.columns - first.column, expected);
      EXPECT_EQ(std::tie(found.alive, found.genes, found.ages),
                std::tie(expected.alive, expected.genes, expected.ages));
    };
    play(9, 9);
    EXPECT_TRUE(is_walled(open));
    play(70, 20);
    open = open.clone();
    play(20, 1);
    for (Game* game : {&torus, &open}) game->set_cell({70, 110, scenario.shape.planes / 2}, {State::alive, {}, 0});
    play(2, 1);
    EXPECT_FALSE(is_walled(open));
    for (int turn = 0; turn < 9; ++turn) play(1, 1);
    came_back += is_walled(open) ? 1 : 0;
  }
  EXPECT_GT(came_back, 0);
}

TEST(OpenSpace, DrawsALargeSoupStraightOntoAWalledBoard) {
  for (const bool by_count : {false, true}) {
    Scenario scenario({100, 480, 100});
    scenario.start.box = {60, 440, 60};
    if (by_count) {
      scenario.start.count = 400'000;
    } else {
      scenario.start.density = 0.25;
    }
    Game torus(scenario);
    scenario.edges = Edges::none;
    Game open(scenario, kTurnByTurn);
    EXPECT_TRUE(is_walled(open));
    for (const int turns : {0, 1, 18}) {
      for (Game* game : {&torus, &open}) game->advance(turns);
      EXPECT_EQ(open.figures(), torus.figures());
      EXPECT_EQ(open.hash(), torus.hash());
    }
  }
}

TEST(OpenSpace, WallsASmallSoupWithGenesButNotGliders) {
  Scenario scenario({400, 400, 1});
  scenario.inheritance = Inheritance::crossover;
  scenario.start.density = 0.4;
  scenario.start.box = {200, 200, 1};
  Game torus(scenario);
  scenario.edges = Edges::none;
  Game open(scenario);
  for (Game* game : {&torus, &open}) game->advance(60);
  EXPECT_TRUE(is_walled(open));
  EXPECT_EQ(open.hash(), torus.hash());

  scenario.start = {};
  for (const std::int64_t row : {-1, 63, 127, 191}) add_glider(scenario, {row, -1, 0}, 1);
  Game gliders(scenario);
  gliders.advance(12);
  EXPECT_FALSE(is_walled(gliders));
}

TEST(OpenSpace, GoesBackToBricksWhenASoupHasBurntOut) {
  Scenario scenario({800, 800, 1});
  scenario.edges = Edges::none;
  scenario.start.density = 0.85;  // So crowded that little but its rim lives on.
  Game game(scenario, kTurnByTurn);
  game.advance(1);
  EXPECT_TRUE(is_walled(game));
  game.advance(1500);
  EXPECT_NE(game.figures().alive, 0);
  EXPECT_FALSE(is_walled(game));
}

TEST(OpenSpace, GoesBackToBricksWhileASoupStillStirsEverywhere) {
  Scenario scenario({800, 800, 1});
  scenario.edges = Edges::none;
  scenario.start.density = 0.5;
  Game game(scenario, kTurnByTurn);
  game.advance(100);
  EXPECT_TRUE(is_walled(game));
  game.advance(500);
  EXPECT_GT(game.figures().born, 5000);
  EXPECT_FALSE(is_walled(game));
}

TEST(OpenSpace, KeepsOnlyThePartsNearGlidersThatFlyApart) {
  for (const Inheritance inheritance : {Inheritance::none, Inheritance::average}) {
    Scenario scenario({20, 20, 1});
    scenario.edges = Edges::none;
    scenario.inheritance = inheritance;
    add_glider(scenario, {10, 10, 0}, 1);
    add_glider(scenario, {0, 0, 0}, -1);
    Game game(scenario, kTurnByTurn);
    game.advance(20'000);
    EXPECT_EQ(game.figures().alive, 10);
    EXPECT_EQ(game.bounds(), Box::between({-5002, -5002, 0}, {5012, 5012, 0}));
    EXPECT_LT(dynamic_cast<const OpenStepper&>(GameAccess::stepper_of(game)).parts(), 100);
  }
}

TEST(OpenSpace, PlaysAtTheFarthestPositions) {
  Scenario scenario({8, 8, 1});
  scenario.edges = Edges::none;
  add_glider(scenario, {1 - kFarthest, 1 - kFarthest, 0}, 1);
  add_glider(scenario, {kFarthest - 1, kFarthest - 1, 0}, -1);
  Game game(scenario, kTurnByTurn);
  game.advance(8);
  EXPECT_EQ(game.bounds(), Box::between({3 - kFarthest, 3 - kFarthest, 0}, {kFarthest - 3, kFarthest - 3, 0}));
  EXPECT_EQ(Cells(game).alive(), 10);
  EXPECT_THROW(game.cell({kFarthest, 0, 0}), InputError);
  EXPECT_THROW(game.cell({0, 0, 1}), InputError);
}

TEST(OpenSpace, RefusesBirthOnZeroOnAnySite) {
  Scenario scenario({8, 8, 1});
  scenario.edges = Edges::none;
  scenario.sites.fertile_birth = counts(0);
  EXPECT_NO_THROW(validate(scenario));
  scenario.sites.fertile = 0.1;
  EXPECT_THROW(validate(scenario), SettingError);
}

TEST(Threads, GiveTheGameOfOneWithoutEdges) {
  for (int seed = 0; seed < trials(6); ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario(seed % 2 == 0 ? Shape{1100, 2100, 1} : Shape{60, 300, 90});
    scenario.edges = Edges::none;
    scenario.start.density = 0.25;
    scenario.inheritance = std::array{Inheritance::average, Inheritance::crossover, Inheritance::none}[seed % 3];
    if (seed < 2) scenario.sites.portal = scenario.sites.poisoned = 0.01;
    Game alone(scenario, kTurnByTurn);
    Game shared(scenario, {.threads = 3, .stepper = Stepping::dense});
    alone.advance(3);
    shared.advance(3);
    EXPECT_EQ(shared.hash(), alone.hash());
    EXPECT_EQ(shared.figures(), alone.figures());
  }
}

TEST(Threads, ShareTheBricksOfAPatternTooThinForWalls) {
  Scenario scenario({2200, 2200, 1});
  scenario.edges = Edges::none;
  scenario.start.density = 0.25;
  Game walled(scenario, kTurnByTurn);
  scenario.start.cells.push_back({{1'000'000, 0, 0}, std::nullopt});
  Game shared(scenario, {.threads = 3, .stepper = Stepping::dense});
  for (Game* game : {&walled, &shared}) game->advance(3);
  EXPECT_TRUE(is_walled(walled));
  EXPECT_FALSE(is_walled(shared));
  EXPECT_EQ(shared.hash(), walled.hash());
  EXPECT_EQ(shared.figures().total_born, walled.figures().total_born);
  EXPECT_EQ(shared.figures().died, walled.figures().died);
}

}  // namespace
}  // namespace vida::test
