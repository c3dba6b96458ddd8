#include "formats/saved/saved_game.h"

#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_head.h"
#include "formats/saved/saved_marks.h"
#include "formats/scenario/scenario_file.h"
#include "helpers.h"
#include "random_scenario.h"
#include "vida/files.h"
#include "vida/setup.h"

namespace vida {
namespace {

using SavedGames = InEmptyFolder;

Game load_bytes(const std::string& bytes) { return SavedGame(Source::from_bytes(bytes, "a.vida")).load({}); }

Setup setup_of(const std::string& path) {
  SetupRequest request;
  request.file = path;
  return read_setup(request);
}

void expect_same_game(const Game& a, const Game& b) {
  EXPECT_EQ(a.hash(), b.hash());
  EXPECT_TRUE(a.figures() == b.figures());
}

TEST_F(SavedGames, GoOnAsIfNeverSaved) {
  RandomScenarios scenarios;
  for (std::uint64_t i = 0; i < 100; ++i) {
    Game game(scenarios.next());
    SCOPED_TRACE(scenario_text(game.scenario()));
    game.advance(i % 7);
    save(game, "a.vida");
    Game loaded = load_game("a.vida");
    EXPECT_TRUE(loaded.scenario() == game.scenario());
    expect_same_game(loaded, game);
    game.advance(1 + i % 5);
    loaded.advance(1 + i % 5);
    expect_same_game(loaded, game);
  }
}

/// A scenario of each form of board that version 2 added.
std::vector<Scenario> second_version_scenarios() {
  std::vector<Scenario> all;
  for (const std::vector<std::string>& settings : std::vector<std::vector<std::string>>{
           {"size=9x70", "edges=walls"},
           {"size=9x70", "rule=B2-a/S12"},
           {"size=9x9x9", "inheritance=clone", "selection=7"},
           {"size=20x20", "edges=none"},
           {"size=20x20", "edges=none", "rule=B2-a/S12", "start.inert=[[-5,3]]", "sites.fertile=0", "sites.portal=0.1"},
           {"size=7x8x9", "edges=none"},
           {"size=9x300", "edges=none", "rule=B2/S345/C4", "density=1"},
           {"size=7x8x9", "edges=none", "rule=B4/S3..5/C4", "inheritance=crossover"}}) {
    SetupRequest request;
    request.settings = {{"density", 0.3}, {"seed", std::int64_t{1}}};
    for (const std::string& setting : settings) request.settings.push_back({"set", setting});
    all.push_back(read_setup(request).scenario);
  }
  return all;
}

TEST_F(SavedGames, OfTheSecondVersionGoOnAsIfNeverSavedWithAnyStepper) {
  for (const Scenario& scenario : second_version_scenarios()) {
    SCOPED_TRACE(scenario_text(scenario));
    Game game(scenario);
    Game dense(scenario, {.stepper = Stepping::dense});
    game.advance(12);
    dense.advance(12);
    save(game, "a.vida");
    save(dense, "dense.vida");
    EXPECT_EQ(ChunkReader(Source::open("a.vida")).version(), 2);
    EXPECT_TRUE(contents("a.vida") == contents("dense.vida"));
    Game loaded = load_game("a.vida");
    EXPECT_TRUE(loaded.scenario() == scenario);
    EXPECT_GT(loaded.figures().alive, 0);
    game.advance(3);
    loaded.advance(3);
    expect_same_game(loaded, game);
  }
}

TEST_F(SavedGames, HoldCellsAtTheEndsOfSpaceAndNoneAtAll) {
  for (const Inheritance inheritance : {Inheritance::none, Inheritance::peak}) {
    for (const std::int64_t planes : {1, 4}) {
      Scenario scenario(Shape{5, 5, planes});
      scenario.edges = Edges::none;
      scenario.inheritance = inheritance;
      Game game(scenario);
      save(game, "empty.vida");
      expect_same_game(load_game("empty.vida"), game);
      for (const Position at : {scenario.space().corner, scenario.space().last()}) game.set_cell(at, {State::alive});
      save(game, "a.vida");
      expect_same_game(load_game("a.vida"), game);
      EXPECT_TRUE(load_game("a.vida").bounds() == scenario.space());
    }
  }
}

TEST_F(SavedGames, ManyChunksAreTheSameOnAnyThreads) {
  // The second has rows longer than a chunk, and the third a head that is.
  for (const Shape shape : {Shape{700, 301, 7}, Shape{3, 400'001, 1}, Shape{300, 300, 1}}) {
    Scenario scenario(shape);
    scenario.inheritance = Inheritance::crossover;
    scenario.start.density = 0.3;
    for (int i = 0; shape.rows == 300 && i < 50'000; ++i) scenario.start.inert.push_back({i / 300, i % 300, 0});
    const Game game(scenario);
    save_game(game, "one.vida", 1);
    save_game(game, "three.vida", 3);
    EXPECT_GE(ChunkReader(Source::open("one.vida")).chunks(), 3);
    EXPECT_TRUE(contents("one.vida") == contents("three.vida"));
    expect_same_game(load_game("one.vida"), game);
  }
}

TEST_F(SavedGames, EveryCutAndEveryChangedBitIsRefusedByName) {
  save(Game(load_scenario("glider", {"size=6x6", "start.genes=1,2,3"})), "a.vida");
  const std::string whole = contents("a.vida");
  for (std::size_t i = 0; i < whole.size(); ++i) {
    EXPECT_THAT(refusal([&] { load_bytes(whole.substr(0, i)); }), HasSubstr("a.vida: the saved game is cut short"))
        << i;
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed = whole;
      changed[i] = static_cast<char>(changed[i] ^ 1 << bit);
      const bool raises_version = i >= 8 && i < 12 && changed[8] != 0;
      EXPECT_TRUE(is_saved_game(Source::from_bytes(changed, "")));
      EXPECT_THAT(refusal([&] { load_bytes(changed); }), HasSubstr(raises_version ? "newer version" : "damaged")) << i;
    }
  }
}

/// A file with right checksums around whatever it is given.
std::string forged(const std::vector<std::string>& chunks, std::uint32_t version = 1) {
  std::string file;
  ChunkWriter writer([&](std::string_view bytes) { file += bytes; }, version);
  for (std::size_t i = 0; i < chunks.size(); ++i) writer.write(i, compress_chunk(chunks[i]));
  writer.finish();
  return file;
}

TEST_F(SavedGames, ImpossibleContentsAreRefused) {
  const auto why = [](const std::vector<std::string>& chunks) { return refusal([&] { load_bytes(forged(chunks)); }); };
  const auto head = [](Shape shape) {
    Figures figures;
    figures.alive = 1;
    return encode_saved_head(Scenario(shape), figures);
  };
  const std::string small = head({1, 3, 1});
  EXPECT_EQ(why({small, "\x04"}), "no error");
  EXPECT_THAT(why({small, "\x08"}), HasSubstr("its board is wrong"));
  EXPECT_THAT(why({small, "\x03"}), HasSubstr("damaged"));
  EXPECT_THAT(why({small, "\x04\x04"}), HasSubstr("its board is wrong"));
  EXPECT_THAT(why({small, std::string(kChunkBytes + 1, '\0')}), HasSubstr("fails its check"));
  EXPECT_THAT(why({small}), HasSubstr("a part is missing"));
  EXPECT_THAT(why({head({0, 3, 1}), "\x04"}), HasSubstr("size: a side"));
  EXPECT_THAT(why({head({INT32_MAX, INT32_MAX, INT32_MAX}), "\x04"}), HasSubstr("a part is missing"));
  std::string endless_list = small;
  endless_list.replace(small.size() - 9, 8, 8, '\x7f');
  EXPECT_THAT(why({endless_list, "\x04"}), HasSubstr("a part is missing"));
}

TEST_F(SavedGames, ImpossibleCellsWithoutEdgesAreRefused) {
  using namespace std::string_literals;
  const auto why = [](int states, const std::string& board) {
    Scenario scenario(Shape{4, 4, 1});
    scenario.edges = Edges::none;
    scenario.rule.states = states;
    Figures figures;
    figures.alive = 1;
    return refusal([&] { load_bytes(forged({encode_saved_head(scenario, figures), board}, 2)); });
  };
  EXPECT_EQ(why(3, "\1\0\3\4\0\0"s), "no error");
  EXPECT_THAT(why(3, "\1\2\3\4\0\0"s), HasSubstr("its board is wrong"));    // Another plane.
  EXPECT_THAT(why(3, "\1\0\3\4\2\0"s), HasSubstr("its board is wrong"));    // Too old.
  EXPECT_THAT(why(3, "\1\0\3\4\0\0\0"s), HasSubstr("its board is wrong"));  // More after the end.
  EXPECT_THAT(why(3, "\1\0\3\4\0"s), HasSubstr("a part is missing"));
  EXPECT_THAT(why(3, "\2\0\3\4\0\0"s), HasSubstr("damaged"));  // Two live cells.

  const auto list = [](char length) { return length + std::string(7, '\0'); };
  const std::string leaf = list(1) + list(1);
  EXPECT_EQ(why(2, leaf + '\1' + list(4) + "\1\0\0\0"s), "no error");
  EXPECT_THAT(why(2, leaf + '\1' + list(4) + "\1\1\0\0"s), HasSubstr("damaged"));  // No second leaf.
  EXPECT_THAT(why(2, leaf + '\1' + list(3) + "\1\0\0"s), HasSubstr("damaged"));
  EXPECT_THAT(why(2, std::string(8, '\x7f')), HasSubstr("a part is missing"));
}

TEST_F(SavedGames, RestartFromTheirOwnStartWithoutThePatternsFile) {
  put("a.rle", "x = 3, y = 2, rule = 345/2/4\nAAB$CAA!");
  Game game(load_scenario("a.rle", {"size=20x20"}));
  const Game at_start = game.clone();
  game.advance(5);
  save(game, "a.vida");
  std::filesystem::remove("a.rle");
  expect_same_game(start_game(setup_of("a.vida")), game);
  expect_same_game(restart_game(setup_of("a.vida")), at_start);
  save(load_game("a.vida"), "again.vida");
  EXPECT_TRUE(contents("again.vida") == contents("a.vida"));
}

TEST_F(SavedGames, RestartFromTheSavedBoardIfThePatternWasTooLarge) {
  std::string stripes;
  for (std::size_t i = 1; i <= kMostSavedRuns + 1; ++i) stripes += i % 300 == 0 ? "o$" : "ob";
  put("a.rle", stripes + "!");
  Game game = load_game("a.rle");
  game.advance(2);
  save(game, "a.vida");
  const Game restarted = restart_game(setup_of("a.vida"));
  EXPECT_EQ(restarted.hash(), game.hash());
  EXPECT_EQ(restarted.figures().turn, 0);
  EXPECT_EQ(restarted.figures().total_born, 0);
  EXPECT_THAT(refusal([] { load_scenario("a.vida"); }), HasSubstr("too large to keep"));
}

}  // namespace
}  // namespace vida
