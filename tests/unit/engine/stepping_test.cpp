// The engine against the plain stepper, on every instruction set of this machine.
#include <cmath>

#include "model/chance.h"
#include "trials.h"

namespace vida::test {
namespace {

TEST(Chance, GivesThePublishedDraws) {
  EXPECT_EQ(Draws(0, Stream::fill, 0).at({0, 0, 0}), 0xD7545DE9);
  EXPECT_EQ(Draws(2022, Stream::site, 1).at({4, 5, 3}), 0x1B6D69A9);
  EXPECT_EQ(Draws(kMaxSeed, Stream::crossover, 1000000).at({65535, 99999, 511}), 0xEF332E8A);
  EXPECT_EQ(plain_draw(kMaxSeed, 4, 1000000, {65535, 99999, 511}), 0xEF332E8A);
}

TEST(Stepping, RandomScenarios) {
  for (int seed = 0; seed < trials(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expect_plain_game(random_scenario(dice, random_shape(dice)), {0, 1, 1, 3});
  }
}

TEST(Stepping, BoardsOfSeveralTiles) {
  const Shape shapes[] = {{70, 300, 1}, {600, 20, 1}, {35, 520, 2}, {3, 5, 130}, {270, 7, 3}, {19, 1100, 1}};
  for (int seed = 0; seed < trials(18) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expect_plain_game(random_scenario(dice, shapes[seed % std::size(shapes)]), {1, 3});
  }
}

/// Rows of one vector, of whole vectors, and with a last column that overlaps by one word or by five.
TEST(Stepping, WideSolidBoardsByColumns) {
  const Shape shapes[] = {{35, 449, 3}, {33, 1024, 2}, {25, 960, 3}, {34, 641, 3}, {1, 1200, 5}, {9, 2300, 2}};
  for (int seed = 0; seed < trials(18) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Shape shape = shapes[seed % std::size(shapes)];
    Scenario scenario = seed / std::size(shapes) % 3 == 0 ? Scenario(shape) : random_scenario(dice, shape);
    scenario.rule = random_rule(dice, shape, Neighbourhood::full);
    scenario.start = {};
    scenario.start.density = 0.25;
    expect_plain_game(scenario, {1, 2});
  }
}

/// Bands of 8 rows, of which all but one start asleep.
TEST(Stepping, GrowthWakesTheBandsThatItReaches) {
  for (int seed = 0; seed < trials(6) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = seed % 2 == 0 ? Scenario({25, 2049, 2}) : random_scenario(dice, {25, 2049, 2});
    scenario.rule.birth = counts(1, 2);
    scenario.start = {};
    scenario.start.cells = {{{seed * 7 % 25, 0, 1}, std::nullopt}};
    expect_plain_game(scenario, {2, 4});
  }
}

TEST(Stepping, WideFlatBoardsInStrips) {
  for (int seed = 0; seed < trials(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario({dice.pick({1, 2, 3, 9, 34}), dice.pick({129, 256, 450, 961, 1023, 1024, 1400, 1473, 1536}), 1});
    using enum Neighbourhood;
    scenario.rule = random_rule(dice, scenario.shape, dice.pick({full, full, full, faces, hexagonal}));
    scenario.start.density = 0.4;
    expect_plain_game(scenario, {1, 2});
  }
}

TEST(Stepping, EverySurvivalRangeInStrips) {
  for (int pair = 0; pair < trials(81) && pair < 81 && !HasFailure(); ++pair) {
    if (pair / 9 > pair % 9) continue;
    SCOPED_TRACE(pair);
    Scenario scenario({4, 1024, 1});
    scenario.rule = {counts(pair * 5 / 3 % 9), counts(pair / 9, pair % 9)};
    // Thin and thick, so that totals of 0 and 1 occur, and those of 8 and 9 that share their low bits.
    for (const double density : {0.15, 0.55, 0.85}) {
      scenario.start.density = density;
      expect_plain_game(scenario, {1});
    }
  }
}

TEST(Stepping, EverySurvivalRangeOnASolidBoard) {
  constexpr int kPairs = 27 * 27;
  for (int trial = 0; trial < trials(kPairs) && trial < kPairs && !HasFailure(); ++trial) {
    const int pair = trial * 100 % kPairs;  // Shuffled, so that a shortened run has ranges of every width.
    if (pair / 27 > pair % 27) continue;
    SCOPED_TRACE(pair);
    Scenario scenario({3, 64, 3});
    const int birth = pair * 7 / 5 % (pair % 2 == 0 ? 27 : pair % 27 + 1);
    scenario.rule = {counts(birth), counts(pair / 27, pair % 27)};
    // Each density makes totals near one of the rule's three counts.
    for (const int count : {birth, pair / 27, pair % 27}) {
      scenario.start.density = (count + 1) / 28.0;
      expect_plain_game(scenario, {1});
    }
  }
}

/// Any births and survivals within four totals, on boards that have every total, narrow and wide.
TEST(Stepping, RulesWithinAWindow) {
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario({3, dice.pick({64, 512}), 3});
    const int first = 4 + seed % 3;  // The four from 5 are no Window, and take the other kernels.
    scenario.rule = {static_cast<Counts>(dice.between(1, 15) << first),
                     static_cast<Counts>(dice.between(0, 15) << (first - 1))};
    for (const double density : {0.25, 0.5, 0.82}) {
      scenario.start.density = density;
      expect_plain_game(scenario, {1});
    }
  }
}

TEST(Stepping, EveryNumberOfParentsGivesTheExactMean) {
  for (int parents = 0; parents <= 26 && !HasFailure(); ++parents) {
    for (const Counts birth : {counts(parents), counts(0, 26)}) {
      SCOPED_TRACE(parents);
      Scenario scenario({4, 70, 4});
      scenario.rule.birth = birth;
      scenario.inheritance = Inheritance::average;
      // High genes, where a rounded reciprocal goes wrong first.
      Dice dice(parents);
      for (int i = 0; i < 4 * 70 * 4; ++i) {
        const auto gene = [&](int lowest) { return static_cast<std::uint8_t>(dice.between(lowest, 255)); };
        if (dice.between(0, 26) < parents)
          scenario.start.cells.push_back({{i % 4, i / 16, i / 4 % 4}, {{gene(0), gene(245), 255}}});
      }
      expect_plain_game(scenario, {1});
    }
  }
}

TEST(Editing, WakesTilesAndClonesGoOnAlone) {
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Scenario scenario =
        seed % 2 == 0 ? random_scenario(dice, random_shape(dice)) : random_open_scenario(dice, {9, 70, seed % 4});
    PlainStepper plain(scenario);
    Game first(scenario, {.remember_copies = true});
    for (int turn = 0; turn < 3; ++turn) plain.step();
    first.advance(3);
    const std::uint64_t kept = first.hash();
    Game game = first.clone();
    for (int edit = 0; edit < 40; ++edit) {
      const Position at = dice.position(scenario.shape);
      ASSERT_EQ(game.site(at), plain.site(at));
      ASSERT_EQ(game.cell(at), plain.cell(at));
      if (game.cell(at).state == State::inert) continue;
      const Cell alive{State::alive, scenario.has_genes() ? Genes{1, 2, 3} : Genes{}, 0};
      const Cell cell = dice.pick({alive, Cell{}, scenario.rule.states > 2 ? Cell{State::fading, {}, 1} : alive});
      game.set_cell(at, cell);
      plain.set_cell(at, cell);
    }
    ASSERT_TRUE(agrees(game, plain));
    for (int turn = 0; turn < 2; ++turn) plain.step();
    game.advance(2);
    EXPECT_TRUE(agrees(game, plain));
    EXPECT_EQ(first.hash(), kept);
  }
}

TEST(Stepping, NewbornsOfAWideFlatBoardFindTheirParents) {
  const Shape shapes[] = {{20, 1100, 1}, {70, 256, 1}, {3, 4609, 1}, {19, 513, 1}, {2, 300, 1}};
  for (int seed = 0; seed < trials(20) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    if (dice.one_in(2))
      scenario.rule = random_rule(dice, scenario.shape, dice.pick({Neighbourhood::full, Neighbourhood::hexagonal}));
    scenario.inheritance = dice.pick({Inheritance::crossover, Inheritance::clone});
    if (scenario.inheritance == Inheritance::clone) scenario.selection = dice.pick({0, 40});
    scenario.edges = dice.pick({Edges::wrap, Edges::walls});
    scenario.start.density = dice.pick({0.1, 0.35});
    expect_plain_game(scenario, {1, 3});
  }
}

/// Rows of more than one group, ends that fall in any lane, and so many newborns that the queue fills.
TEST(Stepping, CrowdsOfNewbornsFindTheirParents) {
  const Shape shapes[] = {{3, 32769, 1}, {2, 32900, 2}, {35, 257, 3}, {17, 136, 4}, {33, 272, 1}, {1, 700, 3}};
  for (int seed = 0; seed < trials(18) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.seed = seed;
    scenario.rule.birth = counts(dice.pick({0, 1, 1}), scenario.shape.flat() ? 8 : 26);
    scenario.inheritance = seed / std::size(shapes) % 3 == 0 ? Inheritance::crossover : Inheritance::clone;
    if (seed / std::size(shapes) % 3 == 2) scenario.selection = 40;
    scenario.edges = dice.pick({Edges::wrap, Edges::walls});
    scenario.start.density = dice.pick({0.15, 0.7});
    expect_plain_game(scenario, {2});
  }
}

/// A plane with newborns is followed by one with more, one with none, one asleep or the board's end.
TEST(Stepping, ScatteredNewbornsPoolTheirParentsInPairsOfPlanes) {
  const Shape shapes[] = {{7, 40, 12}, {4, 70, 9}, {3, 530, 5}};
  for (int seed = 0; seed < trials(18) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(shapes[seed % std::size(shapes)]);
    scenario.edges = dice.pick({Edges::wrap, Edges::walls});
    scenario.inheritance = dice.pick({Inheritance::average, Inheritance::ranked, Inheritance::peak});
    scenario.rule.birth = dice.pick({counts(2), counts(2, 3)});
    for (int cell = 0; cell < 40; ++cell) scenario.start.cells.push_back({dice.position(scenario.shape), std::nullopt});
    std::erase_if(scenario.start.cells, [&](const auto& cell) { return (cell.at.plane + seed) % 6 < 3; });
    expect_plain_game(scenario, {1, 1, 1});
  }
}

/// A clone has no sums yet, so it reads every cell.
TEST(GeneFigures, StayTrueWhenAskedForOnEveryTurn) {
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario(dice.pick<Shape>({{300, 1100, 1}, {70, 520, 5}, {40, 300, 14}}));
    scenario.seed = seed;
    scenario.inheritance = dice.pick({Inheritance::average, Inheritance::crossover});
    scenario.sites.radioactive = dice.pick({0.0, 0.1});
    scenario.sites.poisoned = dice.pick({0.0, 0.0, 0.1});
    scenario.start.density = 0.25;
    // As it spreads through the planes, other pairs of them inherit together.
    scenario.start.box = {40, 300, std::min<std::int64_t>(scenario.shape.planes, 5)};
    Game game(scenario);
    for (int round = 0; round < 30; ++round) {
      game.advance(dice.pick({1, 1, 1, 3}));
      if (dice.one_in(4)) game.set_cell(dice.position(scenario.shape), {State::alive, {255, 0, 9}, 0});
      if (dice.one_in(20)) game.reset(round);
      const GeneFigures found = game.gene_figures().value_or(GeneFigures());
      const GeneFigures read = game.clone().gene_figures().value_or(GeneFigures());
      ASSERT_EQ(found.mean, read.mean) << "round " << round;
      ASSERT_EQ(found.deviation, read.deviation);
    }
  }
}

TEST(GeneFigures, AreThoseOfTheLiveCells) {
  Scenario scenario({5, 131, 3});
  scenario.inheritance = Inheritance::crossover;
  scenario.start.density = 0.25;
  for (Game& game : game_per_instruction_set(scenario, {})) {
    game.advance(2);
    const GeneFigures figures = game.gene_figures().value_or(GeneFigures());
    const auto alive = static_cast<double>(game.figures().alive);
    for (int gene = 0; gene < 3; ++gene) {
      double sum = 0;
      double spread = 0;
      for (int i = 0; i < 5 * 131 * 3; ++i) {
        const Cell cell = game.cell({i % 5, i / 15, i / 5 % 3});
        sum += cell.genes[gene];
        spread += cell.state == State::alive ? std::pow(cell.genes[gene] - figures.mean[gene], 2) : 0;
      }
      EXPECT_NEAR(figures.mean[gene], sum / alive, 1e-9);
      EXPECT_NEAR(figures.deviation[gene], std::sqrt(spread / alive), 1e-9);
    }
  }
}

}  // namespace
}  // namespace vida::test
