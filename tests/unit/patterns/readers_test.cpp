#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "formats/patterns/builtin_patterns.h"
#include "formats/patterns/pattern_file.h"
#include "reading.h"

namespace vida {
namespace {

using namespace std::string_literals;

std::string widened(std::string_view ascii, std::size_t unit, bool big_endian) {
  std::string bytes(ascii.size() * unit, '\0');
  for (std::size_t i = 0; i < ascii.size(); ++i) bytes[i * unit + (big_endian ? unit - 1 : 0)] = ascii[i];
  return bytes;
}

std::string text_in(std::string bytes) { return read_text(Source::from_bytes(std::move(bytes), "f"), 1'000'000); }

TEST(Text, ComesOutAsUtf8WhateverItWasSavedAs) {
  const std::string clean = "a = 1\nb\n";
  EXPECT_EQ(text_in("\xef\xbb\xbf" + clean), clean);
  EXPECT_EQ(text_in("\xff\xfe" + widened("a = 1\r\nb\r\n", 2, false)), clean);
  EXPECT_EQ(text_in("\xfe\xff" + widened(clean, 2, true)), clean);
  EXPECT_EQ(text_in(widened(clean, 2, false)), clean);
  EXPECT_EQ(text_in(widened(clean, 2, true)), clean);
  EXPECT_EQ(text_in("\xff\xfe\0\0"s + widened(clean, 4, false)), clean);
  EXPECT_EQ(text_in("a\xc2\xa0= 1\rb\r\r\n\x1a"), clean);
  EXPECT_EQ(text_in("ca\xf1\xf3n, cañón"), "cañón, cañón");
  EXPECT_EQ(text_in("\xff\xfe\x3d\xd8\x00\xde"s), "😀");
  EXPECT_EQ(text_in("a\r\r\rb"), "a\n\n\nb");
}

TEST(Text, CharactersAndLineEndsMayCrossBlocks) {
  for (std::size_t before = 65'528; before < 65'538; ++before) {
    const std::string start(before, 'a');
    EXPECT_TRUE(text_in(start + "😀\r\nñ") == start + "😀\nñ") << before;
  }
}

TEST(Text, StopsAtItsLimit) { EXPECT_THROW(read_text(Source::from_bytes("12345", "f"), 4), InputError); }

TEST(FileKinds, GoByContent) {
  const std::vector<std::pair<std::string, FileKind>> cases{{"# My game\nsize = [20, 30, 10]\n", FileKind::scenario},
                                                            {"[start]\ncells = [\n[1, 2, 3],\n]\n", FileKind::scenario},
                                                            {"rule = \"B3/S23\" # bo$2bo$3o!\n", FileKind::scenario},
                                                            {"sise = 3\n", FileKind::scenario},
                                                            {"size = [9, 9]\nx = 3\n", FileKind::scenario},
                                                            {std::string(kSavedGameMagic), FileKind::saved_game},
                                                            {"period = 4\nx = 3, y = 3\nbo$2bo$3o!", FileKind::rle},
                                                            {"3o!", FileKind::rle},
                                                            {"3D version=1\nx=1 y=1 z=1\no!", FileKind::rle3},
                                                            {"x=1 y=1 z=1 rule=3D4/5\no!", FileKind::rle3},
                                                            {"OOO\n", FileKind::cells},
                                                            {"#Life 1.05\n*\n", FileKind::life105},
                                                            {"#P 1 1\n*\n", FileKind::life105},
                                                            {"#life 1.06\n1 1\n", FileKind::life106},
                                                            {"[M2] (golly)\n", FileKind::macrocell},
                                                            {"3D cells\nfila;columna\n", FileKind::cell_list},
                                                            {"[1, 2, 3]\n", FileKind::cell_list},
                                                            {"N = 20\nrow,column\n1,2\n", FileKind::cell_list},
                                                            {"Glider 3 3\nbo$2bo$3o!\n", FileKind::rle},
                                                            {"1 2\n", FileKind::cell_list}};
  for (const auto& [bytes, kind] : cases) EXPECT_EQ(file_kind(Source::from_bytes(bytes, "f")), kind) << bytes;
}

TEST(FileKinds, OthersAreNamed) {
  expect_refusals({{"", "f: it is empty"},
                   {"\xef\xbb\xbf \r\n", "empty"},
                   {"#C nothing else\n", "only comments"},
                   {"\x89PNG\r\n\x1a\n", "picture"},
                   {"BM6\x01\0\0\0\0\0\0\x36\0"s, "picture"},
                   {"PK\x03\x04", "spreadsheet"},
                   {"\x7f"
                    "ELF\x02\x01\x01\0\0\0\0\0"s,
                    "binary"},
                   {"<!DOCTYPE html>\n", "web page"},
                   {"#MCell 2.0\n", "MCell"},
                   {"@RULE WireWorld\n", "rule table"},
                   {"turn,alive,born\n0,5,0\n", "figures"},
                   {"\nDear diary\n", "line 2: \"Dear diary\" is not"},
                   {"tablero 12 15\ncelula 4 5\nfin\n", "go in a scenario"},
                   {"[[2,3],[3,4]]", "JSON"},
                   {"[\n [2, 3],\n [3, 4]\n]\n", "JSON"},
                   {"[{\"row\": 1, \"column\": 2}]", "JSON"},
                   {"{\"cells\": []}", "JSON"},
                   {"local g = golly()\ng.parse([[\nbo$2bo$3o!]])\n", "script"},
                   {"# A gun\nimport golly as g\n3o!", "script"},
                   {"from glife import *\n3o!", "script"},
                   {"--[[\n3o!\n]]", "script"},
                   {"#!/bin/sh\n3o!", "script"},
                   {"RIFF\x10\0\0\0WEBPVP8 "s, "picture"},
                   {"<svg width=\"3\">", "picture"},
                   {"P2\n2 2\n255\n0 255\n255 0\n", "picture"},
                   {"size = [3, 3]\n", "this is a scenario"}});
}

TEST(Rle, AGliderAsPeopleSaveIt) {
  expect_gliders({"bo$2bo$3o!", "\uFEFFbo$2bo$3o!", "   bo$2bo$3o!", " #C x\n x = 3, y = 3\n bo$2bo\n $3o!",
                  "X = 3, Y = 3\nbo$2bo$3o!", "Look at this glider!\nbo$2bo$3o!", "Bob\nbo$2bo$3o!", "BO$2BO$3O!",
                  "A glider, 3 by 3, B3/S23:\nx=3,y=3\nbo$2bo$3o!", "```rle\nbo$2bo$3o!\n```\n", "bo$2\nbo$3\r\no!",
                  "bo$ 2b o$\n#C between\n3o! and more\nx = 1, y = 1\no!", ".A$2.A$3A!", "bx$bby$3z$!",
                  "#O Ekstr\xf6m\rx = 3, y = 3\rbo$2bo$3o!", "\xff\xfe" + widened("bo$2bo$3o!", 2, false)});
}

TEST(Fences, NothingBesideThemIsDropped) {
  expect_gliders({"```.O.\n..O\nOOO\n```", "```.O.\n..O\nOOO```", "```golly\n.O.\n..O\nOOO\n  ```\n", "`bo$2bo$3o!`",
                  "```bo$2bo$3o!```", "```rle bo$2bo$3o!```", "```bo\n$2bo$3o!",
                  "Here it is: ```.O.\n..O\nOOO``` Enjoy!", "[code].O.\n..O\nOOO[/code]",
                  "[quote=\"a\"][CODE]\n.O.\n..O\nOOO\n[/CODE][/quote]", "<pre>.O.\n..O\nOOO</pre>",
                  "```010\n001\n111```", "```1,2\n2,3\n3,1\n3,2\n3,3```", "```.#.\n..#\n###```",
                  "#C use ``` or [code] here\nbo$2bo$3o!", "local variation\nbo$2bo$3o!"});
  for (const std::string before : {"```", "[code]", "Code: Select all", "Try this one: ", "> "}) {
    const PatternFile file = pattern_in(before + "x = 3, y = 3, rule = B36/S23:T7,5\nbo$2bo$3o!");
    EXPECT_EQ(file.rule, "B36/S23") << before;
    EXPECT_EQ(file.board, (Shape{5, 7, 1})) << before;
    EXPECT_THAT(file.warnings, IsEmpty()) << before;
  }
  expect_gliders(
      {"Found at x = 20, y = 30\nx = 3, y = 3\nbo$2bo$3o!", "Board x = 3, y = 3\nrow,column\n1,2\n2,3\n3,1\n3,2\n3,3"});
  expect_refusals({{"[code]bo$2b?$3o!", "column 12"}});
}

TEST(Rle, ACountBeforeARowsEndSkipsRows) { EXPECT_EQ(drawing("2o3$2o!"), "oo/../../oo"); }

TEST(Rle, ALineMayBeOfAnyLength) {
  std::string runs;
  for (int i = 0; i < 40'000; ++i) runs += "12bo";
  EXPECT_EQ(pattern_in(runs + "!").pattern->extent(), (Shape{1, 520'000, 1}));
  EXPECT_THAT(refusal("x = 1, y = 1\n" + runs + "?"), HasSubstr("line 2, column 160001:"));
}

TEST(Rle, StatesItsRuleBoardAndPlace) {
  EXPECT_EQ(pattern_in("x = 1, y = 1, rule = B36 / S23\no!").rule, "B36 / S23");
  EXPECT_EQ(pattern_in("x = 1, y = 1, Rule = B36/S23,\no!").rule, "B36/S23");
  EXPECT_EQ(pattern_in("Rule = B36/S23\n3o!").rule, "B36/S23");
  EXPECT_EQ(pattern_in("#r 23/36\nx = 1, y = 1\no!").rule, "23/36");

  const PatternFile placed = pattern_in("#CXRLE Pos=-3,-1 Gen=9\nx = 1, y = 1, rule = B3/S23:T7,5\no!");
  EXPECT_EQ(placed.rule, "B3/S23");
  EXPECT_EQ(placed.rule_line, 2);
  EXPECT_EQ(placed.board, (Shape{5, 7, 1}));
  EXPECT_EQ(placed.corner_on({5, 7, 1}), (Position{1, 0, 0}));
  EXPECT_EQ(pattern_in("x = 3, y = 1, rule = B3/S23:T8,6\no!").corner_on({6, 8, 1}), (Position{3, 3, 0}));
  EXPECT_EQ(pattern_in("x = 0, y = 0, rule = B3/S23:T8,6\no!").corner_on({6, 8, 1}), Position{});
}

TEST(Rle, ReadsFadingStatesAndLifeHistory) {
  EXPECT_EQ(drawing("x = 4, y = 1, rule = 345/2/4\nA.BC!"), "o.12");
  EXPECT_EQ(pattern_in("x = 2, y = 1, rule = /2/256\npAyO!").oldest_age, 254);
  const PatternFile history = pattern_in("x = 6, y = 1, rule = LifeHistory\nABCDEF!");
  EXPECT_EQ(drawing(history), "o.o.o.");
  EXPECT_EQ(history.rule, "LifeHistory");
  EXPECT_EQ(drawing("x = 3, y = 3, rule = B36/S23History\nBAB$2BA$3C!"), ".o./..o/ooo");
  EXPECT_THAT(history.warnings, ElementsAre(HasSubstr("boundary")));
}

TEST(Rle, WarnsOfWhatMayBeWrong) {
  EXPECT_THAT(pattern_in("A title\nx = 3, y = 1\n3o!").warnings, IsEmpty());
  EXPECT_THAT(pattern_in("A title\n3o!").warnings, ElementsAre(HasSubstr("line 1: \"A title\"")));
  EXPECT_THAT(pattern_in("x = 3, y = 3\nbo$2bo").warnings, ElementsAre(HasSubstr("cut short")));
  EXPECT_THAT(pattern_in("x = 2, y = 1\n3o!").warnings, ElementsAre(HasSubstr("1x3")));
  EXPECT_THAT(pattern_in("3o!\n#N b\nx = 1, y = 1\no!").warnings, ElementsAre(HasSubstr("line 3: a second pattern")));
  EXPECT_THAT(pattern_in("3o!x = 1, y = 1\no!").warnings, ElementsAre(HasSubstr("line 1: a second pattern")));
  EXPECT_THAT(pattern_in("3o!\nx = the column\n").warnings, IsEmpty());
}

TEST(Rle, RefusesWhatItCannotBeSureOf) {
  expect_refusals({{"x = 3, y = 3\nbo$2b?$3o!", "f, line 2, column 6: \"?\""},
                   {"bo$2b?$\n3o!", "line 1, column 6"},
                   {"2bo3b?2o4bo\n$3o!", "line 1, column 6"},
                   {"x = 3, y = 3\nbñ!", "\"ñ\""},
                   {"x = 3, y = 3\nbo/o!", "\"/\""},
                   {"x = 3, y = 3\n", "cut short"},
                   {"x = 3, y = 3\nbo$2", "cut short"},
                   {"x = 3, y = 3\n1 2o!", "between two counts"},
                   {"x = 3, y = 3\n0o!", "cannot be 0"},
                   {"x = 3, y = 3\n99999999999999999999999o!", "limit"},
                   {"x = 3, y = 3\n3000000000000000000b3000000000000000000o!", "limit"},
                   {"x = -3, y = 3\no!", "line 1"},
                   {"x = 3, y = 3, rul = B36/S23\no!", "\"rul\""},
                   {"x = 3, y = 3 bo$2bo$3o!", "line of their own"},
                   {"#CXRLE Pos=3\no!", "position"},
                   {"x = 2, y = 1\nAB!", "state 2"},
                   {"x = 2, y = 1, rule = 345/2/4\nAD!", "state 4"}});
}

TEST(Rle, ACommentMayGiveTheRule) {
  const Cases cases{{"#r b36s23", "b36s23"},         {"#R HighLife", "HighLife"}, {"#R\t23/36", "23/36"},
                    {"#Rule: B2-a/S12", "B2-a/S12"}, {"#R -22 -57", ""},          {"#Random", ""},
                    {"#R found by chance", ""}};
  for (const auto& [comment, rule] : cases) EXPECT_EQ(pattern_in(comment + "\nx = 1, y = 1\no!").rule, rule) << comment;
  EXPECT_EQ(pattern_in("#R Seeds\nx = 1, y = 1, rule = Life\n#R Seeds\no!").rule, "Life");
}

TEST(Rle3, XIsTheColumnYTheRowAndZThePlane) {
  const PatternFile file = pattern_in("3D version=1 size=9 pos=1,2,3 other=5\n# A\nx=2 y=2 z=3 rule=3D4,5/5\n$bo2/o!");
  EXPECT_EQ(drawing(file), "../.o|../..|o./..");
  EXPECT_EQ(file.rule, "3D4,5/5");
  EXPECT_EQ(file.board, (Shape{9, 9, 9}));
  EXPECT_EQ(file.corner, (Position{2, 1, 3}));
  EXPECT_FALSE(file.flat);
  EXPECT_EQ(pattern_in("3D version=1 size=9\nx=1 y=1 z=1\no!").corner, Position{});
  expect_refusals({{"3D version=2\nx=1 y=1 z=1\no!", "version 2"}, {"3D size=nine\no!", "line 1"}});
}

TEST(Cells, RowsMayBeShortOrBlank) {
  expect_gliders({".O\n..O\nOOO", "!Name: a\r\n!\r\n.*.\r\n..*\r\nooo\r\n\r\n", "  .O\n  ..O\n  OOO",
                  "Glider\n.O\n..O\nOOO", ". O .\n. . O\nO O O\n", ".O.\n  ..O\n  OOO", ".O\r\r\n..O\r\r\nOOO"});
  EXPECT_EQ(drawing("\n!A\nO\n\n.O\n...\n"), "o../.../.o./...");
  expect_refusals({{"!A\n.O\n.?O\n", "line 3, column 2"},
                   {"!A\n.X.\nOOO\n", "line 2, column 2"},
                   {"!A\nXXX\nOOO\n", "line 2, column 1"},
                   {"!A\n#.#\n...\n", "line 2, column 1"},
                   {" O\n  O\nOOO\n", "line 2: the spaces"}});
}

TEST(Cells, ARuleCommentMayBeProse) {
  const Cases cases{
      {"High Life", "High Life"},           {"B36/S23 (HighLife)", "B36/S23"},
      {"Conway's Life (B3/S23)", "B3/S23"}, {"B2-a / S12", "B2-a / S12"},
      {"Just Friends", "Just Friends"},     {"R5, C0, M1, S3..5, B3..4, NM", "R5, C0, M1, S3..5, B3..4, NM"},
      {"the usual one: 3 give birth", ""},  {"also works in B36/S23", ""}};
  for (const auto& [words, rule] : cases) {
    const PatternFile file = pattern_in("!Rule: " + words + "\nOOO\n");
    EXPECT_EQ(file.rule, rule) << words;
    EXPECT_EQ(file.rule_remark.empty(), !rule.empty()) << words;
  }
}

TEST(Life, BlocksAndCellsCountFromTheMiddle) {
  const PatternFile blocks = pattern_in("#Life 1.05\n#D a\n#R 23/36\n#P -2 -1\n*\n.\n**\n#P 1 0\n*\n");
  EXPECT_EQ(drawing(blocks), "o.../...o/oo..");
  EXPECT_EQ(blocks.rule, "23/36");
  EXPECT_EQ(pattern_in("#Life 1.05\n#R B234\n*\n").rule, "B234/S");
  EXPECT_EQ(blocks.from_middle, (Position{-1, -2, 0}));

  const PatternFile cells = pattern_in("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n");
  EXPECT_EQ(drawing(cells), ".o./..o/ooo");
  EXPECT_EQ(cells.corner_on({10, 10, 1}), (Position{4, 4, 0}));
  expect_refusals({{"#Life 1.06\n0 0\n1\n", "line 3"},
                   {"#Life 1.06\n0 0 0\n", "line 2"},
                   {"#Life 1.05\n#P 1\n*\n", "line 2: #P"},
                   {"#Life 1.05\n#P\n*x\n", "line 3, column 2"}});
}

TEST(Macrocell, TheTreeIsUnfolded) {
  const PatternFile file = pattern_in("[M2] (golly)\n#R B36/S23\n$$$$$$$..*$\n*$\n4 0 1 0 2\n");
  EXPECT_EQ(drawing(file), "..o/o..");
  EXPECT_EQ(file.rule, "B36/S23");
  EXPECT_EQ(file.from_middle, Position{});
  EXPECT_EQ(file.live_cells, 2);
  EXPECT_EQ(drawing("[M2]\n#R 345/2/4\n1 0 1 2 3\n2 1 0 0 1\n"), ".o../12../...o/..12");
}

TEST(Macrocell, OpensHugeTreesAndRefusesDamage) {
  std::string doubling = "[M2]\n*$\n";
  std::string diagonal = doubling;
  for (int level = 4; level <= 40; ++level) {
    const std::string child = " " + std::to_string(level - 3);
    doubling.append(std::to_string(level)).append(child).append(child).append(child).append(child).append("\n");
    diagonal.append(std::to_string(level)).append(child).append(level < 40 ? " 0 0 0\n" : " 0 0 37\n");
  }
  EXPECT_EQ(pattern_in(doubling).live_cells, UINT64_MAX);
  EXPECT_EQ(pattern_in(diagonal).live_cells, 2);
  expect_refusals({{"[M2]\n*$\n4 2 0 0 0\n", "line 3: 2 is not"},
                   {"[M2]\n*$\n5 1 0 0 0\n", "level 4"},
                   {"[M2]\n*$\n4 1 0\n", "five"},
                   {"[M2]\n*$\n4 1 0 0 0\n.*$\n", "cut short"},
                   {"[M2]\n........*$\n", "8 by 8"},
                   {"[M2]\n99 0 0 0 0\n", "limit"}});
}

TEST(CellLists, AsPeopleAndSpreadsheetsSaveThem) {
  for (const char* bytes :
       {"row,column,plane\n1,3,2\n2,1,1\n", "1,3,2\n2,1,1", "1 3  2\n\n2\t1 1\n", "(1, 3, 2),\n(2, 1, 1)\n",
        "sep=;\r\nMis células;;\r\n;;\r\nFila;Columna;Plano\r\n1,0;3,0;2,0\r\n;;\r\n2;1;1;\r\n",
        "PLANE\tRow \tcol\n2\t1\t3.0\n1\t2\t1\n", "\"row\", \"column\", \"plane\"\n\"1,0\", \"3\", \"2\"\n'2',1,1\n",
        "Cells by row and column\n1,0 3,0 2,0\n2,0 1,0 1,0\n",
        ",row,column,plane,notes\n0,1,3,2,\"a, b$o!\"\n1,2,1,1\n",
        "# plane column row\n2.0e+00 3.0e+00 1.0e+00\n1 1 2\n", ";1;3;2\n;2;1;1\n",
        "x,y,z,alive\n3,1,2,1\n1,1,1,0\n1,2,1,1\n",
        "| row | column | plane |\n|---|---|---|\n| 1 | 3 | 2 |\n| 2 | 1 | 1 |\n"}) {
    expect_drawings({{bytes, ".../o..|..o/..."}});
  }
  EXPECT_EQ(drawing("columna,fila\n2,1\n"), ".o");
  EXPECT_TRUE(pattern_in("1,2,1\n").flat);
  EXPECT_EQ(pattern_in("row,column,plane\n").live_cells, 0);
}

TEST(CellLists, GenesAreOptionalForEachCell) {
  for (const char* bytes : {"Gen 3,fila,columna,Gen 1,Gen 2\n3,1,1,255,0\n,1,2,,\n", "1 1 255 0 3\n1 2\n",
                            "row,column,r,g,b\n1,1,255,0,3\n1,2\n"}) {
    std::vector<std::optional<Genes>> genes;
    pattern_in(bytes).pattern->for_each_run([&](const Pattern::Run& run) { genes.push_back(run.genes); });
    EXPECT_THAT(genes, ElementsAre(Genes{255, 0, 3}, std::nullopt)) << bytes;
  }
}

TEST(CellLists, WhatIsSkippedIsSaid) {
  EXPECT_THAT(pattern_in("Title\nrow,column\n1,1\n").warnings, IsEmpty());
  EXPECT_THAT(pattern_in("Práctica 3 2024\n1;2\n").warnings, ElementsAre(HasSubstr("line 1: \"Práctica")));
  EXPECT_THAT(pattern_in("row,column,height\n1,1,2\n").warnings, ElementsAre(HasSubstr("\"height\" is not used; if")));
  EXPECT_THAT(pattern_in(",row,column\n0,1,2\n1,1,3\n").warnings, ElementsAre(HasSubstr("first column")));
  EXPECT_THAT(pattern_in(";row;;column\n;1;;2\n").warnings, IsEmpty());
}

TEST(CellLists, AnyTitleMayStandAboveAHeader) {
  for (const std::string title :
       {"Filas y columnas", "# Filas y columnas", "Planeador rojo y azul", "Filas;20\nColumnas;30", "Práctica 3 2024",
        "Tablero;20;30", "Ana;3;2026", "Filas;20;Columnas;30\nTablero;20;30", "# column, row", "...", "Rojo, azul"}) {
    const std::string bytes = title + "\nfila;columna\n1;2\n";
    expect_drawings({{bytes, ".o"}});
    EXPECT_THAT(pattern_in(bytes).warnings, IsEmpty()) << title;
  }
}

TEST(CellLists, HeadingsAreUnderstoodAndRemarksAreNot) {
  for (const char* bytes :
       {"# rows and columns\n1,2,3\n", "# Filas y columnas\n1,2,3\n", "# red, green, blue\n1,2,3\n",
        "# Format: plane, row, column\n3,1,2\n", "Columns: z y x\n3 1 2\n", "\"# plane, row, column\",,\n3,1,2\n",
        "fila;columna;nivel\n1;2;3\n", "depth,row,column\n3,1,2\n", "Column index,Row index,Level\n2,1,3\n",
        "Número de columna;Nº de fila;NÚMERO DE PLANO\n2;1;3\n", "1,2,3\n# column,row,plane\n",
        "row,column,plane,value\n1,1,1,0\n1,2,3,1\n", "| row | col | z |\n|:--|--:|:-:|\n| 1 | 2 | 3 |\n",
        "# cells as row, column, plane\n1,2,3\n", "row,column,plane,alive\n1,1,1,FALSE\n1,2,3,TRUE\n",
        "fila;columna;plano;viva\n1;1;1;no\n1;2;3;Sí\n"}) {
    expect_drawings({{bytes, "..|..|.o"}});
  }
}

TEST(CellLists, WhatMayBeAHeaderIsNeverSkipped) {
  expect_refusals(
      {{"Zeile,Spalte\n1,2\n", "line 1: \"Zeile,Spalte\" seems a header"},
       {"Title\nSpalte Zeile\n1 2\n", "line 2: \"Spalte Zeile\" seems a header"},
       {"\"\",\"V1\",\"V2\"\n\"1\",4,5\n\"2\",6,7\n", "seems a header"},
       {"\"V1\" \"V2\"\n\"1\" 4 5\n", "seems a header"},
       {"# column,row,weight\n1,2,3\n", "line 1: this comment may be the header, but \"weight\""},
       {"# plane, row, column, genes\n1,2,3,4,5,6\n", "may be the header"},
       {"# row,column\nSpalte,Zeile\n1,2\n", "line 2: \"Spalte,Zeile\" seems a header"},
       {"20;30\nfila;columna\n1;2\n", "line 1: these numbers stand above the header of line 2"},
       {"row,column,notes\n1,2,a\nrow,column,notes\n3,4,b\n", "line 3"},
       {"row,column,,gene1,gene2,gene3\n1,2,3,4,5,6\n", "line 2: value 3 of this row is under no heading"}});
}

TEST(CellLists, AreNotTakenForGrids) {
  expect_drawings({{"1,1,1\n", "o"},
                   {"1,1\n", "o"},
                   {"1,1,1,0,0,1\n", "o"},
                   {"1,1\n1,1\n1,2\n", "oo"},
                   {"row,column\n1,1\n1,1\n", "o"}});
  for (const char* bytes : {"0,0\n0,1\n1,0\n1,1\n", "0,1,1\n", "0,1,0\n1,2,0\n"})
    EXPECT_THAT(pattern_in(bytes).edge_problem, HasSubstr("line 1: row is 0, but positions start at 1; add 1 to each"));
}

TEST(CellLists, GoOnPastTheLinesThatWereReadAhead) {
  std::string bytes = "row,column\n";
  for (int column = 1; column <= 250; ++column) bytes += "1," + std::to_string(column) + "\n\n";
  EXPECT_EQ(drawing(bytes), std::string(250, 'o'));
  expect_refusals({{bytes + "1,x\n", "line 502"}});
}

TEST(CellLists, RefusesWhatItCannotBeSureOf) {
  expect_refusals({{"1,x,3\n1,2,3\n", "line 1: column is \"x\""},
                   {"l,2,3\n1,2,3\n", "line 1: row is \"l\""},
                   {"1,2,3\n1,,3\n", "line 2: the value of column is missing"},
                   {"1,2,3\n1,2\n", "line 2"},
                   {",2\n2,3\n", "line 1: the value of row is missing"},
                   {"NaN,2\n2,3\n", "line 1: row is \"NaN\""},
                   {"1,\n2,\n", "line 1: \"1,\" is not the start"},
                   {"1,2,3,4\n", "line 1"},
                   {"1;2,5\n", "whole number"},
                   {"1;2.000\n", "thousands"},
                   {"#1,1,1\n#DIV/0!,2,3\n1,2,3\n", "line 2: row is \"#DIV/0!\""},
                   {"1;-2.000\n", "thousands"},
                   {"1,2,3,0,0,256\n", "0 to 255"},
                   {"row,column\n1,2,3\n", "3 values"},
                   {"row,column\n1,2\nTotal,2\n", "line 3"},
                   {"column,rwo\n1,2\n", "must name the row"},
                   {"row,column,plame\n1,2,3\n", "plame"},
                   {"row,column,fila\n1,2,3\n", "two columns"},
                   {"row,column,gene1\n1,2,3\n", "gene2"}});
}

TEST(Builtins, AllAreCleanAndNamesAreForgiving) {
  for (const std::string& name : builtin_pattern_names()) {
    const PatternFile file = read_pattern(builtin_pattern(name).value());
    EXPECT_GT(file.live_cells, 0) << name;
    EXPECT_THAT(file.warnings, IsEmpty()) << name;
  }
  const Cases names{{"Gosper Glider Gun", "gosper-gun"}, {"CAÑÓN de gosper", "gosper-gun"},
                    {"R_pentomino", "r-pentomino"},      {"planeador", "glider"},
                    {"4555 glider", "glider-4555"},      {"glider5766", "glider-5766"}};
  for (const auto& [typed, name] : names) EXPECT_EQ(builtin_pattern(typed).value().name(), name);
  for (const char* typed : {"", "glider.rle", "./glider", "glide"}) EXPECT_FALSE(builtin_pattern(typed)) << typed;
}

}  // namespace
}  // namespace vida
