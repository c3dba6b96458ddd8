#include "vida/explain.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "vida/error.h"

namespace vida {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Scenario explained_scenario(std::mt19937_64& random) {
  const auto below = [&](int end) { return static_cast<int>(random() % static_cast<std::uint64_t>(end)); };
  const bool flat = below(2) == 0;
  Scenario scenario(flat ? Shape{1 + below(9), 1 + below(9), 1} : Shape{1 + below(4), 1 + below(4), 2 + below(2)});
  scenario.seed = random() >> 1;
  scenario.edges = static_cast<Edges>(below(3));
  scenario.inheritance = static_cast<Inheritance>(below(6));
  if (scenario.inheritance == Inheritance::clone) scenario.selection = below(2) * below(256);
  if (below(3) == 0) scenario.rule.states = 3 + below(3);
  if (!flat && below(2) == 0) {
    scenario.rule.neighbourhood = static_cast<Neighbourhood>(below(5));
    scenario.rule.birth = counts(2 + below(2)) | counts(5);
    scenario.rule.survival = counts(1, 2) | counts(4);
  }
  if (flat && below(3) == 0) {
    Arrangements table{};
    for (std::uint64_t& word : table) word = random();
    for (std::uint64_t& word : table) word &= random();
    table[0] &= ~std::uint64_t{1};
    scenario.rule.arrangements = table;
    scenario.sites.fertile_birth = counts(2);
  }
  for (double* chance : {&scenario.sites.contaminated, &scenario.sites.poisoned, &scenario.sites.fertile,
                         &scenario.sites.portal, &scenario.sites.radioactive}) {
    *chance = 0.09 * below(3);
  }
  if (below(3) == 0) scenario.sites.redraw = Redraw::game;
  if (below(3) == 0) scenario.sites.jump = Position{below(9) - 4, below(9) - 4, flat ? 0 : below(3) - 1};
  scenario.start.density = 0.35;
  scenario.start.cells.push_back({{}, scenario.has_genes() ? std::optional(Genes{255, 0, 255}) : std::nullopt});
  if (below(3) == 0) scenario.start.inert.push_back({scenario.shape.rows - 1, 0, 0});
  return scenario;
}

std::vector<Position> positions_in(const Box& box) {
  std::vector<Position> all;
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(box.shape.cells()); ++i) {
    const Shape& sides = box.shape;
    all.push_back(box.corner +
                  Position{i / sides.columns % sides.rows, i % sides.columns, i / sides.columns / sides.rows});
  }
  return all;
}

TEST(Explain, ForetellsEveryCellAndFigureOfRandomGames) {
  std::mt19937_64 random(1);
  std::set<Outcome> seen;
  for (int trial = 0; trial < 150; ++trial) {
    Game game(explained_scenario(random));
    const Scenario& scenario = game.scenario();
    for (int turn = 0; turn < (scenario.edges == Edges::none ? 2 : 5); ++turn) {
      const Game before = game.clone();
      game.advance();
      const Box cells =
          before.bounds().value_or(Box{}).joined(game.bounds().value_or(Box{})).joined({{}, scenario.shape});
      const Box around = Box::between(cells.corner - Position{1, 1, 1}, cells.last() + Position{1, 1, 1});
      Figures told;
      for (const Position at : positions_in(around.overlap(scenario.space()))) {
        const CellTurn step = next_turn_of(before, at);
        ASSERT_EQ(step.after, game.cell(at)) << "trial " << trial << ", turn " << turn;
        ASSERT_EQ(step.site, game.site(at));
        seen.insert(step.outcome);
        const bool born = step.outcome == Outcome::born;
        told.born += born || step.outcome == Outcome::copied;
        told.died += step.outcome >= Outcome::dies_lonely && step.outcome <= Outcome::dies;
        told.sites.copies += step.reaches_exit;
        told.sites.helped += born && step.helped;
        told.sites.blocked += step.outcome == Outcome::blocked && !step.origin;
        told.sites.blocked += step.exit && next_turn_of(before, *step.exit).outcome == Outcome::blocked;
        if (step.reaches_exit) {
          ASSERT_EQ(next_turn_of(before, *step.exit).origin, at);
        }
        for (std::size_t gene = 0; gene < 3; ++gene) {
          if (!step.gene_parents[gene]) continue;
          ASSERT_EQ(before.cell(*step.gene_parents[gene]).genes[gene], step.inherited[gene]);
        }
      }
      ASSERT_EQ(told.born, game.figures().born);
      ASSERT_EQ(told.died, game.figures().died);
      ASSERT_EQ(told.sites.copies, game.figures().sites.copies);
      ASSERT_EQ(told.sites.helped, game.figures().sites.helped);
      ASSERT_EQ(told.sites.blocked, game.figures().sites.blocked);
    }
  }
  EXPECT_EQ(seen.size(), static_cast<std::size_t>(Outcome::stays_inert) + 1);
}

/// A blinker in row 3, of a red, a green and a blue cell.
Scenario coloured_blinker(Inheritance form) {
  Scenario scenario({6, 6, 1});
  scenario.inheritance = form;
  scenario.start.cells = {{{2, 1, 0}, Genes{255, 0, 30}}, {{2, 2, 0}, Genes{0, 90, 20}}, {{2, 3, 0}, Genes{0, 0, 250}}};
  return scenario;
}

