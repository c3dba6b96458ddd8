// The public Game on small games whose results are known, and what it refuses.
#include <gmock/gmock.h>

#include "engine/access.h"
#include "system/machine.h"
#include "trials.h"
#include "vida/error.h"

namespace vida::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Scenario with_cells(Shape shape, std::initializer_list<Position> cells) {
  Scenario scenario(shape);
  for (const Position at : cells) scenario.start.cells.push_back({at, std::nullopt});
  return scenario;
}

TEST(Game, BirthOnZeroFillsAndEmptiesTheBoard) {
  Scenario scenario({4, 4, 1});
  scenario.rule = {counts(0), 0};
  Game game(scenario);
  for (const int alive : {16, 0, 16}) {
    game.advance();
    EXPECT_EQ(game.figures().alive, alive);
  }
}

TEST(Game, CornersAreNeighbours) {
  Game game(with_cells({5, 7, 1}, {{0, 0, 0}, {0, 6, 0}, {4, 0, 0}}));
  game.advance();
  EXPECT_EQ(game.cell({4, 6, 0}).state, State::alive);
}

TEST(Game, AFullCubeSurvivesOn26AndFreezesAtTurn2) {
  Scenario scenario({3, 3, 3});
  scenario.rule.survival = counts(26);
  scenario.start.density = 1;
  Game game(scenario);
  game.advance_until_frozen(100);
  EXPECT_EQ(game.figures().turn, 2);
  EXPECT_EQ(game.figures().alive, 27);
}

TEST(Game, StopsOnTheVeryTurnItFreezes) {
  Game game(with_cells({9, 9, 1}, {{1, 1, 0}}));
  game.advance_until_frozen(100);
  EXPECT_EQ(game.figures().turn, 3);
  EXPECT_TRUE(game.figures().frozen());
}

TEST(Game, PlaysInTheFarCornerOfMoreThanFourBillionCells) {
  const Shape shape{70000, 70001, 1};
  Game game(with_cells(shape, {{69999, 69999, 0}, {69999, 70000, 0}, {69999, 0, 0}}));
  game.advance(3);
  EXPECT_EQ(game.figures().total_born, 6);
  EXPECT_EQ(game.cell({0, 70000, 0}).state, State::alive);
  const Box bounds = game.bounds().value_or(Box());
  EXPECT_EQ(bounds.corner, (Position{0, 70000, 0}));
  EXPECT_EQ(bounds.last(), (Position{69999, 70000, 0}));
}

TEST(Game, RefusesABoardBeyondMemoryWithItsNeed) {
  EXPECT_THAT([] { Game(Scenario({100000, 100000, 100000})); }, ThrowsMessage<InputError>(HasSubstr("needs 250 TB")));
  Scenario largest({INT32_MAX, INT32_MAX, INT32_MAX});
  largest.inheritance = Inheritance::crossover;
  EXPECT_THROW(Game{largest}, InputError);
}

TEST(Game, RefusesWrongEdits) {
  Scenario scenario({4, 4, 1});
  scenario.start.inert = {{1, 1, 0}};
  Game game(scenario);
  EXPECT_THAT([&] { game.cell({4, 0, 0}); }, ThrowsMessage<InputError>(HasSubstr("(5, 1) is off the 4x4 board")));
  EXPECT_THROW(game.set_cell({1, 1, 0}, {}), InputError);
  EXPECT_THROW(game.set_cell({0, 0, 0}, {State::fading, {}, 1}), InputError);
  Row cells;
  cells.alive = {0b10000};
  EXPECT_THROW(game.write_part({1, 0, 0}, 4, cells), InputError);
  cells.alive = {0b1};
  EXPECT_THROW(game.write_part({1, 1, 0}, 4, cells), InputError);
  Figures wrong;
  wrong.alive = 1;
  EXPECT_THROW(resume(game, wrong), InputError);
}

TEST(InstructionSets, CanBeForcedByName) {
  const std::vector<std::string> names = instruction_sets();
  force_instruction_set(names.back());
  EXPECT_EQ(instruction_set(), names.back());
  force_instruction_set(names.front());
  EXPECT_EQ(instruction_set(), names.front());
  EXPECT_THAT([] { force_instruction_set("mmx"); }, ThrowsMessage<InputError>(HasSubstr(names.front())));
}

}  // namespace
}  // namespace vida::test
