#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "app/watch/frame.h"
#include "app/watch/history.h"
#include "app/watch/keys.h"
#include "app/watch/pace.h"
#include "terminal/screen_board.h"
#include "terminal/screen_codes.h"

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
    Viewport viewport(shape, side(), side());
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

/// Counts the rows that are read.
class MeteredBoard final : public BoardView {
 public:
  explicit MeteredBoard(const Game& game) : game_(game) {}
  const Scenario& scenario() const override { return game_.scenario(); }
  const Figures& figures() const override { return game_.figures(); }
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    ++rows_read;
    game_.read_row(plane, row, out);
  }
  mutable int rows_read = 0;

 private:
  const Game& game_;
};

TEST(PlaneScreen, IsAsBrightAsItsCellsAreDenseAndShowsALoneOne) {
  Scenario scenario({200, 400, 1});  // Four blocks of 100 by 100 to a line.
  for (std::int64_t i = 0; i < 10000; ++i) {
    scenario.start.cells.push_back({{i / 100, 300 + i % 100, 0}, {}});
    if (i % 4 == 0) scenario.start.cells.push_back({{i / 100, 200 + i % 100, 0}, {}});
  }
  scenario.start.cells.push_back({{99, 199, 0}, {}});
  const Screen screen = plane_screen(Game(scenario), Viewport(scenario.shape, 4, 1), {}, kWholeBoardBudget);
  EXPECT_EQ(screen.at(0, 0).ink, kDeadColour);
  EXPECT_EQ(screen.at(3, 0).ink, kLiveColour);
  for (int column = 1; column < 4; ++column) {
    EXPECT_GT(luminance(screen.at(column, 0).ink), luminance(screen.at(column - 1, 0).ink) + 30);
    EXPECT_EQ(screen.at(column, 0).paper, kDeadColour);
  }
}