std::vector<std::string> words_after_a_turn(const Scenario& scenario, Position at) {
  const Game before(scenario);
  Game now = before.clone();
  now.advance();
  return in_words(explain_cell(&before, now, at), scenario);
}

TEST(Explain, TellsABirthAndTheDeathToCome) {
  EXPECT_THAT(words_after_a_turn(coloured_blinker(Inheritance::average), {1, 2, 0}),
              ElementsAre("Born in this turn: it had 3 live neighbours, at (3, 2), (3, 3) and (3, 4). "
                          "It inherits its parents' mean: 85, 30, 100.",
                          "Next turn it dies of loneliness: it has 1 live neighbour, and it needs 2 to 3."));
}

TEST(Explain, TellsEachFormOfInheritance) {
  const auto told = [](Inheritance form, int selection = 0) {
    Scenario scenario = coloured_blinker(form);
    scenario.selection = selection;
    return words_after_a_turn(scenario, {1, 2, 0}).front();
  };
  EXPECT_THAT(told(Inheritance::ranked),
              HasSubstr("highest red, 255 from (3, 2); the mean green, 30; and the lowest blue, 20 from (3, 3)."));
  EXPECT_THAT(told(Inheritance::peak), HasSubstr("it inherits red from (3, 2)."));
  EXPECT_THAT(told(Inheritance::crossover), HasSubstr("Its red comes from (3, "));
  EXPECT_THAT(told(Inheritance::clone), HasSubstr("a chance of 33%"));
  EXPECT_THAT(told(Inheritance::clone, 255), HasSubstr("from (3, 2), which had a chance of 99.22%"));
}

TEST(Explain, TellsWhatEachSiteDid) {
  const auto told = [](Site site, Position where, Position asked) {
    Scenario scenario = coloured_blinker(Inheritance::average);
    scenario.sites.pinned = {{where, site}};
    scenario.sites.jump = Position{-2, 3, 0};
    return words_after_a_turn(scenario, asked).front();
  };
  const Position newborn{1, 2, 0};
  EXPECT_THAT(told(Site::contaminated, newborn, newborn),
              HasSubstr("enough for a birth, but the site was contaminated"));
  EXPECT_THAT(told(Site::poisoned, newborn, newborn),
              ::testing::ContainsRegex("Poison took its [a-z]+ from [0-9]+ to 0"));
  EXPECT_THAT(told(Site::radioactive, newborn, newborn), ::testing::ContainsRegex("Radiation (added|took) [0-9]+ "));
  EXPECT_THAT(told(Site::fertile, {1, 1, 0}, {1, 1, 0}), HasSubstr("enough only because the site was fertile"));
  EXPECT_THAT(told(Site::portal, newborn, newborn), HasSubstr("Its portal copied it to (6, 6)."));
  EXPECT_THAT(told(Site::portal, newborn, {5, 5, 0}), HasSubstr("copy of the newborn on the portal at (2, 3)."));
}

TEST(Explain, TellsOfOvercrowdingAndOfANeighbourThatCountsTwice) {
  Scenario scenario({2, 5, 1});
  scenario.start.cells = {{{0, 1, 0}, {}}, {{1, 1, 0}, {}}, {{1, 2, 0}, {}}};
  EXPECT_THAT(in_words(explain_cell(nullptr, Game(scenario), {0, 1, 0}), scenario),
              ElementsAre("Next turn it dies of overcrowding: it has 4 live neighbours, at (2, 2) and (2, 3), and it "
                          "needs 2 to 3. A side this short wraps onto the same cells, so (2, 2) counts twice and "
                          "(2, 3) counts twice."));
}

TEST(Explain, DoesNotCreditTheRuleWithADrawnCellOrTakeAnotherTurnForTheLast) {
  const Game before(coloured_blinker(Inheritance::average));
  Game now = before.clone();
  EXPECT_THROW(explain_cell(&before, now, {}), InputError);
  now.advance();
  now.set_cell({}, {State::alive, {1, 2, 3}, 0});
  const Explanation explanation = explain_cell(&before, now, {});
  EXPECT_TRUE(explanation.drawn && !explanation.last);
  EXPECT_THROW(explain_cell(&before, now, {6, 0, 0}), InputError);
}

TEST(RuleInWords, SaysAnyRule) {
  const auto first = [](std::string_view rule, Edges edges) {
    Scenario scenario({9, 9, 1});
    scenario.rule = parse_rule(rule, scenario.shape);
    scenario.edges = edges;
    return rule_in_words(scenario).front();
  };
  EXPECT_EQ(first("B3/S23", Edges::wrap),
            "A cell has 8 neighbours. It is born if X1 = 3 of them are alive, and survives with X2 = 2 to X3 = 3. "
            "Each edge wraps to the opposite one.");
  EXPECT_THAT(first("B3678/S34678", Edges::walls),
              HasSubstr("3 or 6 to 8 of them alive. It survives with 3, 4 or 6 to 8."));
  EXPECT_THAT(first("B2/S/C3", Edges::none), HasSubstr("None ever survives. A cell that dies fades for 1 turn,"));
  EXPECT_THAT(first("B2-a3/S12", Edges::wrap), HasSubstr("born with 3, or with certain arrangements of 2 of them"));
}

}  // namespace
}  // namespace vida
