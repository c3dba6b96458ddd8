// The search's own steppers, held against Game.
#include <gtest/gtest.h>

#include "analysis/search/soup_maker.h"
#include "analysis/search/soup_player.h"
#include "system/machine.h"
#include "unit/census/helpers.h"
#include "vida/census.h"
#include "vida/search.h"

namespace vida {
namespace {

Soups soups_for(const std::string& rule, Shape size, const std::string& symmetry = "C1") {
  Soups soups = Soups::usual(parse_rule(rule, size), size.flat());
  soups.size = size;
  soups.symmetry = symmetry;
  return soups;
}

TEST(Soups, AGridPlaysAsAGameDoesWithEveryInstructionSet) {
  const std::vector<std::pair<std::string, Shape>> rules{
      {"B3/S23", {9, 9}},       {"B3/S23", {9, 70}},       {"B2/S", {5, 5}},        {"B3678/S34678", {20, 20}},
      {"B2/S34H", {9, 9}},      {"B1/S1V", {3, 3}},        {"B2-a/S12", {9, 9}},    {"B3-j6i/S23-c4i", {12, 70}},
      {"B5/S45", {6, 6, 6}},    {"B4/S9..17", {4, 60, 4}}, {"B3/S3H", {4, 4, 4}},   {"B1/S0..2F", {2, 2, 2}},
      {"B6/S8..12", {7, 7, 7}}, {"B3/S2..9E", {4, 4, 4}},  {"B2/S1..8C", {4, 4, 4}}};
  const std::string usual = instruction_set();
  for (const auto& [rule, size] : rules) {
    Game game(soup_scenario(soups_for(rule, size), 7), {1});
    const Points start = points_in(game);
    const int turns = size.flat() ? 40 : 9;
    game.advance(turns);
    for (const std::string& set : instruction_sets()) {
      force_instruction_set(set);
      const GridRule kernels(game.scenario().rule, size.flat());
      Grid grid(kernels);
      ASSERT_TRUE(grid.lay(start));
      for (int turn = 0; turn < turns; ++turn) ASSERT_TRUE(grid.step());
      Points cells;
      grid.read(cells);
      EXPECT_EQ(cells, points_in(game)) << rule << ' ' << set;
    }
    force_instruction_set(usual);
  }
}

void expect_the_ash_of_a_game(const Soups& soups, std::uint64_t count) {
  Classifier classifier(soups.rule, soups.size.flat());
  const auto player = (soups.size.flat() ? flat_soup_player : solid_soup_player)(classifier, 3000);
  std::uint64_t with_ash = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    Game game(soup_scenario(soups, seed), {1});
    const std::optional<SettledSoup> settled = player->play(points_in(game));
    if (!settled) continue;
    // Later than the player went, so that what it foresaw is checked too.
    game.advance(settled->turn + 101);
    EXPECT_EQ(settled->ash.cells(settled->turn + 101), points_in(game))
        << to_string(soups.rule, soups.size) << ' ' << seed;
    with_ash += settled->ash.groups.empty() ? 0 : 1;
  }
  EXPECT_GT(with_ash, count / 20);
}

TEST(Soups, TilesAndLiftedSpaceshipsLeaveTheAshOfAGame) {
  expect_the_ash_of_a_game(soups_for("B3/S23", {16, 16}), 40);
  expect_the_ash_of_a_game(soups_for("B3/S23", {8, 8}, "C2_4"), 10);
  expect_the_ash_of_a_game(soups_for("B368/S245", {16, 16}), 10);
  expect_the_ash_of_a_game(soups_for("B2/S34H", {16, 16}), 10);
  expect_the_ash_of_a_game(soups_for("B3/S2-i34q", {16, 16}), 10);
}

TEST(Soups, TilesPlayAlikeWithEveryInstructionSet) {
  const Soups soups = soups_for("B3/S23", {16, 16});
  const std::string usual = instruction_set();
  const SearchResult expected = search(soups, {3, 1});
  for (const std::string& set : instruction_sets()) {
    force_instruction_set(set);
    EXPECT_EQ(search(soups, {3, 1}).objects, expected.objects) << set;
  }
  force_instruction_set(usual);
}

TEST(Soups, SolidSoupsLeaveTheAshOfAGame) {
  expect_the_ash_of_a_game(soups_for("4555", {8, 8, 8}), 60);
  expect_the_ash_of_a_game(soups_for("5766", {8, 8, 8}, "mirror"), 40);
}

TEST(Soups, ASearchIsTheSumOfItsSoupsCensuses) {
  for (Soups soups : {soups_for("B3/S23", {6, 6}), soups_for("5766", {8, 8, 8}), soups_for("B3/S1", {16, 16})}) {
    soups.seed = 100;
    Counted expected;
    Lifespan longest;
    for (std::uint64_t seed = 100; seed < 112; ++seed) {
      const Census one = census(Game(soup_scenario(soups, seed), {1}));
      for (const ObjectCount& object : one.objects) expected[object.code] += object.count;
      if (one.turn > longest.turns) longest = {seed, one.turn};
    }
    const SearchResult found = search(soups, {12, 2});
    EXPECT_EQ(by_code(found.objects), expected);
    EXPECT_EQ(found.longest_lived, longest);
  }
}

TEST(Soups, EachSymmetryKeepsAsManyOrientationsAsItsNameSays) {
  const std::map<std::string, std::size_t> solid{{"C1", 1},        {"mirror", 2},  {"mirror2", 4}, {"mirror3", 8},
                                                 {"diagonal", 2},  {"rotate2", 2}, {"rotate3", 3}, {"rotate4", 4},
                                                 {"inversion", 2}, {"square", 8},  {"cube", 48}};
  for (const Shape size : {Shape{16, 16}, Shape{7, 7, 7}, Shape{8, 8, 8}}) {
    for (const std::string& name : symmetries(size.flat())) {
      const Cells soup(Game(soup_scenario(soups_for("B3/S2,3", size, name), 1), {1}));
      std::size_t kept = 0;
      for (const Orientation& way : Orientation::all(size.flat())) kept += soup.oriented(way).same_as(soup) ? 1 : 0;
      EXPECT_EQ(kept, size.flat() ? static_cast<std::size_t>(name[1] - '0') : solid.at(name)) << name;
    }
  }
}

TEST(Soups, AFlatSymmetrysEndingTellsWhereItsCentreIs) {
  const std::map<std::string, Shape> sizes{{"C2_1", {31, 31}},  {"C2_2", {32, 31}},  {"C4_4", {32, 32}},
                                           {"D2_+1", {31, 16}}, {"D2_+2", {32, 16}}, {"D4_+2", {31, 32}},
                                           {"D4_x1", {31, 31}}, {"D8_4", {32, 32}}};
  for (const auto& [name, size] : sizes) {
    EXPECT_EQ(soup_scenario(soups_for("B3/S23", {16, 16}, name), 1).start.pattern->extent(), size) << name;
  }
}

}  // namespace
}  // namespace vida
