// How pictures read a box of a board, which on a torus may reach across an edge.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "vida/game.h"
#include "vida/palette.h"

namespace vida {

struct BoardAxis {
  std::int64_t Position::*place;
  std::int64_t Shape::*side;
};
constexpr BoardAxis kRowAxis{&Position::row, &Shape::rows};
constexpr BoardAxis kColumnAxis{&Position::column, &Shape::columns};
constexpr BoardAxis kPlaneAxis{&Position::plane, &Shape::planes};
constexpr std::array<BoardAxis, 3> kBoardAxes{kRowAxis, kColumnAxis, kPlaneAxis};

/// What lies in that place of the board: itself, unless it is beyond a torus's edge.
Position on_board(const Scenario& scenario, Position at);

/// Visits the parts of the box between a torus's edges, as boxes of the board, each with its offset in the box.
void for_each_piece(const Scenario& scenario, const Box& box,
                    const std::function<void(const Box& piece, Position offset)>& visit);

/// "7-12", "-3..4" or "7": the numbers by which people know the box's rows, columns or planes.
std::string span_text(const Scenario& scenario, const Box& box, BoardAxis axis);

/// A box in cubes of cells, each of which becomes one pixel or voxel.
struct BlockGrid {
  /// With cubes of at least that side. Without edges it is a power of two and the box grows to its multiples, for
  /// which a tree of cells has the counts at hand. `depth` false leaves the planes as they are.
  BlockGrid(const Scenario& scenario, const Box& wanted, std::int64_t least_side, bool depth = true);

  /// Visits each block that is not all dead, with the share of its cells that are not.
  void read(const BoardView& board, const std::function<void(Position place, const Block&, float share)>& visit) const;
  Shape blocks() const;

  Box box;
  std::int64_t side;
};

inline double shown_cells(const Block& block) { return block.alive + block.fading + block.inert; }
void add_block(Block& sum, const Block& block);
/// The mean colour of the cells that are not dead, with `live` for those that live without genes.
Colour mean_colour(const Block& block, const Scenario& scenario, const Palette& palette, Colour live);

/// Answers for single cells of a piece of the board, and is quick while they stay in one row.
class RowReader {
 public:
  RowReader(const BoardView& board, const Box& piece) : board_(board), piece_(piece) {}

  bool alive(Position at) { return Row::has(row_of(at).alive, at.column - piece_.corner.column); }
  bool copy(Position at) { return Row::has(row_of(at).copies, at.column - piece_.corner.column); }
  Cell cell(Position at) { return row_of(at).cell(at.column - piece_.corner.column); }

 private:
  const Row& row_of(Position at);

  const BoardView& board_;
  Box piece_;
  std::optional<Position> first_;
  Row row_;
};

}  // namespace vida
