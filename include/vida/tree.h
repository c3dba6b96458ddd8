// Live cells as a tree in which equal squares, or cubes, are stored once, so that it may hold 10^15 of them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vida/board.h"
#include "vida/game.h"
#include "vida/scenario.h"

namespace vida {
struct TreeAccess;
struct TreeCells;
}  // namespace vida

#pragma GCC visibility push(default)
namespace vida {

/// A tree as plain numbers, for files. Without levels it has no cells.
struct TreeNodes {
  bool flat = true;
  /// The first cell of the root's last part: its south-east quarter, or the far eighth of a cube.
  Position centre;
  /// Squares of side 8, with a cell at bit 8 * row + column, or cubes of side 4, at bit 16 * plane + 4 * row + column.
  std::vector<std::uint64_t> leaves;
  /// From the lowest level up, each node as its 4 or 8 parts, by plane, row and column. A part is 0 if it is empty, and
  /// otherwise counts from 1 among the nodes of the level below, or among the leaves. The last node of all is the root,
  /// whose side is at most 2^64.
  std::vector<std::vector<std::uint32_t>> levels;

  friend bool operator==(const TreeNodes&, const TreeNodes&) = default;
};

/// Live cells and where they stand. It never changes, so copies are cheap. As a Pattern it is the smallest box around
/// them. A game that HashLife can play takes it whole, in Start::pattern or Game::write, without visiting its cells.
class Tree final : public Pattern {
 public:
  /// Throws InputError if the numbers are no tree, or put a cell beyond kFarthest.
  explicit Tree(const TreeNodes& nodes);
  /// The live cells of any board, without their genes. From HashLife it takes time for the nodes, not the cells.
  explicit Tree(const BoardView& board);
  /// The live cells of a pattern with its corner there. It is flat if the pattern is, and lies in plane 0.
  Tree(const Pattern& pattern, Position corner);

  bool flat() const;
  /// The smallest box around the cells. It is empty if there are none.
  const Box& box() const;
  /// Stays at 2^64 - 1 if there are more.
  std::uint64_t alive() const;
  /// In decimal.
  std::string exact_alive() const;

  /// Each node once, with the root wherever the tree has it.
  TreeNodes nodes() const;
  /// The same cells in the same places, under the smallest root with that centre. Equal cells give equal numbers.
  TreeNodes nodes(Position centre) const;

  Shape extent() const override;
  /// From the corner of box(), by plane, row and column.
  void for_each_run(const std::function<void(const Run&)>& visit) const override;

 private:
  friend struct TreeAccess;
  explicit Tree(std::shared_ptr<const TreeCells> cells);

  std::shared_ptr<const TreeCells> cells_;
};

}  // namespace vida
#pragma GCC visibility pop
