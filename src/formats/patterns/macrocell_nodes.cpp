#include "formats/patterns/macrocell_nodes.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "formats/patterns/pattern_readers.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/tree.h"

namespace vida {
namespace {

// Fading cells are visited one by one.
constexpr std::uint64_t kMostFadingMacrocellCells = 2'000'000'000;
constexpr int kHighestFadingLevel = 60;

Position quarter_corner(const MacrocellNode& node, std::size_t quarter) {
  const std::int64_t half = std::int64_t{1} << (node.level - 1);
  return {quarter / 2 == 0 ? 0 : half, quarter % 2 == 0 ? 0 : half, 0};
}

/// Calls `cell(place, age)` for each cell that a node has itself, and `square(number, corner)` for each of its
/// quarters.
template <class Cell, class Square>
void for_each_part(const MacrocellNode& node, const Cell& cell, const Square& square) {
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    const std::uint32_t part = node.parts[quarter];
    if (part == 0) continue;
    for (std::int64_t bit = 0; node.drawn && bit < 16; ++bit) {
      if ((part >> bit & 1) != 0) cell({static_cast<std::int64_t>(quarter) * 2 + bit / 8, bit % 8, 0}, 0);
    }
    if (node.level == 1) cell(quarter_corner(node, quarter), static_cast<std::uint8_t>(part - 1));
    if (node.level > 1 && !node.drawn) square(part, quarter_corner(node, quarter));
  }
}

/// The cells of a square of side 8 or less, as a leaf of TreeNodes.
std::uint64_t leaf_cells(const MacrocellNodes& nodes, const MacrocellNode& node) {
  std::uint64_t cells = 0;
  for_each_part(
      node, [&](Position at, std::uint8_t) { cells |= std::uint64_t{1} << (8 * at.row + at.column); },
      [&](std::uint32_t part, Position at) { cells |= leaf_cells(nodes, nodes[part]) << (8 * at.row + at.column); });
  return cells;
}

/// Its positions count from the board's middle.
TreeNodes tree_nodes(const MacrocellNodes& nodes) {
  const MacrocellNode& root = nodes.back();
  if (root.level <= kDrawnLeafLevel) {
    const std::int64_t half = (1 << root.level) / 2;
    return {true, kMacrocellCentre - Position{half, half, 0}, {leaf_cells(nodes, root)}, {{0, 0, 0, 1}}};
  }
  TreeNodes tree{true, kMacrocellCentre, {}, {}};
  tree.levels.resize(root.level - kDrawnLeafLevel);
  std::vector<std::uint32_t> numbers;
  for (const MacrocellNode& node : nodes) {
    std::size_t number = 0;
    if (node.level == kDrawnLeafLevel) {
      tree.leaves.push_back(leaf_cells(nodes, node));
      number = tree.leaves.size();
    } else if (node.level > kDrawnLeafLevel && node.level <= root.level) {
      std::vector<std::uint32_t>& level = tree.levels[node.level - kDrawnLeafLevel - 1];
      for (const std::uint32_t part : node.parts) level.push_back(numbers[part]);
      number = level.size() / 4;
    }
    numbers.push_back(static_cast<std::uint32_t>(number));
  }
  return tree;
}

void set_tree(const MacrocellNodes& nodes, PatternFile& file) {
  std::shared_ptr<const Tree> tree;
  try {
    tree = std::make_shared<Tree>(tree_nodes(nodes));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.name, error.what()));
  }
  file.live_cells = tree->alive();
  if (!tree->box().empty()) file.from_middle = tree->box().corner;
  file.pattern = std::move(tree);
}

class FadingMacrocell final : public Pattern {
 public:
  /// Each count stops growing just above the limit.
  struct Measure {
    Box box;  // From the square's corner.
    std::uint64_t cells = 0;
    std::uint64_t live_cells = 0;

    void include(const Measure& part, Position corner) {
      box = box.joined({corner + part.box.corner, part.box.shape});
      cells = std::min(cells + part.cells, kMostFadingMacrocellCells + 1);
      live_cells = std::min(live_cells + part.live_cells, kMostFadingMacrocellCells + 1);
    }
  };

  explicit FadingMacrocell(MacrocellNodes nodes) : nodes_(std::move(nodes)) {
    std::vector<Measure> measures;
    for (const MacrocellNode& node : nodes_) {
      Measure measure;
      for_each_part(
          node,
          [&](Position at, std::uint8_t age) {
            measure.include({{{}, Shape{}}, 1, age == 0 ? 1U : 0U}, at);
          },
          [&](std::uint32_t part, Position at) { measure.include(measures[part], at); });
      measures.push_back(measure);
      has_cells_.push_back(measure.cells > 0);
    }
    whole_ = measures.back();
  }

  const Measure& whole() const { return whole_; }
  Shape extent() const override { return whole_.box.shape; }
  void for_each_run(const RunVisitor& visit) const override {
    visit_node(nodes_.size() - 1, Position{} - whole_.box.corner, visit);
  }

 private:
  void visit_node(std::size_t number, Position corner, const RunVisitor& visit) const {
    if (!has_cells_[number]) return;
    for_each_part(
        nodes_[number],
        [&](Position at, std::uint8_t age) {
          visit({corner + at, 1, age, std::nullopt});
        },
        [&](std::uint32_t part, Position at) { visit_node(part, corner + at, visit); });
  }

  MacrocellNodes nodes_;
  std::vector<bool> has_cells_;
  Measure whole_;
};

}  // namespace

void set_macrocell(MacrocellNodes nodes, PatternFile& file) {
  const MacrocellNode root = nodes.back();
  if (root.oldest_age == 0) return set_tree(nodes, file);
  if (root.level > kHighestFadingLevel) {
    throw InputError(tr("{}: with fading cells, the level {} is above the limit of {}", file.name, int{root.level},
                        kHighestFadingLevel));
  }
  const auto pattern = std::make_shared<FadingMacrocell>(std::move(nodes));
  if (pattern->whole().cells > kMostFadingMacrocellCells) {
    throw InputError(
        tr("{}: it expands to more than the limit of {} cells", file.name, grouped(kMostFadingMacrocellCells)));
  }
  file.pattern = pattern;
  file.live_cells = pattern->whole().live_cells;
  file.oldest_age = root.oldest_age;
  file.from_middle = kMacrocellCentre + pattern->whole().box.corner - quarter_corner(root, 3);
}

}  // namespace vida
