#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "app/watch/frame.h"
#include "app/watch/pace.h"
#include "terminal/keys.h"
#include "terminal/screen_board.h"
#include "terminal/screen_codes.h"
#include "terminal/wrap.h"

namespace vida {
namespace {

std::vector<Keystroke> decode_in_pieces(std::string_view bytes, std::size_t piece) {
  KeyDecoder decoder;
  std::vector<Keystroke> keys;
  for (std::size_t i = 0; i < bytes.size(); i += piece) {
    decoder.feed(bytes.substr(i, piece));
    while (const auto key = decoder.next()) keys.push_back(*key);
  }
  return keys;
}

TEST(Keys, ReadTheSameInPiecesOfAnySize) {
  const std::string bytes =
      "a\x1b[A\x1bOB\x1b[1;2C\x1b[d\x1b[6~\r\x7f"
      "\x1b[<0;300;5M\x1b[<34;2;3M\x1b[<0;300;5m\x1b[<65;1;1M\x1b[M !\""
      "\x1b[200~q\x1b[Asr\x1b[201~"                         // Pasted.
      "ñ\x1b[15~\x1b[[A\x1b[<0;99999999999;1M\x1b[\x1b[1;"  // Unknown, absurd or cut short.
      "\x1b[D\x1bq";
  const std::vector<Keystroke> expected{{Key::character, 'a'},
                                        {Key::up},
                                        {Key::down},
                                        {Key::right, 0, true},
                                        {Key::left, 0, true},
                                        {Key::page_down},
                                        {Key::enter},
                                        {Key::erase},
                                        {Key::press, 0, false, Button::left, 299, 4},
                                        {Key::motion, 0, false, Button::right, 1, 2},
                                        {Key::release, 0, false, Button::left, 299, 4},
                                        {Key::wheel_down},
                                        {Key::press, 0, false, Button::left, 0, 1},
                                        {Key::left},
                                        {Key::escape},
                                        {Key::character, 'q'}};
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece)
    EXPECT_EQ(decode_in_pieces(bytes, piece), expected) << piece;
}

TEST(ScreenChanges, AreOnlyWhatLooksDifferent) {
  const Screen before(10, 3);
  Screen after = before;
  after.at(0, 0).ink = {1, 2, 3};  // The ink of a blank.
  EXPECT_EQ(screen_changes(before, after, ColourDepth::true_colour), "");
  after.at(2, 1) = after.at(3, 1) = after.at(7, 1) = half_blocks({255, 0, 0}, {0, 0, 255});
  EXPECT_EQ(screen_changes(before, after, ColourDepth::true_colour),
            "\x1b[2;3H\x1b[38;2;255;0;0m\x1b[48;2;0;0;255m▀▀\x1b[3C▀\x1b[m");
  EXPECT_EQ(screen_changes(before, after, ColourDepth::indexed256),
            "\x1b[2;3H\x1b[38;5;196m\x1b[48;5;21m▀▀\x1b[3C▀\x1b[m");
  Screen nearly = after;
  nearly.at(2, 1).ink = {250, 4, 4};
  EXPECT_EQ(screen_changes(after, nearly, ColourDepth::indexed256), "");
}

TEST(ScreenChanges, KeepEachOfTheIndexedColours) {
  const std::array<std::uint8_t, 6> levels{0, 95, 135, 175, 215, 255};
  for (int i = 0; i < 216; ++i) EXPECT_EQ(indexed_colour({levels[i / 36], levels[i / 6 % 6], levels[i % 6]}), 16 + i);
  for (int i = 0; i < 24; ++i) {
    const auto grey = static_cast<std::uint8_t>(8 + 10 * i);
    EXPECT_EQ(indexed_colour({grey, grey, grey}), 232 + i);
  }
}

TEST(ScreenChanges, KeepTheHueOfMutedColours) {
  EXPECT_EQ(indexed_colour({102, 124, 103}), indexed_colour({95, 135, 95}));
  EXPECT_EQ(indexed_colour({150, 124, 126}), indexed_colour({175, 135, 135}));
  EXPECT_EQ(indexed_colour(kInertColour), indexed_colour({135, 135, 135}));
  for (const Colour grey : {kPageColour, kDeadColour, kLineColour, kFaintTextColour}) {
    EXPECT_GE(indexed_colour(grey), 232);
  }
}

TEST(Screen, HoldsNoControlOrWideCharacter) {
  Screen screen(9, 1);
  EXPECT_EQ(screen.write(0, 0, "ñ\x1b猫abc"), 10);
  EXPECT_EQ(screen_changes({}, screen, ColourDepth::none), "\x1b[1;1Hñ\\x1b??ab");
}

TEST(Viewport, FindsTheCellThatItDrawsWhereverItIsMoved) {
  std::mt19937 random(1);
  const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random() % end); };
  const auto side = [&] { return static_cast<int>(4 + below(100)); };
  for (int game = 0; game < 300; ++game) {
    const Shape shape{1 + below(1 << below(31)), 1 + below(1 << below(31)), 1};
    Viewport viewport({{}, shape}, side(), side());
    ASSERT_TRUE(viewport.shows({}) && viewport.shows({shape.rows - 1, shape.columns - 1, 0}));
    for (int move = 0; move < 60; ++move) {
      const Position at{below(shape.rows), below(shape.columns), 0};
      below(4) == 0 ? viewport.zoom_out(at) : viewport.zoom_in(at);
      if (below(5) == 0) viewport.resize(side() + 4, side());
      viewport.pan(side() - 50, side() - 50);
      ASSERT_TRUE(viewport.shows(viewport.middle()));
      viewport.bring_into_view(at);
      ASSERT_TRUE(viewport.shows(at));
      if (!viewport.zoom().close() || viewport.columns() < viewport.zoom().pixels) continue;
      const Rectangle pixels = viewport.pixels_of(at);
      ASSERT_EQ(viewport.cell_at(pixels.x, pixels.y / 2), at);
      ASSERT_EQ(viewport.cell_at(pixels.x + pixels.width - 1, (pixels.y + pixels.height - 1) / 2), at);
    }
  }
}

