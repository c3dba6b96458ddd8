// What the pictures promise their callers. tests/cli checks the pixels and the files.
#include <gtest/gtest.h>

#include <algorithm>

#include "formats/images/chart.h"
#include "formats/images/plot.h"
#include "model/chance.h"
#include "render/caption.h"
#include "render/font.h"
#include "render/font_art.h"
#include "render/picture.h"
#include "render/planes/plane_layout.h"
#include "render/quantize.h"
#include "text/words.h"

namespace vida {
namespace {

/// An empty board that notes which rows are read.
class WatchedBoard : public BoardView {
 public:
  explicit WatchedBoard(Shape shape) : scenario_(shape) {}
  const Scenario& scenario() const override { return scenario_; }
  const Figures& figures() const override { return figures_; }
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    out.alive.assign((scenario_.shape.columns + 63) / 64, 0);
    reads.push_back(plane * scenario_.shape.rows + row);
  }

  mutable std::vector<std::int64_t> reads;

 private:
  Scenario scenario_;
  Figures figures_;
};

Image text_image(std::string_view text) {
  Image image(20, line_height(1));
  draw_text(image, 0, 0, text, 1, kTextColour);
  return image;
}

TEST(Font, EachStripHasAGlyphOfOneWidthForEachCharacter) {
  const auto widths = [](std::string_view line) {
    std::vector<std::size_t> sizes;
    for (const std::string_view glyph : split_at(line, " ")) sizes.push_back(glyph.size());
    return sizes;
  };
  for (const GlyphStrip& strip : kGlyphStrips) {
    EXPECT_EQ(widths(strip.lines[0]).size(), strip.characters.size());
    for (const std::string_view line : strip.lines)
      EXPECT_TRUE(line.empty() || widths(line) == widths(strip.lines[0])) << line;
  }
}

TEST(Font, EveryLetterOfSpanishLooksDifferent) {
  std::vector<Image> seen{text_image("?")};
  for (const std::string_view letter : split_at(
           "a b c d e f g h i j k l m n o p q r s t u v w x y z A B C D E F G H I J K L M N O P Q R S T U V W X Y Z "
           "0 1 2 3 4 5 6 7 8 9 á é í ó ú ü ñ Á É Í Ó Ú Ü Ñ ¿ ¡ . , : ; / - = ( ) '",
           " ")) {
    EXPECT_EQ(std::count(seen.begin(), seen.end(), text_image(letter)), 0) << letter;
    seen.push_back(text_image(letter));
  }
  EXPECT_TRUE(text_image("☃") == text_image("?"));
}

TEST(Picture, ReadsEachRowOnceInOrder) {
  for (const Shape shape : {Shape{3, 4, 2}, Shape{301, 70, 3}, Shape{35, 3, 101}}) {
    for (const View view : {View::planes, View::plane, View::cube}) {
      const WatchedBoard board(shape);
      PictureOptions options;
      options.view = view;
      options.plane = 1;
      options.image_size = 64;
      draw_picture(board, options);
      ASSERT_EQ(std::ssize(board.reads), shape.rows * (view == View::plane ? 1 : shape.planes));
      const std::int64_t first = view == View::plane ? shape.rows : 0;
      for (std::int64_t i = 0; i < std::ssize(board.reads); ++i) ASSERT_EQ(board.reads[i], first + i);
    }
  }
}

TEST(Picture, AnyBoardFitsWithoutAScale) {
  constexpr std::array<std::int64_t, 6> kSides{1, 2, 33, 700, 100'000, INT32_MAX};
  for (const std::int64_t rows : kSides) {
    for (const std::int64_t columns : kSides) {
      for (const std::int64_t planes : kSides) {
        const Scenario scenario({rows, columns, planes});
        const PlaneLayout layout = lay_out_planes(scenario, {});
        EXPECT_LE(std::max(layout.width(), layout.height()), 2048) << rows << 'x' << columns << 'x' << planes;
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
    const IndexedColours result = quantize(pixels);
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
  EXPECT_LE(points.size(), 2050U);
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

TEST(Chart, TextCannotBecomeMarkup) {
  const std::string text = "\"><script>&\x1b";
  const std::string svg = to_svg({text, text, 0, 1, {{text, {{text, text, {}, {{0, 1}}}}}}});
  EXPECT_EQ(svg.find("<script"), std::string::npos);
  EXPECT_EQ(svg.find('\x1b'), std::string::npos);
  EXPECT_NE(svg.find("&#34;&#62;&#60;script&#62;&#38;"), std::string::npos);
}

}  // namespace
}  // namespace vida
