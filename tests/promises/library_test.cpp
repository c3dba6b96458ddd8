// A program written against the public headers of release 1.0, with that release's results. It may only grow.
#include <gtest/gtest.h>
#include <unistd.h>
#include <vida/board.h>
#include <vida/error.h>
#include <vida/files.h>
#include <vida/game.h>
#include <vida/rule.h>
#include <vida/scenario.h>
#include <vida/version.h>
#include <vida/vida.h>

#include <filesystem>
#include <type_traits>

using namespace vida;  // NOLINT(google-build-using-namespace)

namespace released {

template <class Type, class Owner>
constexpr bool member_is(Type Owner::*) {
  return true;
}

template <class... Enums>
constexpr bool count_from_zero(Enums... values) {
  int expected = 0;
  return ((static_cast<int>(values) == expected++) && ...);
}

static_assert(count_from_zero(State::dead, State::alive, State::inert, State::fading));
static_assert(count_from_zero(Site::plain, Site::contaminated, Site::poisoned, Site::fertile, Site::portal,
                              Site::radioactive));
static_assert(count_from_zero(Neighbourhood::full, Neighbourhood::faces, Neighbourhood::edges, Neighbourhood::corners,
                              Neighbourhood::hexagonal));
static_assert(count_from_zero(Inheritance::none, Inheritance::average, Inheritance::ranked, Inheritance::peak,
                              Inheritance::crossover));
static_assert(count_from_zero(Redraw::turn, Redraw::game));

static_assert(std::is_same_v<Genes, std::array<std::uint8_t, 3>> && std::is_same_v<Counts, std::uint32_t>);
static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_base_of_v<Error, InputError>);
static_assert(std::is_base_of_v<BoardView, Game> && std::is_nothrow_move_constructible_v<Game> &&
              std::is_nothrow_move_assignable_v<Game>);
static_assert(member_is<std::int64_t>(&Position::row) && member_is<std::int64_t>(&Shape::planes) &&
              member_is<std::uint64_t>(&Figures::alive) && member_is<std::uint64_t>(&Figures::turn) &&
              member_is<Counts>(&Rule::birth) && member_is<std::uint64_t>(&Scenario::seed));
static_assert(member_is<void(std::uint64_t)>(&Game::advance) &&
              member_is<void(std::uint64_t)>(&Game::advance_until_frozen));

static_assert(Position{1, 2, 3} == Position{.row = 1, .column = 2, .plane = 3} && Position{} == Position{0, 0, 0});
static_assert(Shape{2, 3, 4} == Shape{.rows = 2, .columns = 3, .planes = 4} && Shape{} == Shape{1, 1, 1});
static_assert(Shape{2, 3}.flat() && Shape{2, 3, 4}.cells() == 24 && Shape{INT64_MAX, 9}.cells() == UINT64_MAX);
static_assert(Shape{2, 3}.contains({1, 2}) && !Shape{2, 3}.contains({2, 0}));
static_assert(Cell{State::fading, {1, 2, 3}, 4} == Cell{.state = State::fading, .genes = {1, 2, 3}, .age = 4});
static_assert(counts(3) == 8 && counts(2, 3) == 12);
static_assert(Rule{} == Rule{counts(3), counts(2, 3), 2, Neighbourhood::full} && default_rule({5, 5}) == Rule{});
static_assert(default_rule({5, 5, 5}) ==
              Rule{.birth = counts(5), .survival = counts(4, 6), .states = 2, .neighbourhood = Neighbourhood::full});

class Dashes final : public Pattern {
 public:
  Shape extent() const override { return {2, 4, 1}; }
  void for_each_run(const std::function<void(const Run&)>& visit) const override {
    visit({{0, 0, 0}, 3, 0, Genes{9, 8, 7}});
    visit({.at = {1, 1, 0}, .length = 3, .age = 0, .genes = std::nullopt});
  }
};

class Mirror final : public BoardView {
 public:
  explicit Mirror(const BoardView& board) : board_(board) {}
  const Scenario& scenario() const override { return board_.scenario(); }
  const Figures& figures() const override { return board_.figures(); }
  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override { board_.read_row(plane, row, out); }

 private:
  const BoardView& board_;
};

