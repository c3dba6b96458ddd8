#include "vida/game.h"

#include "engine/access.h"
#include "engine/dense/census.h"
#include "engine/dense/start.h"
#include "model/geometry.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

std::unique_ptr<Engine> empty_engine(Scenario scenario, GameOptions options) {
  validate(scenario);
  check_memory(scenario, options);
  return std::make_unique<Engine>(std::move(scenario), options, Kernels());
}

void check_on_board(Shape shape, Position at) {
  if (!shape.contains(at)) throw InputError(tr("{} is off the {} board", position_text(at, shape), shape_text(shape)));
}

}  // namespace

Position in_slab(const Game& game, Position at) {
  const Layout& layout = game.engine().storage().layout;
  check_on_board(layout.shape, at);
  if (!layout.slab.contains(layer_of(layout.shape, at.plane, at.row))) {
    throw Error(tr("another process holds the cell at {}", position_text(at, layout.shape)));
  }
  return at - layout.origin;
}

Game blank_game(Scenario scenario, GameOptions options) {
  Game game(empty_engine(std::move(scenario), options));
  place_inert_cells(game.engine());
  return game;
}

Game::Game(Scenario scenario, GameOptions options) : engine_(empty_engine(std::move(scenario), options)) {
  place_live_cells(*engine_);
  place_inert_cells(*engine_);
  Figures start;
  start.alive = count_alive(*engine_);
  engine_->set_figures(start);
}

Game::Game(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game Game::clone() const { return Game(std::make_unique<Engine>(*engine_)); }

void Game::advance(std::uint64_t turns) { engine_->advance(turns); }

void Game::advance_until_frozen(std::uint64_t turns) {
  while (turns > 0 && !figures().frozen()) {
    // It cannot freeze sooner than this, so processes need not compare their counts in between.
    const auto step = std::min<std::uint64_t>(turns, 2 - figures().quiet_turns);
    advance(step);
    turns -= step;
  }
}

const Scenario& Game::scenario() const { return engine_->scenario(); }

const Figures& Game::figures() const { return engine_->figures(); }

std::optional<GeneFigures> Game::gene_figures() const { return measure_genes(*engine_); }

std::uint64_t Game::hash() const { return hash_board(*engine_, true); }

void Game::read_row(std::int64_t plane, std::int64_t row, Row& out) const {
  const Position own = in_slab(*this, {row, 0, plane});
  engine().storage().read_row(own.plane, own.row, out);
}

Cell Game::cell(Position at) const { return engine().storage().cell(in_slab(*this, at)); }

Site Game::site(Position at) const {
  check_on_board(scenario().shape, at);
  return engine_->sites().at(at);
}

void Game::set_cell(Position at, Cell cell) {
  const Position own = in_slab(*this, at);
  Storage& storage = engine_->storage();
  const Cell old = storage.cell(own);
  if (old.state == State::inert || cell.state == State::inert) {
    throw InputError(tr("inert cells are fixed by the scenario and cannot be changed"));
  }
  if (cell.state == State::fading && (cell.age < 1 || cell.age > storage.states - 2)) {
    throw InputError(tr("a rule of {} states has no fading cells of age {}", storage.states, int{cell.age}));
  }
  storage.set_states(own, 1, cell.state, cell.age);
  storage.set_genes(own, cell.genes);
  Figures edited = figures();
  edited.alive += int{cell.state == State::alive} - int{old.state == State::alive};
  if (storage.cell(own) != old) edited.quiet_turns = 0;
  engine_->set_figures(edited);
}

}  // namespace vida
