#include "app/play/start_draft.h"

#include <algorithm>

#include "model/chance.h"
#include "model/geometry.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

StartDraft::StartDraft(Scenario scenario, const GameOptions& options)
    : scenario_(std::move(scenario)), options_(options) {
  rebuild();
}

std::uint64_t StartDraft::inert_cells() const {
  std::vector<Position> inert = scenario_.start.inert;
  std::sort(inert.begin(), inert.end(), comes_before);
  return static_cast<std::uint64_t>(std::unique(inert.begin(), inert.end()) - inert.begin());
}

std::uint64_t StartDraft::free_cells() const {
  const std::uint64_t cells = scenario_.shape.cells();
  return cells - std::min(cells, live_cells() + inert_cells());
}

bool StartDraft::has_cell_entries() const {
  return std::any_of(marks_.begin(), marks_.end(), [](const Mark& each) { return !each.of_board; });
}

// The board is changed in place, so that a long list of cells takes time in line with its length.
void StartDraft::add_cell(const LiveCell& cell) {
  if (game_->cell(cell.at).state == State::inert) {
    throw InputError(tr("the cell at {} is inert", position_text(cell.at, scenario_.shape)));
  }
  const Genes genes = scenario_.has_genes() ? cell.genes.value_or(founder_genes(scenario_.seed, cell.at)) : Genes{};
  game_->set_cell(cell.at, {State::alive, genes, 0});
  mark();
  scenario_.start.cells.push_back(cell);
}

void StartDraft::add_cells(const std::vector<LiveCell>& cells) {
  enter([&](Start& start) {
    start.cells.insert(start.cells.end(), cells.begin(), cells.end());
    rebuild();
  });
}

void StartDraft::add_inert(Position at) {
  enter([&](Start& start) {
    start.inert.push_back(at);
    rebuild();
  });
}

void StartDraft::add_random(std::uint64_t count) {
  const std::uint64_t wanted = live_cells() + std::min(count, free_cells());
  enter([&](Start& start) {
    const std::uint64_t room = start.box.value_or(scenario_.shape).cells();
    while (live_cells() < wanted && start.count != room) {
      start.count = std::min(room, start.count.value_or(0) + wanted - live_cells());
      rebuild();
    }
  });
}

void StartDraft::fill() {
  enter([&](Start& start) {
    start.count.reset();
    start.density = 1;
    rebuild();
  });
}

void StartDraft::remove(Position at) {
  const std::string place = position_text(at, scenario_.shape);
  if (game_->cell(at).state == State::dead) throw InputError(tr("there is no cell at {}", place));
  enter([&](Start& start) {
    marks_.back().whole = scenario_;
    std::erase_if(start.cells, [at](const LiveCell& cell) { return cell.at == at; });
    std::erase(start.inert, at);
    rebuild();
    if (game_->cell(at).state == State::dead) return;
    if (live_cells() > kMostListedCells) {
      throw InputError(tr("the cell at {} is one of more than {} that were placed together: type \"undo\"", place,
                          grouped(kMostListedCells)));
    }
    list_live_cells(start, at);
    rebuild();
  });
}

void StartDraft::list_live_cells(Start& start, Position except) const {
  start.density.reset();
  start.count.reset();
  start.cells.clear();
  game_->for_each_run(scenario_.space(), [&](const Pattern::Run& run) {
    for (Position at = run.at; at.column < run.at.column + run.length; ++at.column) {
      if (at != except) start.cells.push_back({at, run.genes});
    }
  });
}

void StartDraft::set_edges(Edges edges) {
  enter([&](Start& /*start*/) {
    marks_.back().whole = scenario_;
    marks_.back().of_board = true;
    scenario_.edges = edges;
    rebuild();
  });
}

void StartDraft::resize(Shape shape) {
  if (shape.flat() != scenario_.shape.flat()) {
    throw InputError(tr("a board cannot change between flat and 3D here: type \"back\" until you reach its size"));
  }
  enter([&](Start& start) {
    marks_.back().whole = scenario_;
    marks_.back().of_board = true;
    const Position by = box_corner(shape, scenario_.shape);
    for (LiveCell& cell : start.cells) cell.at = cell.at + by;
    for (Position& at : start.inert) at = at + by;
    scenario_.shape = shape;
    rebuild();
  });
}

void StartDraft::undo() {
  if (marks_.empty()) throw InputError(tr("there is no entry to take back"));
  Start& start = scenario_.start;
  if (std::optional<Scenario>& whole = marks_.back().whole) scenario_ = std::move(*whole);
  start.density = marks_.back().density;
  start.count = marks_.back().count;
  start.cells.resize(marks_.back().cells);
  start.inert.resize(marks_.back().inert);
  marks_.pop_back();
  rebuild();
}

void StartDraft::mark() {
  const Start& start = scenario_.start;
  marks_.push_back({start.density, start.count, start.cells.size(), start.inert.size(), {}, false});
}

void StartDraft::enter(const std::function<void(Start&)>& change) {
  mark();
  try {
    change(scenario_.start);
  } catch (const Error&) {
    undo();
    throw;
  }
}

// The old board goes first, since two may not fit in memory.
void StartDraft::rebuild() {
  game_.reset();
  game_ = std::make_unique<Game>(scenario_, options_);
}

}  // namespace vida