Scenario everything() {
  Scenario scenario({.rows = 9, .columns = 70, .planes = 8});
  scenario.rule = {counts(5), counts(4, 7), 4};
  scenario.seed = 7;
  scenario.inheritance = Inheritance::crossover;
  scenario.mutation = 30;
  scenario.sites = {
      0.01, 0.02, 0.03, 0.04, 0.05, counts(4), Redraw::game, Position{1, -2, 3}, {{{1, 2, 3}, Site::portal}}};
  scenario.start = {0.25,
                    std::nullopt,
                    Shape{8, 60, 8},
                    std::make_shared<Dashes>(),
                    "dashes",
                    Position{0, 0, 0},
                    Genes{1, 2, 3},
                    {{{4, 0, 0}, Genes{5, 6, 7}}, {.at = {5, 0, 0}, .genes = std::nullopt}},
                    {{8, 69, 7}}};
  return scenario;
}

TEST(Release1, FieldsKeepTheirNamesOrderAndDefaults) {
  const Scenario given = everything();
  const Sites named{.contaminated = 0.01,
                    .poisoned = 0.02,
                    .fertile = 0.03,
                    .portal = 0.04,
                    .radioactive = 0.05,
                    .fertile_birth = counts(4),
                    .redraw = Redraw::game,
                    .jump = Position{1, -2, 3},
                    .pinned = {PinnedSite{.at = {1, 2, 3}, .kind = Site::portal}}};
  EXPECT_TRUE(given.sites == named);
  const Start start{.density = 0.25,
                    .count = {},
                    .box = Shape{8, 60, 8},
                    .pattern = given.start.pattern,
                    .pattern_name = "dashes",
                    .at = Position{},
                    .genes = Genes{1, 2, 3},
                    .cells = {LiveCell{{4, 0, 0}, Genes{5, 6, 7}}, LiveCell{{5, 0, 0}, {}}},
                    .inert = {{8, 69, 7}}};
  EXPECT_TRUE(given.start == start);

  const Scenario fresh;
  EXPECT_TRUE(fresh == Scenario(Shape{}) && fresh.shape == Shape{} && fresh.sites == Sites{} && fresh.start == Start{});
  EXPECT_TRUE(fresh.seed == 0 && fresh.mutation == 64 && !fresh.has_genes() && given.has_genes());
  const GameOptions options{3, true};
  EXPECT_TRUE(options.threads == 3 && options.remember_copies && GameOptions{}.threads == 0);
  const auto [row, column, plane] = Position{1, 2, 3};
  const auto [rows, columns, planes] = Shape{4, 5, 6};
  const auto [state, genes, age] = Cell{State::fading, {7, 0, 0}, 8};
  EXPECT_TRUE(row == 1 && column == 2 && plane == 3 && rows == 4 && columns == 5 && planes == 6);
  EXPECT_TRUE(state == State::fading && genes[0] == 7 && age == 8);
  EXPECT_TRUE(version().starts_with("1."));
}

