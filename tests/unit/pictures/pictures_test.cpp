// What the pictures promise their callers. tests/cli checks the pixels and the files.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "formats/images/bmp.h"
#include "formats/images/plot.h"
#include "formats/io/little_endian.h"
#include "model/chance.h"
#include "render/caption.h"
#include "render/cube/cube.h"
#include "render/lettering/font.h"
#include "render/planes/plane_layout.h"
#include "render/quantize.h"
#include "text/words.h"
#include "vida/framing.h"
#include "vida/picture.h"

namespace vida {
namespace {

/// One live cell in each block of a vast square without edges. It can be read in blocks alone.
class VastBoard : public BoardView {
 public:
  VastBoard(Shape home, Box cells) : scenario_(home), cells_(cells) { scenario_.edges = Edges::none; }
  const Scenario& scenario() const override { return scenario_; }
  const Figures& figures() const override { return figures_; }
  std::optional<Box> bounds() const override { return cells_; }
  void read_row(std::int64_t, std::int64_t, Row&) const override { throw std::logic_error("a row was read"); }
  void for_each_run(const Box&, const RunVisitor&) const override { throw std::logic_error("runs were read"); }
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const override {
    EXPECT_TRUE(side > 1 && (side & (side - 1)) == 0 && box.corner.row % side == 0 && box.corner.column % side == 0);
    visit({(box.shape.rows - 1) / side, (box.shape.columns - 1) / side, (box.shape.planes - 1) / side}, {.alive = 1});
    ++reads;
  }

  mutable int reads = 0;

