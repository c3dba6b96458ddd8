#include "analysis/objects/codes.h"

#include <gtest/gtest.h>

#include <random>

#include "unit/census/helpers.h"
#include "vida/census.h"
#include "vida/error.h"

namespace vida {
namespace {

TEST(Codes, RunsOfZerosAreSpeltAsApgcodesHaveThem) {
  const std::map<std::int32_t, std::string> spellings{{0, "11"},     {1, "101"},     {2, "1w1"},
                                                      {3, "1x1"},    {4, "1y01"},    {39, "1yz1"},
                                                      {40, "1yz01"}, {43, "1yzy01"}, {79, "1yzyz01"}};
  for (const auto& [zeros, spelling] : spellings) EXPECT_EQ(spell_cells({{0, 0, 0}, {0, 0, zeros + 1}}), spelling);
}

TEST(Codes, EmptyStripsAndPlanesKeepTheirPlaces) { EXPECT_EQ(spell_cells({{0, 11, 0}, {2, 0, 1}}), "zz2--01"); }

TEST(Codes, AnyCellsAreReadBack) {
  std::mt19937 random(1);
  const auto below = [&](unsigned end) { return static_cast<std::int32_t>(random() % end); };
  for (int trial = 0; trial < 200; ++trial) {
    Points cells(1 + random() % 12);
    for (Point& cell : cells) cell = {below(4), below(14), below(130)};
    to_corner(cells);
    sort_points(cells);
    const CodedPattern pattern = read_code("x3s0_" + spell_cells(cells)).value();
    Points read;
    for (const Position at : pattern.cells) read.push_back(point_of(at));
    EXPECT_EQ(read, cells);
    EXPECT_FALSE(pattern.flat);
  }
}

TEST(Codes, OtherWordsAreNoCodesAndBrokenOnesAreRefused) {
  for (const char* word : {"", "x", "xs", "xs4", "xs_33", "glider", "xq.rle", "x4s4_33", "axs4_33"}) {
    EXPECT_FALSE(read_code(word)) << word;
  }
  for (const char* code : {"xs4_", "xs5_33", "xs4_3!3", "xp2_7y", "xs4_3-3", "xp2_7y-"}) {
    EXPECT_THROW(read_code(code), InputError) << code;
  }
}

TEST(Codes, EachNeighbourhoodHasItsOrientations) {
  const auto count = [](const char* rule, Shape shape) {
    return orientations_of(parse_rule(rule, shape), shape.flat()).size();
  };
  EXPECT_EQ(count("B3/S23", {9, 9}), 8U);
  EXPECT_EQ(count("B2/S34H", {9, 9}), 12U);
  EXPECT_EQ(count("B5/S45", {9, 9, 9}), 48U);
  EXPECT_EQ(count("B3/S3H", {9, 9, 9}), 48U);
}

TEST(Codes, AnObjectHasOneInEveryPhaseAndOrientation) {
  const std::vector<std::pair<std::string, Scenario>> objects{{"xq4_27deee6", space_of("B3/S23")},
                                                              {"xp15_4r4z4r4", space_of("B3/S23")},
                                                              {"x3q4_66-996", space_of("4555", {8, 8, 8})},
                                                              {"x3q4_153-153", space_of("5766", {8, 8, 8})}};
  for (const auto& [code, space] : objects) {
    std::uint64_t phase = 0;
    for (const Orientation& orientation : Orientation::all(space.shape.flat())) {
      Game game = game_with({coded(code, {}, orientation)}, space);
      game.advance(phase += 7);
      const Census found = census(game);
      EXPECT_EQ(by_code(found.objects), (Counted{{code, 1}}));
      EXPECT_EQ(found.settled_at, 0U);
    }
  }
}

TEST(Codes, SpeedsAreWrittenAsTheFieldDoes) {
  EXPECT_EQ(speed_text({1, -1, 0}, 4), "c/4");
  EXPECT_EQ(speed_text({0, -2, 0}, 4), "c/2");
  EXPECT_EQ(speed_text({2, 0, 0}, 7), "2c/7");
  EXPECT_EQ(speed_text({0, 0, 10}, 10), "c");
  EXPECT_EQ(speed_text({-1, -2, 0}, 6), "(2,1)c/6");
}

}  // namespace
}  // namespace vida
