#include "vida/census.h"

#include <gtest/gtest.h>

#include "unit/census/helpers.h"

namespace vida {
namespace {

/// It flies down and to the right.
Cells glider_at(Position corner) { return coded("xs0_456", corner); }

Counted objects_of(const std::vector<Cells>& patterns) { return by_code(census(game_with(patterns)).objects); }

TEST(Census, PseudoObjectsCountAsTheirParts) {
  EXPECT_EQ(objects_of({coded("xs8_rr")}), (Counted{{"xs4_33", 2}}));
  EXPECT_EQ(objects_of({coded("xs16_rr0rr")}), (Counted{{"xs4_33", 4}}));
  const Cells upright = coded("xp2_7");
  const Cells level = upright.oriented(Orientation::turn(1));
  EXPECT_EQ(objects_of({level.moved({0, 2}), upright.moved({2, 0}), upright.moved({2, 6}), level.moved({6, 2})}),
            (Counted{{"xp2_7", 4}}));
}

TEST(Census, IslandsThatNeedEachOtherAreOneObject) {
  for (const char* code : {"xs10_32qr", "xs6_39c", "xs12_raar", "xs12_g8o653z11", "xp2_318c"}) {
    EXPECT_EQ(objects_of({coded(code)}), (Counted{{code, 1}}));
  }
}

TEST(Census, AQueenBeeIsOneWithItsDistantBlocks) {
  const Census found = census(game_with({coded("xp30_w33z8kqrqk8zzzx33"), coded("xs4_33", {0, 12})}));
  EXPECT_EQ(found.settled_at, 0U);
  EXPECT_EQ(by_code(found.objects), (Counted{{"xp30_w33z8kqrqk8zzzx33", 1}, {"xs4_33", 1}}));
}

TEST(Census, ObjectsThatWillMeetHaveNotSettled) {
  const Game game = game_with({glider_at({0, 0}), coded("xs4_33", {1000, 1000})});
  const Census early = census(game, {1000});
  EXPECT_FALSE(early.settled_at);
  EXPECT_EQ(by_code(early.objects), (Counted{{"xq4_153", 1}, {"xs4_33", 1}}));
  EXPECT_GT(census(game).settled_at, 3900U);
  EXPECT_EQ(census(game_with({glider_at({0, 0}), coded("xs4_33", {1000, 1020})})).settled_at, 0U);
}

TEST(Census, OnATorusObjectsLieAcrossEdgesAndGlidersComeRound) {
  const Scenario torus = space_of("B3/S23", {20, 30}, Edges::wrap);
  const Game corners =
      game_with({coded("xs1_1"), coded("xs1_1", {19, 0}), coded("xs1_1", {0, 29}), coded("xs1_1", {19, 29})}, torus);
  EXPECT_EQ(by_code(census(corners).objects), (Counted{{"xs4_33", 1}}));
  EXPECT_GT(census(game_with({glider_at({8, 8}), coded("xs4_33", {2, 2})}, torus)).settled_at, 0U);
  const Census passing =
      census(game_with({glider_at({0, 0}), coded("xs4_33", {0, 15})}, space_of("B3/S23", {30, 30}, Edges::wrap)));
  EXPECT_EQ(passing.settled_at, 0U);
  EXPECT_EQ(by_code(passing.objects), (Counted{{"xq4_153", 1}, {"xs4_33", 1}}));
}

TEST(Census, WhatRingsATorusIsNoObject) {
  const Census found = census(game_with({coded("xs0_555555")}, space_of("B3/S23", {4, 6}, Edges::wrap)));
  EXPECT_FALSE(found.settled_at);
  EXPECT_EQ(found.other_cells, 12U);
  EXPECT_LT(found.turn, 1000U);
}

TEST(Census, ItsTurnIsTheFirstAtWhichTheBoardIsSettled) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Scenario soup = seed % 3 == 2 ? space_of("5766", {8, 8, 8})
                                  : space_of("B3/S23", {12, 12}, seed % 3 == 0 ? Edges::none : Edges::wrap);
    soup.seed = seed;
    soup.start.density = 0.4;
    Game game(soup, {1});
    const Census found = census(game);
    ASSERT_GT(found.settled_at, 0U) << seed;
    game.advance(found.turn - 1);
    EXPECT_FALSE(census(game, {0}).settled_at) << seed;
    game.advance();
    EXPECT_EQ(game.figures().alive, found.alive) << seed;
    EXPECT_EQ(census(game).settled_at, 0U) << seed;
  }
}

TEST(Census, ItStopsWhenAsked) {
  const Census found =
      census(game_with({coded("xs0_472")}), {100'000, [](std::uint64_t played) { return played >= 200; }});
  EXPECT_FALSE(found.settled_at);
  EXPECT_LT(found.turn, 400U);
}

}  // namespace
}  // namespace vida