 private:
  Scenario scenario_;
  Figures figures_;
  Box cells_;
};

Scenario glider_on(Shape shape, Edges edges) {
  Scenario scenario(shape);
  scenario.edges = edges;
  for (const Position at : {Position{0, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}) scenario.start.cells.push_back({at, {}});
  return scenario;
}

Image text_image(std::string_view text) {
  Image image(20, line_height(1));
  draw_text(image, 0, 0, text, 1, kTextColour);
  return image;
}

TEST(Font, EveryLetterOfSpanishLooksDifferent) {
  std::vector<Image> seen{text_image("?")};
  for (const std::string_view letter :
       split_at("a b c d e f g h i j k l m n o p q r s t u v w x y z A B C D E F G H J K L M N O P Q R S T U V W X Y Z "
                "0 1 2 3 4 5 6 7 8 9 á é í ó ú ü ñ Á É Í Ó Ú Ü Ñ ¿ ¡ . , : ; / - = ( ) ' % _ [ ] { } × ±",
                " ")) {
    EXPECT_EQ(std::count(seen.begin(), seen.end(), text_image(letter)), 0) << letter;
    seen.push_back(text_image(letter));
  }
  EXPECT_TRUE(text_image("☃") == text_image("?"));
}

TEST(Picture, ReadsAVastBoardInAlignedBlocks) {
  for (const std::int64_t reach : {std::int64_t{1} << 40, kFarthest - 1}) {
    for (const bool flat : {true, false}) {
      const std::int64_t depth = flat ? 0 : reach;
      for (const View view : {View::automatic, View::planes, View::cube}) {
        const VastBoard board({9, 9, flat ? 1 : 9}, Box::between({-reach, 5 - reach, -depth}, {reach, reach, depth}));
        const Image image = draw_picture(board, {.view = view, .image_size = 64});
        EXPECT_LT(std::max(image.width(), image.height()), 1000);
        EXPECT_GT(board.reads, 0);
      }
    }
  }
}

TEST(Picture, AnErrorNamesTheOptionAndNoFlag) {
  const std::vector<std::pair<PictureOptions, std::string>> wrong{
      {{.scale = 0}, "scale"},
      {{.scale = 200}, "scale"},
      {{.image_size = 3}, "image_size"},
      {{.view = View::plane, .plane = 4}, "plane"},
      {{.camera = {0, 91}}, "camera"},
      {{.region = Box{{299, 0, 0}, {2, 1, 0}}}, "region"},
      {{.region = Box{{0, 0, 0}, {INT64_MAX, 1, 1}}}, "region"},
      {{.region = Box{}}, "region"},
      {{.view = View::planes, .orbit = 8}, "orbit"},
      {{.frames_per_second = 0}, "frames_per_second"}};
  for (const auto& [options, key] : wrong) {
    try {
      check_picture(Scenario({300, 300, 4}), options);
      ADD_FAILURE() << key;
    } catch (const SettingError& error) {
      EXPECT_EQ(error.key, key);
      EXPECT_EQ(error.problem.find("--"), std::string::npos);
    }
  }
}

TEST(Framing, FollowsAGliderAcrossTheEdgesOfATorus) {
  Game game(glider_on({30, 41, 1}, Edges::wrap));
  const PictureOptions options{.scale = 2, .caption = false, .follow = true};
  const Image first = draw_picture(game, options);
  for (int moves = 0; moves < 45; ++moves) {
    game.advance(4);
    ASSERT_EQ(frame_cells(game).shape, (Shape{13, 13, 1}));
    ASSERT_TRUE(draw_picture(game, options) == first) << moves;
  }
}

TEST(Film, EqualsThePicturesOfItsTurns) {
  for (const Shape shape : {Shape{20, 23, 1}, Shape{6, 7, 3}}) {
    for (const double portals : {0.0, 0.1}) {
      Scenario scenario(shape);
      scenario.inheritance = Inheritance::crossover;
      scenario.start.density = 0.3;
      scenario.sites.portal = portals;
      Game game(scenario, {.remember_copies = true});
      const PictureOptions options{.scale = 7, .mark = Mark::changes};
      Film film(options);
      for (int turn = 0; turn < 6; ++turn) {
        const Game before = game.clone();
        game.advance();
        ASSERT_TRUE(film.draw(game, &before) == draw_picture(game, options, 0, &before)) << turn;
      }
    }
  }
}

TEST(Film, KeepsItsSizeAndTheCellsInViewAsTheySpread) {
  Scenario scenario = glider_on({9, 9, 1}, Edges::none);
  for (const Position at : {Position{-9, -9}, {-9, -8}, {-8, -9}, {-8, -8}}) scenario.start.cells.push_back({at, {}});
  Game game(scenario);
  Film film({.caption = false});
  const Image first = film.draw(game);
  for (int frame = 0; frame < 5; ++frame) {
    game.advance(160);
    const Image& image = film.draw(game);
    ASSERT_EQ(std::pair(image.width(), image.height()), std::pair(first.width(), first.height()));
    const auto lit = std::count(image.pixels().begin(), image.pixels().end(), kLiveColour);
    EXPECT_TRUE(lit > 0 && lit % 9 == 0) << "the nine cells are as large as each other";
  }
}

TEST(CompactBitmap, IsSmallAndHoldsEveryCellsGenes) {
  const std::string path = testing::TempDir() + "compact-" + std::to_string(getpid()) + ".bmp";
  Scenario scenario({12, 11, 6});
  scenario.inheritance = Inheritance::crossover;
  scenario.start.count = 200;
  const Game game(scenario);
  write_compact_bmp(draw_picture(game, {.view = View::both}), path, &game);
  std::string palette(1024, 0);
  std::ifstream(path, std::ios::binary).seekg(54).read(palette.data(), std::ssize(palette));
  EXPECT_LT(200 * std::filesystem::file_size(path), 100'000'000U);
  std::filesystem::remove(path);
  const Cells cells(game);
  for (const Pattern::Run& run : cells.runs()) {
    const Genes genes = run.genes.value_or(Genes{});
    EXPECT_NE(palette.find(little_endian(genes[0] << 16 | genes[1] << 8 | genes[2], 4)), std::string::npos);
  }
}

TEST(Sheet, ShowsEachObjectAndItsWords) {
  const Cells glider{Game(glider_on({9, 9, 1}, Edges::wrap))};
  const Cells bar({{{}, 300, 0, {}}});
  for (const bool in_3d : {false, true}) {
    const auto sheet = [&](const Cells& cells, const std::string& name, const std::string& note) {
      return draw_sheet({{glider, "glider", "12"}, {cells, name, note}}, "title", in_3d, {.image_size = 256});
    };
    const Image image = sheet(bar, "bar", "3");
    EXPECT_FALSE(image == sheet(glider, "bar", "3"));
    EXPECT_FALSE(image == sheet(bar, std::string(500, 'x'), "3"));
    EXPECT_FALSE(image == sheet(bar, "bar", "4"));
  }
  EXPECT_GT(draw_sheet({}, "", false).height(), 0);
}

TEST(Picture, AnyBoardFitsWithoutAScale) {
  constexpr std::array<std::int64_t, 6> kSides{1, 2, 33, 700, 100'000, INT32_MAX};
  for (const std::int64_t rows : kSides) {
    for (const std::int64_t columns : kSides) {
      for (const std::int64_t planes : kSides) {
        const Scenario scenario({rows, columns, planes});
        const PlaneLayout layout(scenario, {}, {{}, scenario.shape});
        EXPECT_LE(std::max(layout.extent().width, layout.extent().height), 2100)
            << rows << 'x' << columns << 'x' << planes;
        EXPECT_TRUE(planes > 700 || layout.tiles() == planes);
        EXPECT_NO_THROW(check_picture(scenario, {}));
      }
    }
  }
}

TEST(Cube, DrawsAtAnySmallSize) {
  Scenario scenario({5, 6, 7});
  scenario.start.density = 1;
  const Voxels voxels{Game(scenario)};
  for (const int width : {1, 2, 21, 22, 43}) {
    const Image image = voxels.draw({-400, -60}, width, 9, Colour{});
    EXPECT_EQ(image.width(), width);
    EXPECT_NE(image.at(width / 2, 4), Colour{});
  }
}

TEST(Quantize, KeepsFewColoursExactAndStaysWithinItsLimit) {
  for (const std::size_t colours : {1, 2, 16, 255, 256, 2000}) {
    std::vector<Colour> pixels;
    for (std::size_t i = 0; i < 3 * colours; ++i) {
      const std::uint64_t bits = fold(7, i % colours);
      pixels.push_back(gene_colour({static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8),
                                    static_cast<std::uint8_t>(bits >> 16)}));
    }
    const IndexedColours result = quantize(pixels, 255);
    EXPECT_EQ(result.palette.size(), std::min<std::size_t>(colours, 255));
    std::vector<Colour> shown;
    for (const std::uint8_t index : result.indexes) shown.push_back(result.palette.at(index));
    EXPECT_EQ(shown == pixels, colours <= 255);
  }
}

TEST(Trace, KeepsALonePeakAndDipAmongManyTurns) {
  Trace trace;
  for (std::uint64_t turn = 5; turn <= 300'000; ++turn) trace.add(turn, turn == 77'777 ? 9 : turn == 77'778 ? 1 : 4);
  const std::vector<Trace::Point> points = trace.points();
  EXPECT_LE(points.size(), 1026U);
  EXPECT_EQ(points.front().turn, 5U);
  EXPECT_EQ(points.back().turn, 300'000U);
  const auto peak = std::find_if(points.begin(), points.end(), [](Trace::Point point) { return point.value == 9; });
  ASSERT_NE(peak, points.end());
  EXPECT_EQ(peak->turn, 77'777U);
  EXPECT_EQ(peak[1].value, 1);
}

TEST(Plot, WantsTheGenesOfFewTurnsOfALongRun) {
  Scenario scenario({4, 4, 4});
  scenario.inheritance = Inheritance::average;
  Plot plot(scenario);
  int wanted = 0;
  for (Figures figures; figures.turn < 1'000'000; ++figures.turn) {
    plot.add(figures);
    if (!plot.wants_genes()) continue;
    plot.add_genes(std::nullopt);
    ++wanted;
  }
  EXPECT_GT(wanted, 1000);
  EXPECT_LT(wanted, 6000);
}

TEST(Caption, NamesTheSeedOnlyIfItMatters) {
  Scenario scenario(Shape{9, 9, 1});
  scenario.seed = 77;
  scenario.sites.pinned.push_back({{1, 1, 0}, Site::contaminated});
  scenario.start.density = 1;
  EXPECT_EQ(game_facts(scenario), (std::vector<std::string>{"B3/S23", "9x9"}));
  scenario.start.density = 0.5;
  EXPECT_EQ(game_facts(scenario).back(), "seed 77");
}

}  // namespace
}  // namespace vida
