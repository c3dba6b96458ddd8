#include "vida/game.h"

#include <algorithm>
#include <cmath>

#include "engine/steppers.h"
#include "model/geometry.h"
#include "model/seed.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

void check_on_board(const Scenario& scenario, Position at) {
  if (is_within(scenario.space(), at)) return;
  throw InputError(tr("{} is off the {} board", position_text(at, scenario.shape), shape_text(scenario.shape)));
}

void check_on_board(const Scenario& scenario, const Box& box) {
  check_on_board(scenario, box.corner);
  if (!reaches_past(box, scenario.space())) return;
  throw InputError(tr("{} cells from {} on do not fit on the {} board", shape_text(box.shape),
                      position_text(box.corner, scenario.shape), shape_text(scenario.shape)));
}

void check_age(const Scenario& scenario, int age) {
  if (age >= 1 && age <= scenario.rule.states - 2) return;
  throw InputError(tr("a rule of {} states has no fading cells of age {}", scenario.rule.states, age));
}

bool is_well_formed(const Row& cells, std::int64_t columns) {
  const auto has_bytes_or_none = [&](const auto& bytes) { return bytes.empty() || std::ssize(bytes) == columns; };
  if (std::ssize(cells.alive) != ceil_div(columns, 64) || !has_bytes_or_none(cells.ages)) return false;
  if ((cells.alive.back() & ~bit_range(0, (columns - 1) % 64 + 1)) != 0) return false;
  for (std::int64_t column = 0; column < std::ssize(cells.ages); ++column) {
    if (cells.ages[column] != 0 && Row::has(cells.alive, column)) return false;
  }
  return std::all_of(cells.genes.begin(), cells.genes.end(),
                     [&](const auto& gene) { return has_bytes_or_none(gene) && gene.size() == cells.genes[0].size(); });
}

Row with_founders_genes(Row cells, std::uint64_t seed, Position first, std::int64_t columns) {
  const RowDraws draws = Draws(seed, Stream::founder, 0).row(first.plane, first.row).from(first.column);
  for (auto& gene : cells.genes) gene.resize(columns);
  for (std::int64_t word = 0; word < std::ssize(cells.alive); ++word) {
    for_each_bit(cells.alive[word], word, [&](std::int64_t column) {
      const std::uint32_t draw = draws.at(column);
      for (int gene = 0; gene < 3; ++gene) cells.genes[gene][column] = byte_of(draw, gene);
    });
  }
  return cells;
}

}  // namespace

