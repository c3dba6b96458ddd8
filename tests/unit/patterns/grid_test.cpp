#include "reading.h"

namespace vida {
namespace {

void expect_boards(const std::vector<std::string>& files, const std::string& cells) {
  for (const std::string& bytes : files) {
    expect_drawings({{bytes, cells}});
    if (refusal(bytes).starts_with("accepted")) {
      EXPECT_EQ(pattern_in(bytes).board, pattern_in(bytes).pattern->extent()) << bytes;
    }
  }
}

TEST(Grids, AsProgramsAndSpreadsheetsSaveThem) {
  expect_boards({"0100\n0010\n1110\n",
                 "0 1 0 0\n0 0 1 0\n1 1 1 0 \n\n",
                 "0,1,0,0,\r\n0,0,1,0,\r\n1,1,1,0,\r\n",
                 "0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0",
                 "# board\n0.0e+00 1.0e+00 0.0e+00 0.0e+00\n0 0 1 0\n1 1 1 0\n# end\n",
                 "0,0;1,0;0,0;0,0\n0,0;0,0;1,0;0,0\n1,0;1,0;1,0;0,0\n",
                 "sep=;\nPlaneador;;;;\n;;;;\n;0;1;0;0\n;0;0;1;0\n;1;1;1;0\n;;;;\n",
                 "\"0\",\"1\",\"0\",\"0\"\n\"0\",\"0\",\"1\",\"0\"\n\"1\",\"1\",\"1\",\"0\"\n",
                 ";1;;\n;;1;\n1;1;1;\n",
                 ",x,,\n,,X,\nx,x,x,\n",
                 "[[0 1 0 0]\n [0 0 1 0]\n [1 1 1 0]]\n",
                 "[[0. 1. 0.\n  0.]\n [0. 0. 1.\n  0.]\n [1. 1. 1.\n  0.]]\n",
                 "array([[0, 1, 0, 0],\n       [0, 0, 1, 0],\n       [1, 1, 1, 0]], dtype=uint8)\n",
                 "[[False  True False False]\n [False False  True False]\n [ True  True  True False]]\n",
                 "[[0,1,0,0],[0,0,1,0],[1,1,1,0]]",
                 "[0, 1, 0, 0]\n[0, 0, 1, 0]\n[1, 1, 1, 0]\n",
                 ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n",
                 "0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
                 "   0  1  2  3\n0  0  1  0  0\n1  0  0  1  0\n2  1  1  1  0\n",
                 "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,1,0\n\"3\",1,1,1,0\n",
                 "A,B,C,D\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
                 "| 0 | 1 | 0 | 0 |\n|---|---|---|---|\n| 0 | 0 | 1 | 0 |\n| 1 | 1 | 1 | 0 |\n",
                 "0100\n\n0010\n\n1110\n"},
                ".o../..o./ooo.");
}

TEST(Grids, OfTwoSymbolsUnderATitleAndASize) {
  expect_boards({"-X--\n--X-\nXXX-\n", ".#..\n..#.\n###.\n", "_ @ _ _\n_ _ @ _\n@ @ @ _\n", "·█··\n··█·\n███·\n",
                 "⬜\uFE0F⬛⬜⬜\n⬜⬜⬛⬜\n⬛⬛⬛⬜\n", "3\n4\n-X--\n--X-\nXXX-\n", "Generation 1:\n3 4\n.*..\n..*.\n***.\n",
                 "Glider\n======\n4x3\n0100\n0010\n1110\n", "N = 3\n-------\n0100\n0010\n1110\n",
                 "########\n.#..\n..#.\n###.\n", "3,4\n0,1,0,0\n0,0,1,0\n1,1,1,0\n"},
                ".o../..o./ooo.");
  expect_boards({"####\n#..#\n####\n"}, "oooo/o..o/oooo");
  expect_boards(
      {"0,1,0\n0,0,1\n1,1,1\n", "3 3\n0 1 0\n0 0 1\n1 1 1\n", "0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "\t1\n\t\t1\n1\t1\t1\n"},
      ".o./..o/ooo");
  expect_boards({"1 1\n1 1\n", "11\n11\n"}, "oo/oo");
  std::string margin;
  for (int row = 0; row < 300; ++row) margin += "...\n";
  EXPECT_EQ(pattern_in(margin + ".#.\n").board, (Shape{301, 3, 1}));
}

TEST(Grids, BlankLinesPartPlanes) {
  expect_boards({"010\n000\n\n000\n001\n", "Plano 1\n0 1 0\n0 0 0\nPlano 2\n0 0 0\n0 0 1\n",
                 "[[[0 1 0]\n  [0 0 0]]\n\n [[0 0 0]\n  [0 0 1]]]\n", "[[[0,1,0],[0,0,0]],[[0,0,0],[0,0,1]]]",
                 "0;1;0\n0;0;0\n;;\n0;0;0\n0;0;1\n", "0 1 0\n0 0 0\n# New slice\n0 0 0\n0 0 1\n# New slice\n"},
                ".o./...|.../..o");
}

TEST(Grids, RefuseWhatTheyCannotBeSureOf) {
  expect_refusals({{"0100\n001\n1110\n", "line 2: this row of the grid has 3 cells"},
                   {"010\n0010\n1110\n", "line 2: this row of the grid has 4 cells"},
                   {"0200\n0010\n1110\n", "line 1: \"2\" is not a cell"},
                   {"0 1 0 0\n0 0 1 0\n1 1 0.5 0\n", "line 3: \"0.5\" is not a cell"},
                   {"-X--\n--O-\nXXX-\n", "line 2"},
                   {"0100\n0010\n\n1110\n", "plane 2 has 1 rows"},
                   {"0100\n0010\nGeneration 2\n0100\n0010\n", "line 3"},
                   {"[[0 0 0 ... 0 0 0]\n [0 1 0 ... 0 0 0]]\n", "left out"}});
  EXPECT_THAT(pattern_in("4 4\n0100\n0010\n1110\n").warnings, ElementsAre(HasSubstr("3x4, which is not the size")));
  EXPECT_THAT(pattern_in("Glider\n3 4\n0100\n0010\n1110\n").warnings, IsEmpty());
}

TEST(Grids, LeaveOtherFormatsAlone) {
  for (const char* bytes : {".O.\n..O\nOOO\n", "Generation 1\n.*.\n..*\n***\n", "OO\nOO\n", "1,1\n2,1\n3,1\n",
                            "5,7\n1,1\n1,1\n", "1,1,1\n1,1,1\n2,1,1\n", "1,2,3\n1,1,1\n1,1,1\n",
                            "# row,column\n1,1\n1,1\n", "#Life 1.06\n0 1\n1 0\n0 0\n", "1,1,1,0,0,1\n1,2,1,0,0,1\n"}) {
    EXPECT_FALSE(pattern_in(bytes).board) << bytes;
  }
}

}  // namespace
}  // namespace vida
