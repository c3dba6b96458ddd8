#include "engine/stepper.h"

#include <vector>

#include "engine/dense/random_cells.h"
#include "model/geometry.h"
#include "system/machine.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

Stepper::Stepper(Scenario scenario, GameOptions options)
    : scenario_(std::move(scenario)), options_(options), sites_(scenario_, 0) {
  if (options_.threads <= 0) options_.threads = usable_cores();
  options_.remember_copies = options_.remember_copies && can_appear(scenario_.sites, Site::portal);
}

void Stepper::set_figures(const Figures& figures) {
  figures_ = figures;
  sites_.set_turn(figures.turn);
}

void Stepper::erase(std::uint64_t seed) {
  scenario_.seed = seed;
  sites_.set_seed(seed);
  erase_cells();
  set_figures({});
}

void Stepper::start() {
  const Start& start = scenario_.start;
  if (start.density || start.count) place_random_cells();
  if (start.pattern) {
    write(*start.pattern, start.at.value_or(centred_corner(scenario_.shape, start.pattern->extent())), start.genes);
  }
  for (const LiveCell& cell : start.cells) write_live_run(cell.at, 1, cell.genes);
  place_inert_cells();
  Figures figures;
  figures.alive = count_alive();
  set_figures(figures);
}

void Stepper::place_inert_cells() {
  for (const Position at : scenario_.start.inert) write_run(at, 1, {State::inert, {}, 0});
}

void Stepper::place_random_cells() {
  const RandomCells random(scenario_, chance_kernels(), {{}, scenario_.shape}, options_.threads, nullptr);
  const Box& box = random.box();
  Row cells;
  cells.alive.resize(random.words());
  for (auto& gene : cells.genes) gene.resize(scenario_.has_genes() ? 64 * random.words() : 0);
  for (std::int64_t plane = box.corner.plane; plane <= box.last().plane; ++plane) {
    for (std::int64_t row = box.corner.row; row <= box.last().row; ++row) {
      if (random.draw(plane, row, cells.alive.data(),
                      {cells.genes[0].data(), cells.genes[1].data(), cells.genes[2].data()})) {
        write_part({row, random.first_column(), plane}, 64 * random.words(), cells);
      }
    }
  }
}

void Stepper::write_live_run(Position first, std::int64_t length, const std::optional<Genes>& genes) {
  if (!scenario_.has_genes()) return write_run(first, length, {State::alive, {}, 0});
  if (genes) return write_run(first, length, {State::alive, *genes, 0});
  for (Position at = first; at.column < first.column + length; ++at.column) {
    write_run(at, 1, {State::alive, founder_genes(scenario_.seed, at), 0});
  }
}

void Stepper::write(const Pattern& pattern, Position corner, std::optional<Genes> genes) {
  const Shape extent = pattern.extent();
  const auto lay = [&](const Pattern::Run& run) {
    if (run.length <= 0) return;
    if (!extent.contains(run.at) || run.length > extent.columns - run.at.column) {
      throw InputError(tr("the pattern has cells outside its own size; did its file change while it was being read?"));
    }
    if (run.age > scenario_.rule.states - 2) {
      throw InputError(tr("the pattern has fading cells that need a rule of at least {} states, and this one has {}",
                          run.age + 2, scenario_.rule.states));
    }
    if (run.age != 0) return write_run(corner + run.at, run.length, {State::fading, {}, run.age});
    write_live_run(corner + run.at, run.length, run.genes ? run.genes : genes);
  };
  pattern.for_each_run(std::cref(lay));
}

void Stepper::write_part(Position first, std::int64_t columns, const Row& cells) {
  for (std::int64_t column = 0, end = 0; column < columns; column = end) {
    const Cell cell = cells.cell(column);
    while (end < columns && cells.cell(end) == cell) ++end;
    write_run(first + Position{0, column, 0}, end - column, cell.state == State::inert ? Cell{} : cell);
  }
}

void Stepper::clear(const Box& box) {
  std::vector<std::pair<Position, std::int64_t>> occupied;
  for_each_stretch(box, [&](const Stretch& stretch) {
    Word any = 0;
    for (std::int64_t word = 0; word < stretch.words; ++word) any |= stretch.alive[word] | stretch.fading(word);
    const Box part = box.overlap({stretch.first, {1, 64 * stretch.words, 1}});
    if (any != 0 && !part.empty()) occupied.emplace_back(part.corner, part.shape.columns);
  });
  for (const auto& [first, length] : occupied) write_run(first, length, {});
}

std::optional<Box> Stepper::bounds() const { return vida::bounds(*this, scenario_.space()); }

void Stepper::for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const {
  vida::for_each_block(*this, box, side, visit);
}

std::uint64_t Stepper::hash(bool with_genes) const {
  std::uint64_t sum = 0;
  for_each_stretch(scenario_.space(),
                   [&](const Stretch& stretch) { sum += hash_of(stretch, scenario_.shape, with_genes); });
  return sum;
}

}  // namespace vida
