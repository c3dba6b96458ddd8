// Reading and writing many cells at once, held against doing so cell by cell.
#include <map>

#include "trials.h"
#include "vida/cells.h"

namespace vida::test {
namespace {

/// A view with only the members that every view must have.
class RowsOnly final : public BoardView {
 public:
  explicit RowsOnly(const Game& game) : game_(game) {}
  const Scenario& scenario() const override { return game_.scenario(); }
  const Figures& figures() const override { return game_.figures(); }
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override { game_.read_row(plane, row, out); }

 private:
  const Game& game_;
};

void for_each_position(const Box& box, const std::function<void(Position)>& visit) {
  for (std::int64_t i = 0; !box.empty() && i < static_cast<std::int64_t>(box.shape.cells()); ++i) {
    const std::int64_t row = i / box.shape.columns;
    visit(box.corner + Position{row % box.shape.rows, i % box.shape.columns, row / box.shape.rows});
  }
}

Box random_box(Dice& dice, Shape shape) { return Box{dice.position(shape), {}}.joined({dice.position(shape), {}}); }

/// Calls `check(dice, game, plain)` for random games after two turns, a third of them without edges.
void for_random_games(const std::function<void(Dice&, Game&, PlainStepper&)>& check) {
  for (int seed = 0; seed < trials(45) && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Shape shape{dice.between(1, 9), dice.pick({5, 64, 130}), dice.pick({1, 1, 3})};
    const Scenario scenario = seed % 3 == 0 ? random_open_scenario(dice, shape) : random_scenario(dice, shape);
    Game game(scenario);
    PlainStepper plain(scenario);
    game.advance(2);
    plain.step();
    plain.step();
    check(dice, game, plain);
  }
}

Cells cells_one_by_one(const PlainStepper& plain, const Box& box, bool with_genes) {
  std::vector<Pattern::Run> runs;
  for_each_position(box, [&](Position at) {
    const Cell cell = plain.cell(at);
    if (cell.state != State::alive && cell.state != State::fading) return;
    runs.push_back({at, 1, cell.age, {}});
    if (with_genes && cell.state == State::alive) runs.back().genes = cell.genes;
  });
  return Cells(std::move(runs));
}

TEST(Reading, BoundsAndRunsAreThoseOfTheCells) {
  for_random_games([](Dice& dice, Game& game, PlainStepper& plain) {
    const bool genes = game.scenario().has_genes();
    const Cells all = cells_one_by_one(plain, plain.held(), genes);
    EXPECT_EQ(Cells(game), all);
    EXPECT_EQ(game.bounds(), all.empty() ? std::nullopt : std::optional(all.box()));
    const Box box = random_box(dice, game.scenario().shape);
    EXPECT_EQ(Cells(game, box), cells_one_by_one(plain, box, genes));
    if (game.scenario().edges == Edges::none) return;
    EXPECT_EQ(Cells(RowsOnly(game), box), Cells(game, box));
    EXPECT_EQ(RowsOnly(game).bounds(), game.bounds());
  });
}

TEST(Reading, BlocksSumTheirCells) {
  using Sums = std::map<std::array<std::int64_t, 3>, std::array<double, 4>>;
  for_random_games([](Dice& dice, Game& game, PlainStepper& plain) {
    const Box box = random_box(dice, game.scenario().shape);
    const std::int64_t side = dice.pick({1, 2, 3, 8, 100});
    Sums expected;
    for_each_position(box, [&](Position at) {
      const Cell cell = plain.cell(at);
      if (cell.state == State::dead) return;
      const Position from = at - box.corner;
      auto& sums = expected[{from.row / side, from.column / side, from.plane / side}];
      ++sums[cell.state == State::alive ? 0 : cell.state == State::fading ? 1 : 2];
      sums[3] += cell.genes[1];
    });
    const auto blocks_of = [&](const BoardView& view) {
      Sums found;
      view.for_each_block(box, side, [&](Position place, const Block& block) {
        const std::array sums{block.alive, block.fading, block.inert, block.genes[1]};
        EXPECT_TRUE(found.insert({{place.row, place.column, place.plane}, sums}).second);
      });
      return found;
    };
    EXPECT_EQ(blocks_of(game), expected);
    if (game.scenario().edges == Edges::none) return;
    EXPECT_EQ(blocks_of(RowsOnly(game)), expected);
  });
}

TEST(Writing, ManyCellsAtOnceKeepsTheGameTrue) {
  for_random_games([](Dice& dice, Game& game, PlainStepper& plain) {
    const Shape shape = game.scenario().shape;
    const auto set = [&](Position at, Cell cell) {
      if (plain.cell(at).state != State::inert) plain.set_cell(at, cell);
    };
    const Cells copied(game, random_box(dice, shape));
    const PlainStepper before = plain;

    const Box cleared = random_box(dice, shape);
    game.clear(cleared);
    for_each_position(cleared, [&](Position at) { set(at, {}); });

    game.write(copied, {});
    for_each_position(copied.box(), [&](Position at) {
      const Cell cell = before.cell(at);
      if (cell.state == State::alive || cell.state == State::fading) set(at - copied.box().corner, cell);
    });

    const Position from = dice.position(shape);
    const Position to{dice.between(0, shape.rows - 1), dice.between(0, from.column), 0};
    Row part;
    game.read_part(from, shape.columns - from.column, part);
    game.write_part(to, shape.columns - from.column, part);
    for (std::int64_t i = 0; i < shape.columns - from.column; ++i) {
      set(to + Position{0, i, 0}, part.cell(i).state == State::inert ? Cell{} : part.cell(i));
    }

    for (int turn = 0; turn < 3; ++turn) {
      ASSERT_TRUE(agrees(game, plain));
      game.advance();
      plain.step();
    }
  });
}

TEST(Resetting, GivesTheGameOfTheNewSeed) {
  for_random_games([](Dice& /*dice*/, Game& game, PlainStepper& /*plain*/) {
    Scenario scenario = game.scenario();
    game.reset(++scenario.seed);
    PlainStepper fresh(scenario);
    for (int turn = 0; turn < 3; ++turn) {
      ASSERT_TRUE(agrees(game, fresh));
      game.advance();
      fresh.step();
    }
  });
}

TEST(Stopping, LeavesAWholeGameAtTheTurnThatItReports) {
  for (const Edges edges : {Edges::wrap, Edges::none}) {
    Scenario scenario({300, 1024, 1});
    scenario.edges = edges;
    scenario.start.density = 0.4;
    Game game(scenario);
    const std::uint64_t played =
        game.advance_until(1ULL << 40, {.asked = [](std::uint64_t turns) { return turns > 9; }});
    ASSERT_GT(played, 9);
    ASSERT_LT(played, 100'000);
    Game straight(scenario);
    straight.advance(played);
    EXPECT_EQ(game.figures(), straight.figures());
    EXPECT_EQ(game.hash(), straight.hash());
  }
}

}  // namespace
}  // namespace vida::test