TEST(Viewport, ReachesEveryCornerOfSpaceAtEveryZoom) {
  Scenario scenario({9, 9, 1});
  scenario.edges = Edges::none;
  const Box space = scenario.space();
  for (const Position at : {space.corner, space.last(), Position{-1, -1, 0}}) {
    Viewport viewport(space, 80, 20);
    for (int step = 0; step < 140; ++step) {
      step < 70 ? viewport.zoom_out(at) : viewport.zoom_in(at);
      viewport.pan(-7, 5);
      viewport.bring_into_view(at);
      ASSERT_TRUE(viewport.shows(at) && viewport.shows(viewport.middle())) << step;
    }
    const Rectangle pixels = viewport.pixels_of(at);
    EXPECT_EQ(viewport.cell_at(pixels.x, pixels.y / 2), at);
  }
}

TEST(PlaneScreen, IsAsBrightAsItsCellsAreDenseAndShowsALoneOne) {
  Scenario scenario({200, 400, 1});  // Four blocks of 100 by 100 to a line.
  for (std::int64_t i = 0; i < 10000; ++i) {
    scenario.start.cells.push_back({{i / 100, 300 + i % 100, 0}, {}});
    if (i % 4 == 0) scenario.start.cells.push_back({{i / 100, 200 + i % 100, 0}, {}});
  }
  scenario.start.cells.push_back({{99, 199, 0}, {}});
  const Screen screen = plane_screen(Game(scenario), Viewport(scenario.space(), 4, 1), {});
  EXPECT_EQ(screen.at(0, 0).ink, kDeadColour);
  EXPECT_EQ(screen.at(3, 0).ink, kLiveColour);
  for (int column = 1; column < 4; ++column) {
    EXPECT_GT(luminance(screen.at(column, 0).ink), luminance(screen.at(column - 1, 0).ink) + 30);
    EXPECT_EQ(screen.at(column, 0).paper, kDeadColour);
  }
}

TEST(Frame, FindsASkippedCellWhenThereIsTimeUnlessItIsCalledOff) {
  Scenario scenario({16000, 16000, 1});
  scenario.start.cells.push_back({{15999, 15999, 0}, {}});
  const History history([&] { return Game(scenario); });
  const Frame quick =
      quick_frame(history, nullptr, {PlaneRequest{Viewport(scenario.space(), 40, 20), {}}, {}}, nullptr, false);
  ASSERT_TRUE(quick.sampled);
  EXPECT_EQ(quick.plane.at(39, 19).paper, kDeadColour);
  EXPECT_FALSE(exact_frame(history.game(), quick, [] { return true; }));
  const Frame exact = exact_frame(history.game(), quick, [] { return false; }).value_or(quick);
  EXPECT_FALSE(exact.sampled);
  EXPECT_NE(exact.plane.at(39, 19).paper, kDeadColour);
}

TEST(Pacer, KeepsToEachSpeedAndDoesNotRushAfterAStall) {
  for (int level = 0; level < 50; ++level) {
    const std::uint64_t speed = speed_at(level, false);
    const WatchClock::time_point start = WatchClock::time_point{} + std::chrono::hours(1);
    Pacer pacer(speed, start);
    std::uint64_t turns = 0;
    while (pacer.next_due() < start + std::chrono::seconds(10)) turns += pacer.take_turns(pacer.next_due());
    EXPECT_NEAR(static_cast<double>(turns), 10.0 * static_cast<double>(speed), 0.1 * static_cast<double>(speed) + 1);
    EXPECT_LE(pacer.take_turns(start + std::chrono::seconds(100)), speed / 5 + 1);
  }
}

TEST(Wrap, KeepsAPositionWholeAndCutsOnlyForAScreen) {
  EXPECT_EQ(wrapped("> ", "born at (1, -2, 3) and unbreakable-word", 2, 14),
            "> born at\n  (1, -2, 3)\n  and\n  unbreakable-word");
  EXPECT_EQ(wrapped_lines("a añoranzas b", 5), (std::vector<std::string>{"a", "añora", "nzas", "b"}));
  EXPECT_EQ(wrapped({}, {"\x1b[1mab\x1b[0m", "cd", "ef"}, "  ", 0, 6), "\x1b[1mab\x1b[0m  cd\nef");
}

}  // namespace
}  // namespace vida
