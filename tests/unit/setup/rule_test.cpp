#include <bit>
#include <random>

#include "helpers.h"
#include "model/neighbourhood.h"
#include "model/rule_names.h"
#include "model/rule_text.h"

namespace vida {
namespace {

constexpr Shape kFlat{9, 9, 1};
constexpr Shape kDeep{9, 9, 9};

struct Spellings {
  Shape shape;
  Rule rule;
  std::vector<const char*> texts;  ///< The first is the one that is printed.
};

TEST(RuleText, ReadsEverySpelling) {
  using enum Neighbourhood;
  const std::vector<Spellings> table{
      {kFlat,
       {},
       {"B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "23/3",
        " B3 / S 2 3",
        "B3/S2,3",
        "B3/S2..3",
        "B3/S2-3",
        "B3/S32",
        "B3_S23",
        "B3/23",
        "23/B3",
        "3/S23",
        "LifeSuper",
        "B3/S23Super",
        "g2b3s23",
        "B3/S2aceikn3",
        "B3ceaiknjqry/S2-a2a3",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
        "23/3/2",
        "B3/S23/C2",
        "B3/S23:T40,30",
        "Life",
        "conway's life",
        "LifeHistory:t9",
        "B3/S23History",
        "Game of Life",
        "Conway’s Game of Life",
        "Juego de la vida"}},
      {kFlat, {counts(3) | counts(6), counts(2, 3)}, {"B36/S23", "HighLife", "high life", "HighLifeHistory"}},
      {kFlat,
       {counts(3) | counts(6, 8), counts(3, 4) | counts(6, 8)},
       {"B3678/S34678", "Day & Night", "day-and-night", "DayNight", "B36..8/S346-8"}},
      {kFlat, {counts(3) | counts(6), counts(1, 2) | counts(5)}, {"B36/S125", "2x2"}},
      {kFlat, {counts(2), 0}, {"B2/S", "/2", "Seeds", "S/B2", "B2"}},
      {kFlat, {0, 0}, {"B/S", "/", "bs"}},
      {kFlat, {counts(0), counts(0, 1)}, {"B0/S01", "B0/S10"}},
      {kFlat, {counts(2), 0, 3}, {"B2/S/C3", "/2/3", "Brian's Brain", "brians brain", "B2/S/G3"}},
      {kFlat,
       {counts(2), counts(3, 5), 4},
       {"B2/S345/C4", "345/2/4", "B2/S345/4", "b2s345c4", "g4b2s345", "B2/S345c4", "Star Wars"}},
      {kFlat, {counts(2), counts(3, 4), 2, hexagonal}, {"B2/S34H", "34/2h"}},
      {kFlat, {counts(1), counts(0), 256, faces}, {"B1/S0/C256V", "B1/S0/C256F", "0/1/256V"}},
      {kDeep,
       {counts(5), counts(4, 6)},
       {"B5/S4..6", "B5/S4-6", "B5/S456", "b5s4,5,6", "3D4..6/5", "4655", "4-6/5/2/M", "B5/S4–6", "B5/S4…6"}},
      {kDeep,
       {counts(5), counts(4, 5)},
       {"B5/S4,5", "4555", "Life 4555", "B5/S45", "3d4,5/5", "4,5,5,5", "Life 4, 5, 5, 5", "4 5 5 5"}},
      {kDeep, {counts(10, 21), counts(10, 21)}, {"B10..21/S10..21", "10 21 10 21", "10,21,10,21"}},
      {kDeep, {counts(10, 12), counts(4, 5)}, {"B10..12/S4,5", "4 5 10 12"}},
      {kDeep, {counts(6), counts(5, 7)}, {"B6/S5..7", "5766", "3D5..7/6", "B6/S567"}},
      {kDeep, {counts(4), counts(4), 5}, {"B4/S4/C5", "4/4/5/M", "445", "B4/S4C5", "4/4/5/Moore"}},
      {kDeep,
       {counts(1) | counts(3), counts(0, 6), 2, faces},
       {"B1,3/S0..6F", "0-6/1,3/2/N", "B13/S0123456V", "0-6/1,3/2/VN", "0-6/1,3/2/von Neumann"}},
      {kDeep, {counts(3), counts(3), 2, hexagonal}, {"B3/S3H", "3D3/3H"}},
      {kDeep, {counts(4), counts(4), 5, corners}, {"B4/S4/C5C"}},
      {kDeep, {counts(2), counts(2, 3), 2, corners}, {"B2/S2,3C", "B2/S23C", "3D2,3/2C"}},
      {kDeep, {counts(3), counts(2, 3), 2, edges}, {"B3/S2,3E", "B3/S23E"}},
      {kDeep, {counts(3), counts(10)}, {"B3/S10"}},
      {kDeep, {counts(3), counts(0, 1)}, {"B3/S0,1", "B3/S01"}},
      {kDeep, {counts(3), counts(23)}, {"B3/S23..23", "3D23/3", "23/3/2/M", "B3..3/S23"}},
      {kDeep, {counts(3), counts(2) | counts(7)}, {"B3/S2,7", "B3/S27"}},
      {kDeep,
       {counts(13, 14) | counts(17, 19), counts(13, 26)},
       {"B13,14,17..19/S13..26", "13-26/13-14,17-19/2/M", "Clouds 1"}},
  };
  for (const Spellings& row : table) {
    EXPECT_EQ(to_string(row.rule, row.shape), row.texts.front());
    for (const char* text : row.texts) EXPECT_EQ(parse_rule(text, row.shape), row.rule) << text;
  }
}

struct RefusedRule {
  Shape shape;
  const char* text;
  const char* reason;
};

TEST(RuleText, RefusesByName) {
  const std::vector<RefusedRule> table{
      {kDeep, "B3/S23", "S2,3 for two counts or S23..23"},
      {kDeep, "B12/S4", "B1,2 for two counts or B12..12"},
      {kDeep, "B3/S12E", "ambiguous"},
      {kDeep, "B3/S32", "count 32 is above the 26"},
      {kDeep, "B3/S1..7F", "count 7 is above the 6"},
      {kDeep, "B3/S99999999999999999999999", "above the 26"},
      {kDeep, "B3/S2,03", "between commas"},
      {kDeep, "B5/S6..4", "6..4 is reversed"},
      {kDeep, "5455", "5..4 is reversed"},
      {kDeep, "23/3", "for flat boards"},
      {kDeep, "4/4/5", "for flat boards"},
      {kDeep, "Life", "for flat boards"},
      {kDeep, "B3/S2,3:T9,9", "for flat boards"},
      {kFlat, "4555", "for 3D boards"},
      {kFlat, "3D4,5/5", "for 3D boards"},
      {kFlat, "4/4/5/M", "for 3D boards"},
      {kFlat, "B3/S23/C3C", "only on 3D boards"},
      {kFlat, "B3/S239", "count 9 is above the 8"},
      {kFlat, "B3/S27H", "count 7 is above the 6"},
      {kFlat, "B3/S2,,3", "between commas"},
      {kFlat, "B3/S2..", "between commas"},
      {kFlat, "B3/S23/C1", "from 2 to 256"},
      {kFlat, "23/3/257", "from 2 to 256"},
      {kFlat, "B2z/S", "no arrangement \"z\"; its letters are aceikn"},
      {kFlat, "B3/S8a", "takes no letters"},
      {kFlat, "B2a3-/S", "as in B2-a/S12"},
      {kFlat, "B2a9/S", "count 9"},
      {kFlat, "B2a/S1V", "full neighbourhood"},
      {kFlat, "B2o/S2m34H", "full neighbourhood"},
      {kDeep, "B2-a/S12", "only flat boards"},
      {kDeep, "tlife", "for flat boards"},
      {kFlat, "MAPARYXfhZofugWaH7oaIDogBZofuho", "86 characters"},
      {kFlat, "LifeInvestigator", "Investigator rules"},
      {kFlat, "Builder 1", "for 3D boards"},
      {kFlat, "g4b2s345/C5", "as in B3/S23"},
      {kFlat, "B3/S23L", "triangular"},
      {kFlat, "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
      {kFlat, "5,34,45,34,58", "Larger than Life"},
      {kFlat, "W110", "Wolfram"},
      {kFlat, "B3/S23:K40,20", "Klein bottle"},
      {kFlat, "B3/S23:C40,20", "cross-surface"},
      {kFlat, "B3/S23:S40", "sphere"},
      {kFlat, "B3/S23:T30+7,20", "shifted torus"},
      {kFlat, "B3/S23:T0,68", "infinite"},
      {kFlat, "B3/S23:T1,2,3", "after the colon"},
      {kFlat, "B3/S23:T2147483648,2", "after the colon"},
      {kFlat, "HihgLife", "did you mean \"HighLife\""},
      {kFlat, "WireWorld", "rule tables"},
      {kFlat, "Banks-I", "rule tables"},
      {kFlat, "Wireworld", "it needs a rule table"},
      {kFlat, "Wirewrold", "as in B3/S23"},
      {kFlat, "Langtons-Ant", "it needs a rule table"},
      {kFlat, "Bosco's rule", "Larger than Life"},
      {kDeep, "Lenia", "continuous"},
      {kFlat, "Rule 30", "Wolfram"},
      {kFlat, "345/2/4History", "two states"},
      {kDeep, "1 2 3 4 5 6 7", "as in B5/S4..6"},
      {kDeep, "1 11 1 2", "put commas"},
      {kDeep, "4,5,5,27", "above the 26"},
      {kFlat, "4,5,5,5", "for 3D boards"},
      {kDeep, "B5", "as in B5/S4..6"},
      {kFlat, "B3/B3", "as in B3/S23"},
      {kFlat, "", "as in B3/S23"},
  };
  for (const RefusedRule& row : table) {
    EXPECT_THAT(refusal([&] { parse_rule(row.text, row.shape); }), HasSubstr(row.reason)) << row.text;
  }
}

TEST(RuleText, ATorusGivesColumnsThenRows) {
  EXPECT_EQ(stated_board("B3/S23:T40,30"), (StatedBoard{{30, 40, 1}}));
  EXPECT_EQ(stated_board("Life : t40"), (StatedBoard{{40, 40, 1}}));
  EXPECT_EQ(stated_board("B3/S23:P40,30"), (StatedBoard{{30, 40, 1}, Edges::walls}));
  EXPECT_EQ(stated_board("B3/S23"), std::nullopt);
}

TEST(RuleText, ReadsHenselsLetters) {
  const std::vector<std::vector<const char*>> table{
      {"B2-a/S12", "b2-as12", "12/2-a", "B2ceikn/S12", "S12/B2-a", "Just Friends", "B2-a/S12History"},
      {"B3/S2c3", "B3/S2C3", "2c3/3", "b3s2-aeikn3", "g2b3s2-aeikn3"},
      {"B3/S23e", "B3/S23E"},
      {"B2ei3-k/S1e23/C4", "1e23/2ie3-k/4", "g4b2ei3-ks1e23", "B2ei3-k/S1e23/4"},
      {"B4aceijkn/S4-acei", "B4-qrtwyz/S4jknqrtwyz"}};
  for (const auto& texts : table) {
    for (const char* text : texts) EXPECT_EQ(to_string(parse_rule(text, kFlat), kFlat), texts[0]) << text;
  }
  // Only the top left corner and the cell to the right: 2k, in one of its eight ways.
  const Arrangements knight = parse_rule("B2k/S", kFlat).arrangements.value();
  EXPECT_EQ(knight[0b100'001'000 / 64] >> 0b100'001'000 % 64 & 1, 1);
  int blocks = 0;
  for (const std::uint64_t word : knight) blocks += std::popcount(word);
  EXPECT_EQ(blocks, 8);
}

TEST(RuleText, AnyArrangementsReadBackInBothSpellings) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 40; ++i) {
    Rule rule;
    rule.states = i % 2 == 0 ? 2 : 2 + i * 6;
    for (std::uint64_t& word : rule.arrangements.emplace()) word = random();
    for (const std::string& text : {to_string(rule, kFlat), rule_as_golly_spells_it(rule, kFlat)}) {
      EXPECT_EQ(parse_rule(text, kFlat).arrangements, rule.arrangements) << text;
      EXPECT_EQ(parse_rule(text + ":T9", kFlat).states, rule.states) << text;
    }
  }
}

TEST(RuleText, EveryNameIsItsPrintedSpelling) {
  for (const NamedRule& named : named_rules()) {
    const Shape shape = named.flat ? kFlat : kDeep;
    EXPECT_EQ(to_string(parse_rule(named.name, shape), shape), named.spelling) << named.name;
  }
}

TEST(RuleText, WhatIsPrintedReadsBack) {
  using enum Neighbourhood;
  std::mt19937 random(1);
  for (const Shape shape : {kFlat, kDeep}) {
    for (const Neighbourhood neighbourhood : {full, faces, edges, corners, hexagonal}) {
      if (shape.flat() && (neighbourhood == edges || neighbourhood == corners)) continue;
      const int most = Offsets(neighbourhood, shape.flat()).size();
      // Empty sets and lone counts, where the ambiguities are, in every pairing; then sets of every density.
      std::vector<Counts> sets{0};
      for (int count = 0; count <= most; ++count) sets.push_back(counts(count));
      for (int i = 0; i < 30; ++i) {
        auto set = static_cast<Counts>(random() & counts(0, most));
        for (int thinning = 0; thinning < i % 3; ++thinning) set &= random();
        sets.push_back(set);
      }
      for (const Counts birth : sets) {
        for (const Counts survival : sets) {
          const Rule rule{birth, survival, random() % 2 == 0 ? 2 : static_cast<int>(2 + random() % 255), neighbourhood};
          ASSERT_EQ(parse_rule(to_string(rule, shape), shape), rule) << to_string(rule, shape);
        }
      }
    }
  }
}

}  // namespace
}  // namespace vida
