// Reading and writing a board that is a tree, and the tree as a value.
#include "vida/tree.h"

#include <gtest/gtest.h>

#include <map>
#include <tuple>

#include "games.h"
#include "vida/error.h"

namespace vida::test {
namespace {

Scenario small_soup(bool flat, std::uint64_t seed) {
  return flat ? soup({45, 70, 1}, "B3/S23", seed) : soup({11, 19, 13}, "B5/S4..6", seed, 0.2);
}

auto blocks_of(const Game& game, const Box& box, std::int64_t side) {
  std::map<std::tuple<std::int64_t, std::int64_t, std::int64_t>, double> blocks;
  game.for_each_block(box, side, [&](Position at, const Block& block) {
    EXPECT_TRUE(blocks.emplace(std::tuple(at.row, at.column, at.plane), block.alive).second);
  });
  return blocks;
}

TEST(TreeBoard, IsEditedAndReadAsADenseOne) {
  Chance chance(8);
  for (const bool flat : {true, false}) {
    Game game = played_by(Stepping::hashlife, small_soup(flat, 9));
    Game dense = played_by(Stepping::dense, small_soup(flat, 9));
    const Cells stamp(played_by(Stepping::dense, small_soup(flat, 10)));
    const std::int64_t reach = flat ? 150 : 25;
    for (int edit = 0; edit < 30; ++edit) {
      const Position at = chance.within(reach, flat);
      const Box box = chance.box(reach, flat);
      const Tree tree(stamp, chance.within(1000, flat));
      Row row;
      dense.read_part({5, -3, flat ? 0 : 4}, 100, row);
      for (Game* edited : {&game, &dense}) {
        switch (edit % 6) {
          case 0: edited->set_cell(at, {State::alive}); break;
          case 1: edited->write(stamp, at); break;
          case 2: edited->write(tree, at); break;
          case 3: edited->write_part(at, 100, row); break;
          case 4: edited->clear({at, {box.shape.rows / 2, box.shape.columns / 2, box.shape.planes}}); break;
          default: edited->advance(3);
        }
      }
      ASSERT_TRUE(same_game(game, dense)) << edit;
      ASSERT_EQ(Cells(game, box), Cells(dense, box));
      for (const std::int64_t side : {std::int64_t{3}, std::int64_t{16}, chance.between(9, reach)}) {
        ASSERT_EQ(blocks_of(game, box, side), blocks_of(dense, box, side)) << side;
      }
    }
  }
}

TEST(TreeBoard, AnEditThawsOnlyIfItChangesACell) {
  Game game = played_by(Stepping::hashlife,
                        with_cells(open_scenario({4, 4, 1}, "B3/S23"), {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}}));
  game.advance(5);
  game.set_cell({0, 0, 0}, {State::alive});
  game.set_cell({-500, 9, 0}, {});
  EXPECT_TRUE(game.figures().frozen());
  Game copy = game.clone();
  game.set_cell({-500, 9, 0}, {State::alive});
  EXPECT_FALSE(game.figures().frozen());
  EXPECT_EQ(copy.bounds(), (Box{{}, {2, 2, 1}}));
}

TEST(TreeBoard, BlocksOfAnySizeAreCountedWithoutVisitingCells) {
  constexpr std::int64_t kTurns = std::int64_t{1} << 40;
  constexpr std::int64_t kSide = kTurns / 4;
  Game game = played_by(Stepping::hashlife, with_cells(open_scenario({7, 7, 1}, "B12345678/S012345678"), {{}}));
  game.advance(kTurns);
  const auto blocks = blocks_of(game, *game.bounds(), kSide);
  EXPECT_EQ(blocks.size(), 9 * 9);
  EXPECT_EQ(blocks.at({3, 5, 0}), 0x1p76);
  EXPECT_EQ(blocks.at({8, 5, 0}), 0x1p38);
  EXPECT_EQ(blocks.at({8, 8, 0}), 1);
}

TEST(Tree, EqualCellsGiveEqualNumbersThatGiveTheCellsBack) {
  Chance chance(11);
  for (const bool flat : {true, false, true, false}) {
    const Scenario scenario = small_soup(flat, chance.word() / 2);
    Game game = played_by(Stepping::hashlife, scenario);
    Game dense = played_by(Stepping::dense, scenario);
    game.advance(9);
    dense.advance(9);
    const Position centre = chance.within(kFarthest - 1, flat);
    const TreeNodes nodes = Tree(game).nodes(centre);
    EXPECT_EQ(nodes, Tree(Cells(dense), dense.bounds()->corner).nodes(centre));
    const Tree tree(nodes);
    EXPECT_EQ(tree.alive(), dense.figures().alive);
    EXPECT_EQ(Cells(tree, tree.box().corner), Cells(dense));

    // Moved so far that its centre cannot follow.
    Game far = played_by(Stepping::hashlife, open_scenario(scenario.shape, "B5/S4..6"));
    const Position corner{centre.row > 0 ? kFarthest - 100 : 1 - kFarthest, 0, 0};
    far.write(tree, corner);
    EXPECT_EQ(Cells(far), Cells(tree, corner));
    EXPECT_EQ(Tree(tree, corner).nodes(centre), Tree(far).nodes(centre));
  }
}

TEST(Tree, ItsNumbersAreThoseOfTheHeader) {
  const Tree flat(TreeNodes{true, {100, 200, 0}, {1U << (8 * 2 + 5)}, {{0, 1, 0, 0}}});
  EXPECT_EQ(flat.box(), (Box{{94, 205, 0}, {1, 1, 1}}));
  const Tree cube(TreeNodes{false, {100, 200, 300}, {1U << (16 * 1 + 4 * 2 + 3)}, {{0, 0, 0, 0, 0, 0, 1, 0}}});
  EXPECT_EQ(cube.box(), (Box{{102, 199, 301}, {1, 1, 1}}));
  EXPECT_TRUE(Tree(TreeNodes{}).box().empty());
}

TEST(Tree, RefusesNumbersThatAreNoTree) {
  TreeNodes deep{true, {}, {1}, std::vector<std::vector<std::uint32_t>>(61, {1, 0, 0, 0})};
  EXPECT_THROW(Tree{deep}, InputError);  // Its cell is at -2^63.
  deep.levels.assign(62, {0, 0, 0, 0});
  for (const TreeNodes& nodes :
       {deep, TreeNodes{true, {}, {1}, {{2, 0, 0, 0}}}, TreeNodes{true, {}, {1}, {{1, 0, 0}}},
        TreeNodes{false, {}, {1}, {{1, 0, 0, 0}}}, TreeNodes{true, {}, {1}, {{1, 0, 0, 0}, {}}},
        TreeNodes{true, {}, {1}, {{1, 0, 0, 0}, {0, 0, 0, 2}}}, TreeNodes{true, {kFarthest, 0, 0}, {}, {}},
        TreeNodes{true, {kFarthest - 1, 0, 0}, {256}, {{0, 0, 0, 1}}}}) {
    EXPECT_THROW(Tree{nodes}, InputError);
  }
}

}  // namespace
}  // namespace vida::test
