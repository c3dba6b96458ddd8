#include "formats/saved/saved_game.h"

#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_head.h"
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
