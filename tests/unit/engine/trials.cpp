#include "trials.h"

#include "model/neighbourhood.h"
#include "model/sites.h"
#include "system/machine.h"

namespace vida::test {
namespace {

Counts random_counts(Dice& dice, int highest) {
  return static_cast<Counts>(dice.between(0, counts(0, highest))) & (dice.one_in(4) ? ~0U : ~1U);
}

void add_random_sites(Dice& dice, Scenario& scenario) {
  Sites& sites = scenario.sites;
  for (const SiteKind& kind : kSiteKinds) sites.*kind.chance = dice.pick({0.0, 0.0, 0.002, 0.05, 0.2});
  if (dice.one_in(12)) {
    sites = {};
    sites.*kSiteKinds[dice.between(0, 4)].chance = 1;
  }
  const int neighbours = Offsets(scenario.rule.neighbourhood, scenario.shape.flat()).size();
  if (dice.one_in(3)) sites.fertile_birth = random_counts(dice, neighbours);
  if (dice.one_in(3)) sites.redraw = Redraw::game;
  if (dice.one_in(4)) sites.jump = {dice.between(-9, 9), dice.between(-700, 700), scenario.shape.flat() ? 0 : 3};
  for (std::int64_t pins = dice.pick({0, 0, 40}); pins > 0; --pins) {
    sites.pinned.push_back({dice.position(scenario.shape), kSiteKinds[dice.between(0, 4)].site});
  }
}

void add_random_start(Dice& dice, Scenario& scenario) {
  const Shape shape = scenario.shape;
  Start& start = scenario.start;
  if (dice.one_in(3)) {
    start.box = {dice.between(1, shape.rows), dice.between(1, shape.columns), dice.between(1, shape.planes)};
  }
  if (dice.one_in(3)) {
    const auto cells = static_cast<std::int64_t>(start.box.value_or(shape).cells());
    start.count = dice.pick({dice.between(0, cells), cells / 4, cells, std::int64_t{1}});
  } else {
    start.density = dice.pick({0.02, 0.2, 0.25, 0.4, 0.6, 0.9, 1.0});
  }
  for (std::int64_t cells = dice.pick({0, 20}); cells > 0; --cells) {
    start.cells.push_back({dice.position(shape), std::nullopt});
    if (scenario.has_genes() && dice.one_in(2)) start.cells.back().genes = Genes{255, std::uint8_t(cells), 255};
  }
  for (std::int64_t cells = dice.pick({0, 0, 30}); cells > 0; --cells) start.inert.push_back(dice.position(shape));
}

std::string cell_text(Cell cell) {
  return ::testing::PrintToString(
      std::vector<int>{static_cast<int>(cell.state), cell.genes[0], cell.genes[1], cell.genes[2], cell.age});
}

std::string figures_text(const Figures& f) {
  return ::testing::PrintToString(std::vector<std::uint64_t>{
      f.turn, f.alive, f.born, f.died, f.total_born, f.total_died, static_cast<std::uint64_t>(f.quiet_turns),
      f.sites.copies, f.sites.mutations, f.sites.poisoned, f.sites.blocked, f.sites.helped});
}

}  // namespace

int trials(int usual) {
  const char* percent = std::getenv("VIDA_TRIALS_PERCENT");
  return percent == nullptr ? usual : std::max(usual * std::stoi(percent) / 100, 1);
}

Shape random_shape(Dice& dice) {
  const std::int64_t columns = dice.pick<std::int64_t>(
      {1, 2, 3, 31, 63, 64, 65, 100, 127, 128, 129, 192, 256, 257, 511, 512, 513, 1025, dice.between(1, 700)});
  const std::int64_t planes = dice.pick({1, 1, 1, 2, 3, 5});
  const std::int64_t most_rows = std::max<std::int64_t>(3000 / columns / planes, 3);
  return {dice.pick<std::int64_t>({1, 2, 3, most_rows, dice.between(1, most_rows)}), columns, planes};
}

Rule random_rule(Dice& dice, Shape shape, Neighbourhood neighbourhood) {
  if (neighbourhood == Neighbourhood::full && dice.one_in(4)) return default_rule(shape);
  if (neighbourhood == Neighbourhood::full && shape.flat() && dice.one_in(4)) {
    Rule rule;
    for (std::uint64_t& word : rule.arrangements.emplace()) {
      word = static_cast<std::uint64_t>(dice.between(0, INT64_MAX - 1)) * 3;
    }
    return rule;
  }
  const int neighbours = Offsets(neighbourhood, shape.flat()).size();
  const int highest = std::min(neighbours, dice.pick({6, 7, 14, 15, 26}));
  if (dice.one_in(2)) return {random_counts(dice, highest), random_counts(dice, highest), 2, neighbourhood};
  const int low = static_cast<int>(dice.between(0, highest));
  const int high = static_cast<int>(dice.between(low, highest));
  return {counts(static_cast<int>(dice.between(0, highest))), counts(low, high), 2, neighbourhood};
}

Scenario random_scenario(Dice& dice, Shape shape) {
  using enum Neighbourhood;
  Scenario scenario(shape);
  scenario.seed = dice.between(0, INT64_MAX - 1);
  const Neighbourhood other =
      shape.flat() ? dice.pick({faces, hexagonal}) : dice.pick({faces, edges, corners, hexagonal});
  scenario.rule = random_rule(dice, shape, dice.one_in(3) ? other : full);
  scenario.rule.states = dice.pick({2, 2, 2, 2, 2, 3, 4, 5, 256});
  scenario.inheritance = static_cast<Inheritance>(dice.between(0, 5));
  if (scenario.inheritance == Inheritance::clone) scenario.selection = dice.pick({0, 1, 30, 255});
  scenario.mutation = dice.pick({0, 1, 64, 255});
  if (!dice.one_in(3)) add_random_sites(dice, scenario);
  if (scenario.rule.arrangements && !scenario.sites.fertile_birth) scenario.sites.fertile_birth = counts(2);
  add_random_start(dice, scenario);
  if (dice.one_in(3)) scenario.edges = Edges::walls;
  return scenario;
}

Scenario random_open_scenario(Dice& dice, Shape shape) {
  Scenario scenario = random_scenario(dice, shape);
  scenario.edges = Edges::none;
  scenario.rule.birth &= ~counts(0);
  if (scenario.rule.arrangements) (*scenario.rule.arrangements)[0] &= ~std::uint64_t{1};
  if (scenario.sites.fertile_birth) *scenario.sites.fertile_birth &= ~counts(0);
  if (scenario.sites.jump) scenario.sites.jump->column %= 70;
  const Position back{3, 3, shape.flat() ? 0 : 2};
  for (LiveCell& cell : scenario.start.cells) cell.at = cell.at - back;
  for (Position& at : scenario.start.inert) at = at - back;
  for (PinnedSite& site : scenario.sites.pinned) site.at = site.at - back;
  return scenario;
}

::testing::AssertionResult agrees(const Game& game, const PlainStepper& plain) {
  const Box held = plain.held();
  const Shape shape = held.shape;
  Row cells;
  for (std::int64_t i = 0; i < shape.rows * shape.planes; ++i) {
    Position at = held.corner + Position{i % shape.rows, 0, i / shape.rows};
    game.read_part(at, shape.columns, cells);
    for (std::int64_t column = 0; column < shape.columns; ++column, ++at.column) {
      const Cell found = cells.cell(column);
      const bool right_copy = cells.copies.empty() || Row::has(cells.copies, column) == plain.is_copy(at);
      if (found == plain.cell(at) && right_copy) continue;
      return ::testing::AssertionFailure() << "turn " << game.figures().turn << ", row " << at.row << ", column "
                                           << at.column << ", plane " << at.plane << ": " << cell_text(found) << " for "
                                           << cell_text(plain.cell(at)) << (right_copy ? "" : ", wrong copy bit");
    }
  }
  if (game.figures() == plain.figures()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << figures_text(game.figures()) << " for " << figures_text(plain.figures());
}

std::vector<Game> game_per_instruction_set(const Scenario& scenario, GameOptions options) {
  std::vector<Game> games;
  for (const std::string& name : instruction_sets()) {
    if (name == "portable" && !games.empty() && scenario.shape.cells() > 1 << 20) continue;
    force_instruction_set(name);
    games.emplace_back(scenario, options);
  }
  force_instruction_set(instruction_sets().front());
  return games;
}

void expect_plain_game(const Scenario& scenario, std::initializer_list<int> steps) {
  PlainStepper plain(scenario);
  std::vector<Game> games =
      game_per_instruction_set(scenario, {.threads = 1, .remember_copies = true, .stepper = Stepping::dense});
  for (const int turns : steps) {
    for (int turn = 0; turn < turns; ++turn) plain.step();
    for (std::size_t set = 0; set < games.size(); ++set) {
      games[set].advance(turns);
      ASSERT_TRUE(agrees(games[set], plain)) << "instruction set " << set;
      ASSERT_EQ(games[set].hash(), games[0].hash());
    }
  }
}

}  // namespace vida::test