TEST(Release1, AGameHasTheSameFiguresAndCells) {
  validate(everything());
  Game game(everything(), {.threads = 2, .remember_copies = true});
  EXPECT_TRUE((game.cell({0, 0, 0}) == Cell{State::alive, {9, 8, 7}}));
  EXPECT_TRUE((game.cell({1, 3, 0}) == Cell{State::alive, {1, 2, 3}}));
  game.advance();
  game.advance(5);
  const Figures& figures = game.figures();
  const SiteFigures& sites = figures.sites;
  using Numbers = std::vector<std::uint64_t>;
  EXPECT_EQ((Numbers{figures.turn, figures.alive, figures.born, figures.died, figures.total_born, figures.total_died,
                     sites.copies, sites.mutations, sites.poisoned, sites.blocked, sites.helped}),
            (Numbers{6, 1122, 396, 303, 2389, 2236, 6, 29, 13, 8, 9}));
  EXPECT_TRUE(figures.quiet_turns == 0 && !figures.frozen() && figures != Figures{} && sites != SiteFigures{});
  EXPECT_DOUBLE_EQ(figures.mean_born(), 2389.0 / 6);
  EXPECT_DOUBLE_EQ(figures.mean_died(), 2236.0 / 6);
  EXPECT_EQ(game.hash(), 9119942203170051401U);
  const auto [mean, deviation] = game.gene_figures().value_or(GeneFigures{.mean = {}, .deviation = {}});
  EXPECT_DOUBLE_EQ(mean[0], 124.09269162210339);
  EXPECT_DOUBLE_EQ(deviation[2], 81.444741274514598);

  const Mirror view(game);
  Numbers seen(11);  // Each state, each site, and the copies.
  Row row;
  for (std::int64_t plane = 0; plane < view.scenario().shape.planes; ++plane) {
    for (std::int64_t r = 0; r < 9; ++r) {
      view.read_row(plane, r, row);
      ASSERT_TRUE(row.alive.size() == 2 && row.inert.size() == 2 && row.ages.size() >= 70 && row.genes[2].size() >= 70);
      for (std::int64_t column = 0; column < 70; ++column) {
        ASSERT_TRUE(row.cell(column) == game.cell({r, column, plane}));
        ++seen[static_cast<std::size_t>(row.cell(column).state)];
        ++seen[4 + static_cast<std::size_t>(game.site({r, column, plane}))];
        seen[10] += Row::has(row.copies, column) ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(seen, (Numbers{3332, 1122, 1, 585, 4258, 67, 120, 148, 187, 260, 6}));
}

TEST(Release1, AGameIsChangedClonedAndFrozen) {
  Scenario scenario({8, 8});
  scenario.start.count = 20;
  Game game(scenario, {});
  Game other = game.clone();
  other.set_cell({0, 0}, {.state = State::alive});
  other.advance_until_frozen(1000);
  EXPECT_EQ(game.hash(), 5884035609856370292U);
  game = std::move(other);
  EXPECT_EQ(game.hash(), 4463281786004003468U);
  EXPECT_EQ(game.figures().turn, 13U);
  EXPECT_TRUE(game.figures().frozen() && !game.gene_figures());
}

TEST(Release1, RulesAreReadAndPrinted) {
  EXPECT_TRUE((parse_rule("HighLife", {8, 8}) == Rule{counts(3) | counts(6), counts(2, 3)}));
  EXPECT_EQ(to_string(parse_rule("345/2/4", {8, 8}), {8, 8}), "B2/S345/C4");
  EXPECT_EQ(to_string(parse_rule("4555", {8, 8, 8}), {8, 8, 8}), "B5/S4,5");
}

TEST(Release1, FilesAreSavedAndLoaded) {
  const std::string stem = testing::TempDir() + "vida-promises-" + std::to_string(getpid());
  const Scenario scenario = load_scenario("glider", {"size=20x20", "seed=3", "genes.inheritance=peak"});
  Game game(scenario);
  game.advance(90);
  EXPECT_EQ(game.hash(), 829720218784590207U);
  EXPECT_EQ(save(game, stem + ".vida"), std::vector<std::string>{});
  EXPECT_EQ(save(game, stem + ".rle").size(), 1U);
  save(scenario, stem + ".toml");
  EXPECT_TRUE(load_game(stem + ".vida").figures() == game.figures());
  EXPECT_EQ(load_game(stem + ".vida", {.threads = 1}).hash(), game.hash());
  EXPECT_EQ(load_game(stem + ".rle", {}).figures().alive, 5U);
  EXPECT_EQ(Game(load_scenario(stem + ".toml")).hash(), Game(scenario).hash());
  EXPECT_TRUE((load_scenario("glider", {}).shape == Shape{259, 259}));
  EXPECT_EQ(load_game("glider").hash(), 7976469676060020966U);
  for (const char* extension : {".vida", ".rle", ".toml"}) std::filesystem::remove(stem + extension);
}

TEST(Release1, WrongInputThrowsInputError) {
  Game game(everything());
  EXPECT_THROW(game.cell({9, 0, 0}), InputError);
  EXPECT_THROW(game.site({0, -1, 0}), InputError);
  EXPECT_THROW(game.set_cell({8, 69, 7}, {}), InputError);
  EXPECT_THROW(validate(Scenario({0, 5})), InputError);
  EXPECT_THROW(Game(Scenario({1 << 30, 1 << 30})), InputError);
  EXPECT_THROW(parse_rule("B3/S23", {8, 8, 8}), InputError);
  EXPECT_THROW(load_game("no-such-file.rle"), InputError);
  EXPECT_THROW(save(game, "board.unknown"), InputError);
  EXPECT_STREQ(InputError("text").what(), "text");
}

}  // namespace released
