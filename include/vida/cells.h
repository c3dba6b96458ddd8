// A pattern as a value, which can be moved, turned, reflected, compared and hashed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "vida/board.h"
#include "vida/game.h"
#include "vida/scenario.h"

#pragma GCC visibility push(default)
namespace vida {

enum class Axis : std::uint8_t { rows, columns, planes };

/// One of the 48 ways to lay a box on the grid. By default it changes nothing.
struct Orientation {
  /// The old axis that the new rows, columns and planes follow, and whether each runs the other way.
  std::array<Axis, 3> from{Axis::rows, Axis::columns, Axis::planes};
  std::array<bool, 3> reversed{};

  /// Reverses the order of the rows, the columns or the planes.
  static Orientation flip(Axis axis);
  /// Quarter turns about an axis. About that of the planes they are clockwise as a plane is drawn: the first row
  /// becomes the last column. Likewise about the rows' axis the first column becomes the last plane, and about the
  /// columns' the first plane becomes the last row.
  static Orientation turn(int quarters, Axis about = Axis::planes);
  /// The 8 that keep a flat pattern flat, or all 48. The first changes nothing.
  static std::vector<Orientation> all(bool flat);

  /// This, and `next` after it.
  Orientation then(const Orientation& next) const;
  /// What becomes of a displacement.
  Position of(Position offset) const;
  Shape of(Shape shape) const;

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// Live and fading cells, with their genes if they have any, and where they stand.
class Cells final : public Pattern {
 public:
  Cells() = default;
  /// From runs at their places on a board, in any order. A later run overrides an earlier one.
  explicit Cells(std::vector<Run> runs);
  /// A pattern with its corner there.
  explicit Cells(const Pattern& pattern, Position corner);
  /// What a box of a board holds.
  explicit Cells(const BoardView& board, const Box& box = Box::everywhere());

  /// The smallest box around the cells. It is empty if there are none.
  const Box& box() const { return box_; }
  bool empty() const { return runs_.empty(); }
  std::uint64_t alive() const;
  /// From the corner of box(), by plane, row and column. Each is as long as its cells are equal.
  const std::vector<Run>& runs() const { return runs_; }

  Shape extent() const override;
  void for_each_run(const std::function<void(const Run&)>& visit) const override;

  Cells moved(Position by) const;
  /// Turned or reflected, with the corner of its box where it was.
  Cells oriented(const Orientation& orientation) const;
  Cells without_genes() const;

  /// Whether they are the same cells, wherever each stands.
  bool same_as(const Cells& other) const { return runs_ == other.runs_; }
  /// Equal for the same cells, wherever they stand, and on every machine.
  std::uint64_t hash() const;
  /// The same cells in the same place.
  friend bool operator==(const Cells& a, const Cells& b) { return a.box_ == b.box_ && a.same_as(b); }

 private:
  Box box_;
  std::vector<Run> runs_;
};

}  // namespace vida
#pragma GCC visibility pop
