// Boxes, orientations and patterns as values.
#include "vida/cells.h"

#include <set>

#include "trials.h"

namespace vida::test {
namespace {

Cells live_cells(std::initializer_list<Position> places) {
  std::vector<Pattern::Run> runs;
  for (const Position at : places) runs.push_back({at, 1, 0, {}});
  return Cells(std::move(runs));
}

TEST(Boxes, OverlapAndJoin) {
  const Box a = Box::between({-2, 0, 0}, {3, 4, 0});
  const Box b = Box::between({3, 2, 0}, {9, 9, 5});
  EXPECT_EQ(a.shape, (Shape{6, 5, 1}));
  EXPECT_EQ(a.overlap(b), Box::between({3, 2, 0}, {3, 4, 0}));
  EXPECT_EQ(a.joined(b), Box::between({-2, 0, 0}, {9, 9, 5}));
  EXPECT_TRUE(a.overlap(Box::between({4, 0, 0}, {5, 5, 0})).empty());
  EXPECT_EQ(a.joined({}), a);
  EXPECT_TRUE(Box::everywhere().contains(a));
  EXPECT_FALSE(a.contains(b));
  EXPECT_EQ(Box::everywhere().shape.cells(), UINT64_MAX);
}

TEST(Cells, JoinTheirRunsAndLetALaterOneOverride) {
  const Cells cells({{{5, 7, 0}, 2, 0, {}}, {{5, 3, 0}, 4, 0, {}}, {{5, 5, 0}, 1, 0, Genes{1, 2, 3}}});
  EXPECT_EQ(cells.box(), Box::between({5, 3, 0}, {5, 8, 0}));
  EXPECT_EQ(cells.alive(), 6);
  EXPECT_EQ(cells.runs().size(), 3);
  EXPECT_EQ(cells.without_genes().runs().size(), 1);
}

TEST(Cells, TurnClockwiseAndFlip) {
  const Cells hook = live_cells({{0, 0, 0}, {0, 1, 0}, {0, 2, 0}, {1, 0, 0}});
  EXPECT_EQ(hook.oriented(Orientation::turn(1)), live_cells({{0, 1, 0}, {1, 1, 0}, {2, 1, 0}, {0, 0, 0}}));
  EXPECT_EQ(hook.oriented(Orientation::flip(Axis::rows)), live_cells({{1, 0, 0}, {1, 1, 0}, {1, 2, 0}, {0, 0, 0}}));
  EXPECT_EQ(Orientation::turn(-1), Orientation::turn(3));
}

TEST(Cells, HaveAsManyFormsAsTheyLackSymmetries) {
  const Cells twisted = live_cells({{0, 0, 0}, {0, 1, 0}, {0, 2, 0}, {0, 3, 0}, {1, 0, 0}, {2, 0, 0}, {2, 0, 1}});
  std::set<std::uint64_t> forms;
  for (const Orientation& first : Orientation::all(false)) {
    forms.insert(twisted.oriented(first).hash());
    for (const Orientation& next : Orientation::all(true)) {
      ASSERT_EQ(twisted.oriented(first).oriented(next), twisted.oriented(first.then(next)));
    }
  }
  EXPECT_EQ(forms.size(), 48);
}

TEST(Cells, AreTheSameWhereverTheyStand) {
  const Cells here = live_cells({{0, 0, 0}, {1, 2, 0}});
  const Cells there = here.moved({-9, 1'000'000'000'000, 0});
  EXPECT_NE(here, there);
  EXPECT_TRUE(here.same_as(there));
  EXPECT_EQ(here.hash(), there.hash());
  EXPECT_EQ(Cells(there, here.box().corner), here);
}

}  // namespace
}  // namespace vida::test