Game::Game(Scenario scenario, GameOptions options) : Game(shared_game(std::move(scenario), options, nullptr)) {}
Game::Game(std::unique_ptr<Stepper> stepper) : stepper_(std::move(stepper)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game Game::clone() const { return Game(stepper_->clone()); }

void Game::reset(std::uint64_t seed) {
  validate_seed(seed);
  stepper_->erase(seed);
  stepper_->start();
}

void Game::advance(std::uint64_t turns) { advance_until(turns, {}); }

void Game::advance_until_frozen(std::uint64_t turns) { advance_until(turns, {.when_frozen = true}); }

std::uint64_t Game::advance_until(std::uint64_t turns, const Stop& stop) {
  const std::uint64_t first = figures().turn;
  const std::uint64_t last = scenario().edges == Edges::none ? kFarthest : UINT64_MAX;
  const std::uint64_t left = last - std::min(first, last);
  if (turns > left && !stop.when_frozen && !stop.asked)
    throw InputError(tr("this game cannot go past turn {}", grouped(last)));
  turns = std::min(turns, left);
  if (turns != 0 && !(stop.when_frozen && figures().frozen())) stepper_->advance(turns, stop);
  return figures().turn - first;
}

const Scenario& Game::scenario() const { return stepper_->scenario(); }

const Figures& Game::figures() const { return stepper_->figures(); }

std::string Game::exact_alive() const { return stepper_->exact_alive(); }

Stepping Game::stepping() const { return stepper_->stepping(); }

std::optional<GeneFigures> Game::gene_figures() const {
  if (!scenario().has_genes() || figures().alive == 0) return std::nullopt;
  const GeneSums sums = stepper_->gene_sums();
  const auto alive = static_cast<double>(figures().alive);
  GeneFigures genes;
  for (int gene = 0; gene < 3; ++gene) {
    const double mean = static_cast<double>(sums[gene]) / alive;
    genes.mean[gene] = mean;
    genes.deviation[gene] = std::sqrt(std::max(static_cast<double>(sums[3 + gene]) / alive - mean * mean, 0.0));
  }
  return genes;
}

std::uint64_t Game::hash() const { return stepper_->hash(scenario().has_genes()); }

std::uint64_t Game::states_hash() const { return stepper_->hash(false); }

std::vector<std::uint64_t> Game::packed_states() const { return vida::packed_states(*stepper_, scenario().space()); }

void Game::read_row(std::int64_t plane, std::int64_t row, Row& out) const {
  check_on_board(scenario(), Position{row, 0, plane});
  read_part({row, 0, plane}, scenario().shape.columns, out);
}

void Game::read_part(Position first, std::int64_t columns, Row& out) const {
  vida::read_part(*stepper_, scenario(), stepper_->remembers_copies(), first, std::max<std::int64_t>(columns, 0), out);
}

std::optional<Box> Game::bounds() const { return stepper_->bounds(); }

void Game::for_each_run(const Box& box, const RunVisitor& visit) const {
  const Box held = box.overlap(scenario().space());
  if (!held.empty()) vida::for_each_run(*stepper_, scenario().rule.states, held, visit);
}

void Game::for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const {
  if (side < 1) throw InputError(tr("a block's side must be at least 1, not {}", side));
  if (!box.overlap(scenario().space()).empty()) stepper_->for_each_block(box, side, visit);
}

Cell Game::cell(Position at) const {
  check_on_board(scenario(), at);
  Cell found;
  const auto read = [&](const Stretch& stretch) {
    const std::int64_t column = at.column - stretch.first.column;
    if (column >= 0 && column < 64 * stretch.words) found = stretch.cell(column, scenario().rule.states);
  };
  stepper_->for_each_stretch({at, {}}, std::cref(read));
  return found;
}

Site Game::site(Position at) const {
  check_on_board(scenario(), at);
  return stepper_->sites().at(at);
}

void Game::read_sites(Position first, std::span<Site> out) const {
  if (out.empty()) return;
  check_on_board(scenario(), Box{first, {1, std::ssize(out), 1}});
  stepper_->sites().read(first, out);
}

void Game::set_cell(Position at, Cell cell) {
  if (this->cell(at).state == State::inert || cell.state == State::inert) {
    throw InputError(tr("inert cells are fixed by the scenario and cannot be changed"));
  }
  if (cell.state == State::fading) check_age(scenario(), cell.age);
  if (cell.state != State::alive || !scenario().has_genes()) cell.genes = {};
  if (cell.state != State::fading) cell.age = 0;
  stepper_->write_run(at, 1, cell);
}

void Game::write(const Pattern& pattern, Position corner, std::optional<Genes> genes) {
  check_on_board(scenario(), Box{corner, pattern.extent()});
  stepper_->write(pattern, corner, genes);
}

void Game::write_part(Position first, std::int64_t columns, const Row& cells) {
  if (columns <= 0) return;
  check_on_board(scenario(), Box{first, {1, columns, 1}});
  if (!is_well_formed(cells, columns)) {
    throw InputError(tr("row {} of plane {} holds cells that this game cannot have", first.row + 1, first.plane + 1));
  }
  for (const std::uint8_t age : cells.ages) {
    if (age != 0) check_age(scenario(), age);
  }
  if (!scenario().has_genes() || !cells.genes[0].empty()) return stepper_->write_part(first, columns, cells);
  stepper_->write_part(first, columns, with_founders_genes(cells, scenario().seed, first, columns));
}

void Game::clear(const Box& box) {
  if (const Box held = box.overlap(scenario().space()); !held.empty()) stepper_->clear(held);
}

}  // namespace vida
