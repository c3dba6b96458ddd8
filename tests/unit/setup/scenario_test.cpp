#include <cmath>
#include <functional>

#include "formats/scenario/scenario_file.h"
#include "helpers.h"
#include "model/seed.h"
#include "random_scenario.h"
#include "vida/files.h"

namespace vida {
namespace {

using Scenarios = InEmptyFolder;

TEST(Validate, NamesTheKeyOfEveryFault) {
  using S = Scenario&;
  const std::vector<std::pair<std::function<void(S)>, const char*>> faults{
      {[](S s) { s.shape.rows = 0; }, "size: a side must be from 1 to 2147483647, not 0"},
      {[](S s) { s.shape.planes = 2147483648; }, "size: a side"},
      {[](S s) { s.rule.birth = counts(9); }, "rule: the count 9 is above the 8"},
      {[](S s) { s.rule.survival = 1U << 31; }, "rule: the count 31"},
      {[](S s) { s.rule.states = 257; }, "rule: the number of states"},
      {[](S s) { s.rule.neighbourhood = Neighbourhood::edges; }, "rule: the neighbourhoods E and C"},
      {[](S s) { s.seed = 1ULL << 63; }, "seed: it must be from 0 to 9223372036854775807"},
      {[](S s) { s.inheritance = static_cast<Inheritance>(6); }, "genes.inheritance"},
      {[](S s) { s.mutation = -1; }, "genes.mutation: it must be from 0 to 255"},
      {[](S s) { s.sites.portal = NAN; }, "sites.portal: it must be from 0 to 1, not nan"},
      {[](S s) { s.sites.fertile = -0.1; }, "sites.fertile"},
      {[](S s) { s.sites.fertile = s.sites.poisoned = 0.5 + 0x1p-24; }, "sites: the chances add up to 1.0000001"},
      {[](S s) { s.sites.fertile_birth = counts(9); }, "sites.fertile_birth: the count 9"},
      {[](S s) {
         s.sites.pinned = {{{0, 0, 1}, Site::portal}};
       },
       "sites.pinned: (1, 1, 2) is off the board"},
      {[](S s) { s.start.density = INFINITY; }, "start.density"},
      {[](S s) { s.start.density = s.start.count.emplace(1); }, "not both"},
      {[](S s) { s.start.count = 21; }, "start.count: 21 cells do not fit in 4x5"},
      {[](S s) {
         s.start.box = Shape{4, 6, 1};
       },
       "start.box: the box of 4x6 is larger"},
      {[](S s) {
         s.start.box = Shape{0, 1, 1};
       },
       "start.box: a side"},
      {[](S s) {
         s.start.cells = {{{-1, 0, 0}, {}}};
       },
       "start.cells: (0, 1) is off the board; positions start at 1"},
      {[](S s) {
         s.start.inert = {{4, 0, 0}};
       },
       "start.inert: (5, 1) is off the board"},
  };
  for (const auto& fault : faults) {
    Scenario scenario(Shape{4, 5, 1});
    fault.first(scenario);
    EXPECT_THAT(refusal([&] { validate(scenario); }), HasSubstr(fault.second));
  }
}

TEST(Validate, JudgesChancesByTheirQuotas) {
  Scenario scenario(Shape{4, 5, 1});
  scenario.sites.portal = 1;
  scenario.sites.fertile = 0x1p-25;
  EXPECT_NO_THROW(validate(scenario));
}

TEST_F(Scenarios, WhatIsWrittenReadsBack) {
  RandomScenarios scenarios;
  for (int i = 0; i < 300; ++i) {
    const Scenario scenario = scenarios.next();
    put("a.toml", scenario_text(scenario));
    ASSERT_TRUE(load_scenario("a.toml") == scenario) << contents("a.toml");
  }
}

TEST_F(Scenarios, APatternIsWrittenByNameFromTheNewFolder) {
  std::filesystem::create_directory("sub");
  put("a \"ñ\".rle", "#CXRLE Pos=-4,-4\nx = 3, y = 3\nbo$2bo$3o!");
  for (const std::string name : {"a \"ñ\".rle", "glider"}) {
    Scenario scenario = load_scenario(name, {"size=9x9x9", "start.genes=1,2,3"});
    scenario.start.at.reset();
    write_scenario("sub/a.toml", scenario, "two\nlines");
    EXPECT_THAT(contents("sub/a.toml"), HasSubstr(name == "glider" ? "pattern = \"glider\"" : "pattern = \"../a "));
    EXPECT_TRUE(contents("sub/a.toml").starts_with("# two\n# lines\n"));
    EXPECT_EQ(load_game("sub/a.toml").hash(), Game(scenario).hash());
  }
}

TEST_F(Scenarios, APatternWhoseFileChangedIsWrittenAsCells) {
  put("a.rle", "bo$2bo$3o!");
  const Scenario scenario = load_scenario("a.rle", {"size=9x9", "start.genes=1,2,3", "start.cells=[[5,6,7,7,7]]"});
  std::filesystem::remove("a.rle");
  put("a.rle", "3o!");
  save(scenario, "a.toml");
  EXPECT_EQ(load_scenario("a.toml").start.cells.size(), 6);
  EXPECT_EQ(load_game("a.toml").hash(), Game(scenario).hash());
}

TEST_F(Scenarios, AStartThatNoScenarioFileHoldsIsRefused) {
  put("a.rle", "x = 2, y = 1, rule = /2/3\nAB!");
  const Scenario scenario = load_scenario("a.rle");
  std::filesystem::remove("a.rle");
  EXPECT_THAT(refusal([&] { save(scenario, "a.toml"); }), HasSubstr("fading cells"));
  EXPECT_FALSE(std::filesystem::exists("a.toml"));
}

TEST_F(Scenarios, EdgesPlacesAndListsBelow1AreWrittenAsTheSameGame) {
  put("list.csv", "row,column\n-4,0\n-4,1\n-4,2\n");
  put("walls.rle", "x = 3, y = 3, rule = B2-a/S12:P9,9\nbo$2bo$3o!");
  const std::vector<std::pair<std::string, std::vector<std::string>>> games{
      {"list.csv", {}},
      {"list.csv", {"start.at=7,7"}},
      {"walls.rle", {}},
      {"walls.rle", {"edges=wrap"}},
      {"xq4_153", {"selection=9"}},
      {"acorn", {"place=glider@-3,4:rotate=90:phase=3:genes=1,2,3", "place=lwss@20,9:flip=rows"}}};
  for (const auto& [file, settings] : games) {
    Game first(load_scenario(file, settings));
    save(first.scenario(), "a.toml");
    Game second = load_game("a.toml");
    first.advance(30);
    second.advance(30);
    EXPECT_EQ(first.hash(), second.hash()) << contents("a.toml");
    EXPECT_EQ(first.scenario().edges, second.scenario().edges);
    EXPECT_EQ(first.scenario().selection, second.scenario().selection);
  }
}

TEST(SetupRequests, TakeTextInMemoryAndTypedSettings) {
  SetupRequest request;
  request.content = "bo$2bo$3o!";
  request.settings = {{"size", std::vector<std::int64_t>{5, 7}}, {"sites.fertile", 0.1}, {"seed", INT64_MAX}};
  const vida::Setup setup = read_setup(request);
  EXPECT_EQ(setup.scenario.sites.fertile, 0.1);
  EXPECT_EQ(setup.scenario.seed, INT64_MAX);
  EXPECT_THAT(pattern_text(PatternFormat::rle, start_game(setup)), HasSubstr(":T7,5\nbo$2bo$3o!"));

  SetupRequest change;
  change.scenario = setup.scenario;
  EXPECT_TRUE(read_setup(change).scenario == setup.scenario);
  change.settings = {{"rule", "HighLife"}};
  EXPECT_EQ(read_setup(change).scenario.rule.birth, counts(3) | counts(6));
}

TEST(SetupRequests, ErrorsNameTheirKeyInTheCallersWords) {
  const std::vector<std::pair<Setting, std::string>> faults{
      {{"density", 2}, "start.density"},   {{"size", "9"}, "size"},
      {{"count", 99}, "start.count"},      {{"rule", "Lfie"}, "rule"},
      {{"place", "glidr"}, "start.place"}, {{"sites", "portal=2"}, "sites.portal"}};
  for (const auto& [setting, key] : faults) {
    SetupRequest request;
    request.settings = {{"size", "5x5"}, setting};
    EXPECT_THAT(refusal([&] { read_setup(request); }), testing::Not(HasSubstr("--")));
    request.wording = [](std::string_view name, std::string_view) { return "<" + std::string(name) + ">"; };
    try {
      read_setup(request);
      ADD_FAILURE() << key;
    } catch (const SettingError& error) {
      EXPECT_EQ(error.key, key);
      EXPECT_THAT(error.what(), testing::StartsWith("<" + setting.name + ">"));
    }
  }
}

TEST(SetupRequests, DrawASeedOnlyWhenNoneIsGiven) {
  SetupRequest request;
  request.settings = {{"size", "5x5"}};
  request.draw_seed = [] { return 77; };
  EXPECT_EQ(read_setup(request).scenario.seed, 77);
  EXPECT_TRUE(read_setup(request).seed_drawn);
  request.settings.push_back({"seed", "0"});
  EXPECT_EQ(read_setup(request).scenario.seed, 0);
  EXPECT_FALSE(read_setup(request).seed_drawn);
}

TEST(SetupRequests, PreferGenesOnlyIn3DAndOnlyByDefault) {
  const auto inheritance = [](std::vector<Setting> settings) {
    SetupRequest request;
    request.settings = std::move(settings);
    request.prefer_genes = true;
    return read_setup(request).scenario.inheritance;
  };
  EXPECT_EQ(inheritance({{"size", "5x5x5"}}), Inheritance::crossover);
  EXPECT_EQ(inheritance({{"size", "5x5"}}), Inheritance::none);
  EXPECT_EQ(inheritance({{"size", "5x5x5"}, {"inheritance", "none"}}), Inheritance::none);
}

TEST(SetupRequests, AGameThatIgnoresItsSeedIsKnown) {
  RandomScenarios scenarios;
  int seedless = 0;
  for (int i = 0; i < 4000; ++i) {
    Scenario scenario = scenarios.next();
    if (depends_on_seed(scenario)) continue;
    ++seedless;
    Game first(scenario);
    scenario.seed ^= 1;
    Game second(scenario);
    first.advance(3);
    second.advance(3);
    ASSERT_EQ(first.hash(), second.hash()) << scenario_text(scenario);
  }
  EXPECT_GT(seedless, 3);
}

}  // namespace
}  // namespace vida
