#include "vida/tree.h"

#include <type_traits>

#include "engine/auto.h"
#include "engine/hashlife/tree_cells.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

template <class From>
std::shared_ptr<TreeCells> new_tree_cells(bool flat, const From& from) {
  if (flat) return std::make_shared<TreeCells>(std::in_place_type<hashlife::Space<2>>, from);
  return std::make_shared<TreeCells>(std::in_place_type<hashlife::Space<3>>, from);
}

/// `for_each_run(visit)` gives runs at their places.
template <class Runs>
std::shared_ptr<TreeCells> tree_of_runs(bool flat, Position centre, const Runs& for_each_run) {
  auto cells = new_tree_cells(flat, centre);
  std::visit(
      [&](auto& space) {
        typename std::decay_t<decltype(space)>::Pen pen(space);
        for_each_run([&](const Pattern::Run& run) {
          if (run.age == 0) pen.add_run(run.at, run.length);
        });
        pen.finish();
      },
      cells->space);
  cells->measure();
  return cells;
}

Position middle_of(Shape shape) { return {shape.rows / 2, shape.columns / 2, shape.planes / 2}; }

void check_in_space(Position at) {
  for (const std::int64_t part : hashlife::by_axis(at)) {
    if (part <= -kFarthest || part >= kFarthest) throw InputError(tr("the tree's centre is beyond 2^62"));
  }
}

}  // namespace

void TreeCells::measure() {
  std::visit(
      [&](auto& cells) {
        box = cells.bounds().value_or(Box{});
        alive = cells.count_cells();
      },
      space);
}

Tree::Tree(std::shared_ptr<const TreeCells> cells) : cells_(std::move(cells)) {}

Tree::Tree(const TreeNodes& nodes) {
  check_in_space(nodes.centre);
  auto cells = new_tree_cells(nodes.flat, nodes);
  cells->measure();
  cells_ = std::move(cells);
}

Tree::Tree(const BoardView& board) {
  if (const HashLife* stepper = hashlife_behind(board)) {
    cells_ = stepper->tree().cells_;
    return;
  }
  const Scenario& scenario = board.scenario();
  cells_ = tree_of_runs(scenario.shape.flat(), middle_of(scenario.shape),
                        [&](const RunVisitor& visit) { board.for_each_run(scenario.space(), visit); });
}

Tree::Tree(const Pattern& pattern, Position corner) {
  const Shape extent = pattern.extent();
  check_in_space(corner);
  if (extent.rows > kFarthest - corner.row || extent.columns > kFarthest - corner.column ||
      extent.planes > kFarthest - corner.plane) {
    throw InputError(tr("a cell would lie beyond the farthest position, which is 2^62"));
  }
  const bool is_flat = extent.flat() && corner.plane == 0;
  if (const auto* tree = dynamic_cast<const Tree*>(&pattern); tree != nullptr && tree->flat() == is_flat) {
    auto cells = new_tree_cells(is_flat, corner);
    std::visit(
        [&](auto& space) {
          space.add(std::get<std::decay_t<decltype(space)>>(tree->cells_->space), corner - tree->box().corner);
        },
        cells->space);
    cells->measure();
    cells_ = std::move(cells);
    return;
  }
  cells_ = tree_of_runs(is_flat, corner + middle_of(extent), [&](const RunVisitor& visit) {
    pattern.for_each_run([&](Run run) {
      run.at = run.at + corner;
      visit(run);
    });
  });
}

bool Tree::flat() const { return cells_->space.index() == 0; }

const Box& Tree::box() const { return cells_->box; }

std::uint64_t Tree::alive() const { return cells_->alive.saturated(); }

std::string Tree::exact_alive() const { return cells_->alive.decimal(); }

TreeNodes Tree::nodes() const {
  return std::visit([](const auto& space) { return space.nodes(); }, cells_->space);
}

TreeNodes Tree::nodes(Position centre) const {
  check_in_space(centre);
  return std::visit(
      [&](const auto& space) {
        if (space.centre() == centre) return space.nodes();
        auto moved = space;
        moved.recentre(centre);
        return moved.nodes();
      },
      cells_->space);
}

Shape Tree::extent() const { return box().empty() ? Shape{} : box().shape; }

void Tree::for_each_run(const std::function<void(const Run&)>& visit) const {
  const auto from_corner = [&](Run run) {
    run.at = run.at - box().corner;
    visit(run);
  };
  std::visit([&](const auto& space) { vida::for_each_run(space, 2, box(), from_corner); }, cells_->space);
}

}  // namespace vida