TEST(PlaneScreen, ReadsNoMoreThanItsBudget) {
  const Game flat(Scenario({8000, 8000, 1}));
  const MeteredBoard plane(flat);
  const Viewport viewport(flat.scenario().shape, 80, 20);
  plane_screen(plane, viewport, {}, 200'000);
  EXPECT_EQ(plane.rows_read, 200);
  EXPECT_TRUE(plane_is_sampled(flat.scenario(), viewport, 200'000));

  const Game solid(Scenario({200, 200, 200}));
  const MeteredBoard cube(solid);
  screen_voxels(cube, Cut::none, 40, 200'000);
  EXPECT_LE(cube.rows_read, 600);
}

TEST(Frame, FindsASkippedCellWhenThereIsTimeUnlessItIsCalledOff) {
  Scenario scenario({16000, 16000, 1});
  scenario.start.cells.push_back({{15999, 15999, 0}, {}});
  const History history(Game(scenario), nullptr, {});
  const Frame quick = quick_frame(history, {PlaneSight{Viewport(scenario.shape, 40, 20), {}}, {}}, nullptr);
  ASSERT_TRUE(quick.sampled);
  EXPECT_EQ(quick.plane.at(39, 19).paper, kDeadColour);
  EXPECT_FALSE(exact_frame(history.game(), quick, true));
  const Frame exact = exact_frame(history.game(), quick, false).value_or(quick);
  EXPECT_FALSE(exact.sampled);
  EXPECT_NE(exact.plane.at(39, 19).paper, kDeadColour);
}

Scenario lively_scenario() {
  Scenario scenario({12, 14, 1});
  scenario.rule.states = 3;
  scenario.rule.birth = counts(2, 3);
  scenario.inheritance = Inheritance::crossover;
  scenario.sites.portal = scenario.sites.radioactive = 0.05;
  scenario.start.density = 0.3;
  return scenario;
}

/// Returns the turns that it took.
std::uint64_t settle(History& history) {
  std::uint64_t turns = 0;
  while (history.behind()) turns += history.catch_up(7);
  return turns;
}

TEST(History, GivesEachTurnBackAsItWasLeftWithAnyNumberOfSnapshots) {
  for (const std::size_t capacity : {0, 1, 2, 3, 8}) {
    std::mt19937 random(capacity);
    const auto opening = [] {
      Game game(lively_scenario());
      game.advance(5);  // As a saved game does, it opens after turn 0.
      return game;
    };
    History history(opening(), opening, {capacity, {}, 0});
    std::map<std::uint64_t, std::pair<std::uint64_t, Figures>> left;
    for (int move = 0; move < 600; ++move) {
      left[history.turn()] = {history.game().hash(), history.game().figures()};
      const auto choice = random() % 40;
      if (choice < 20) {
        history.advance(1);
      } else if (choice < 28) {
        if (choice % 2 == 0) history.begin_stroke();
        history.draw({static_cast<int>(random() % 12), static_cast<int>(random() % 14), 0},
                     choice < 25 ? Cell{State::alive, {1, 2, 3}, 0} : Cell{});
      } else if (choice < 31) {
        history.undo_stroke();
      } else {
        const std::uint64_t back = move % 100 == 0 ? history.turn() : random() % 4;
        history.go_back_to(history.turn() - std::min(back, history.turn() - 5));
        if (choice == 39 && history.turn() > 5) {  // Again, before it has caught up.
          history.catch_up(history.behind() ? 1 : 0);
          history.go_back_to(history.turn() - 1);
        }
        settle(history);
        ASSERT_EQ(std::pair(history.game().hash(), history.game().figures()), left.at(history.turn()));
        ASSERT_EQ(history.population().back().alive, history.game().figures().alive);
      }
      ASSERT_LE(history.snapshots(), capacity);
    }
  }
}

TEST(History, UndoesWholeStrokesOfThisTurnAlone) {
  History history(Game(lively_scenario()), nullptr, {4, {}, 0});
  const std::uint64_t untouched = history.game().hash();
  for (int column = 0; column < 14; ++column) history.draw({0, column, 0}, {State::alive, {9, 9, 9}, 0});
  history.advance(1);
  EXPECT_FALSE(history.undo_stroke());
  history.go_back_to(0);
  settle(history);
  EXPECT_NE(history.game().hash(), untouched);
  EXPECT_TRUE(history.undo_stroke());
  EXPECT_EQ(history.game().hash(), untouched);
  EXPECT_FALSE(history.undo_stroke());
}

TEST(History, WalksBackWithoutReplayingTheGameForEachStep) {
  History history(Game(lively_scenario()), nullptr, {16, {}, 0});
  for (int turn = 0; turn < 1000; ++turn) history.advance(1);
  std::uint64_t replayed = 0;
  while (history.turn() > 0) {
    history.go_back_to(history.turn() - 1);
    replayed += settle(history);
  }
  EXPECT_LT(replayed, 100'000U);  // From the start each time, it would be 500,000.
}

TEST(History, TakesAQuarterOfTheFreeMemoryAtMost) {
  EXPECT_EQ(snapshot_capacity(1e3, 8e9), 32U);
  EXPECT_EQ(snapshot_capacity(2e8, 8e9), 4U);
  EXPECT_EQ(snapshot_capacity(1e9, 8e9), 2U);
  EXPECT_EQ(snapshot_capacity(3e9, 8e9), 0U);
}

TEST(Metronome, KeepsToEachSpeedAndDoesNotRushAfterAStall) {
  for (const int speed : kSpeeds) {
    if (speed == kFullSpeed) continue;
    const WatchClock::time_point start = WatchClock::time_point{} + std::chrono::hours(1);
    Metronome metronome(speed, start);
    std::uint64_t turns = 0;
    while (metronome.next_beat() < start + std::chrono::seconds(10)) turns += metronome.beat(metronome.next_beat());
    EXPECT_NEAR(static_cast<double>(turns), 10 * speed, 0.1 * speed + 1);
    EXPECT_LE(metronome.beat(start + std::chrono::seconds(100)), static_cast<std::uint64_t>(speed / 5 + 1));
  }
}

}  // namespace
}  // namespace vida
