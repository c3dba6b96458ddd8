#include "formats/scenario/placement.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/geometry.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/setup.h"
#include "vida/tree.h"

namespace vida {
namespace {

/// They are held one by one while they are turned.
constexpr std::uint64_t kMostPlacedCells = 20'000'000;
constexpr std::uint64_t kMostCellsBeside = 2'000'000'000;
constexpr std::size_t kMostOverlapWarnings = 5;

struct Layer {
  std::shared_ptr<const Pattern> pattern;
  Position corner;
  std::optional<Genes> genes;

  Box box() const { return {corner, pattern->extent()}; }
};

class LayeredPattern final : public Pattern {
 public:
  explicit LayeredPattern(std::vector<Layer> layers) : layers_(std::move(layers)) {
    for (const Layer& layer : layers_) box_ = box_.joined(layer.box());
  }

  Position corner() const { return box_.corner; }
  Shape extent() const override { return box_.shape; }

  void for_each_run(const RunVisitor& visit) const override {
    for (const Layer& layer : layers_) {
      layer.pattern->for_each_run([&](const Run& run) {
        visit({run.at + (layer.corner - box_.corner), run.length, run.age, run.genes ? run.genes : layer.genes});
      });
    }
  }

 private:
  std::vector<Layer> layers_;
  Box box_;
};

/// Whether any of the columns from `first` to `last_column` has a cell. They count from the corner of the cells' box.
bool has_cell_between(const Cells& cells, Position first, std::int64_t last_column) {
  const auto next = std::partition_point(cells.runs().begin(), cells.runs().end(), [&](const Pattern::Run& run) {
    return std::tuple(run.at.plane, run.at.row, run.at.column + run.length) <=
           std::tuple(first.plane, first.row, first.column);
  });
  return next != cells.runs().end() && next->at.plane == first.plane && next->at.row == first.row &&
         next->at.column <= last_column;
}

void check_placed_count(const Placement& placement, std::uint64_t cells) {
  if (cells <= kMostPlacedCells) return;
  throw placement.refusal(
      tr("{} has more than {} cells, the most that can be placed", placement.file->name, grouped(kMostPlacedCells)));
}

Cells cells_in_phase(const Placement& placement, const Scenario& game) {
  const PatternFile& file = *placement.file;
  if (placement.phase == 0) return Cells(*file.pattern, {});
  Scenario alone({1, 1, game.shape.flat() ? 1 : 2});
  alone.edges = Edges::none;
  alone.rule = game.rule;
  alone.seed = game.seed;
  alone.start.pattern = file.pattern;
  alone.start.at = Position{};
  if (file.has_genes) {
    alone.inheritance = game.inheritance;
    alone.selection = game.selection;
    alone.start.genes = placement.genes;
  }
  std::optional<Game> played;
  try {
    played.emplace(alone, GameOptions{.threads = 1});
  } catch (const InputError& error) {
    throw placement.refusal(tr("its phase is played without edges, which fails: {}", error.what()));
  }
  // In doubling steps, so that a pattern that explodes is refused soon.
  for (std::uint64_t turn = 0; turn < placement.phase; turn = played->figures().turn) {
    played->advance(std::min(placement.phase - turn, turn + 64));
    check_placed_count(placement, played->figures().alive);
  }
  return Cells(*played);
}

}  // namespace

bool Placement::needs_depth() const {
  return !file->flat || (at && at->plane != 0) || orientation.from[2] != Axis::planes;
}

SettingError Placement::refusal(const std::string& problem) const {
  return {{"start.place", problem}, fmt::format("{}: {}", where, problem)};
}

bool overlap(const Pattern& pattern, Position corner, const Cells& cells) {
  if (Box{corner, pattern.extent()}.overlap(cells.box()).empty()) return false;
  bool found = false;
  pattern.for_each_run([&](const Pattern::Run& run) {
    const Position at = run.at + corner - cells.box().corner;
    for (std::int64_t beside = 0; beside < 9 && !found; ++beside) {
      found = has_cell_between(cells, at + Position{beside % 3 - 1, -1, beside / 3 - 1}, at.column + run.length);
    }
  });
  return found;
}

Cells placed_cells(const Placement& placement, const Scenario& game) {
  const PatternFile& file = *placement.file;
  check_placed_count(placement, std::max(file.live_cells, file.cells_in_long_runs));
  if (game.shape.flat() && !file.pattern->extent().flat()) {
    throw placement.refusal(tr("{} is 3D, and the board is flat", file.name));
  }
  if (const std::optional<std::string> problem = file.why_not_under(game.rule, game.shape)) {
    throw placement.refusal(*problem);
  }
  const Cells cells = cells_in_phase(placement, game).oriented(placement.orientation);
  return cells.moved(Position{} - cells.box().corner);
}

std::vector<std::string> lay_placements(const std::vector<Placement>& placements, std::vector<Cells> cells,
                                        Scenario& scenario) {
  Start& start = scenario.start;
  std::vector<Layer> layers;
  std::vector<std::string> names;
  std::vector<std::string> warnings;
  if (start.pattern) {
    // Its cells are visited one by one from now on.
    if (const auto* tree = dynamic_cast<const Tree*>(start.pattern.get());
        tree != nullptr && tree->alive() > kMostCellsBeside) {
      throw placements.front().refusal(
          tr("nothing can be placed beside a pattern of more than {} cells", grouped(kMostCellsBeside)));
    }
    layers.push_back(
        {start.pattern, start.at.value_or(centred_corner(scenario.shape, start.pattern->extent())), start.genes});
    names.push_back(tr("the first pattern"));
  }
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Placement& placement = placements[i];
    if (placement.at && !placement.names_plane && !scenario.shape.flat()) {
      throw placement.refusal(
          tr("the board of {} is 3D, so give a third number for the plane", shape_text(scenario.shape)));
    }
    if (cells[i].empty()) {
      warnings.emplace_back(placement.refusal(tr("{} has no cells in that phase", placement.file->name)).what());
      continue;
    }
    const Position corner = placement.at.value_or(centred_corner(scenario.shape, cells[i].extent()));
    const auto laid = std::make_shared<const Cells>(cells[i].moved(corner));
    std::string name = tr("{} at {}", placement.file->name, position_text(corner, scenario.shape));
    if (!scenario.space().contains(laid->box())) {
      throw placement.refusal(tr("{} measures {}, and does not fit on a board of {}", name, shape_text(laid->extent()),
                                 shape_text(scenario.shape)));
    }
    for (std::size_t earlier = 0; earlier < layers.size() && warnings.size() < kMostOverlapWarnings; ++earlier) {
      if (!overlap(*layers[earlier].pattern, layers[earlier].corner, *laid)) continue;
      warnings.emplace_back(placement.refusal(tr("{} overlaps {}", name, names[earlier])).what());
    }
    layers.push_back({laid, corner, placement.genes});
    names.push_back(std::move(name));
  }
  if (layers.empty()) return warnings;
  const auto all = std::make_shared<const LayeredPattern>(std::move(layers));
  start.pattern = all;
  start.at = all->corner();
  start.genes.reset();
  start.pattern_name.clear();
  return warnings;
}

}  // namespace vida
