// The bricks of a flat game with only a rule: squares so small that one is a vector, which exist only near cells.
//
// A turn moves every brick a cell to the south-east, and the next one moves it back. So a brick's next cells follow
// from its own and three other bricks', where a tile needs eight others. Along either axis:
//
//   home     0 1 2 . . . . 15|16 17        its own, and two of the brick ahead
//   moved      1 2 . . . . 15 16|          need no more
//   moved  -1 0|1 . . . . 15 16            and from there, two of the brick behind
//   home      0 1 2 . . . . 15|
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "circuits/word.h"
#include "system/pages.h"
#include "vida/board.h"

namespace vida {

constexpr int kBrickSide = 16;
constexpr Shape kBrick{kBrickSide, kBrickSide, 1};
/// Column c is bit c.
using BrickRows = std::array<std::uint16_t, kBrickSide>;

/// Four rows, or two, as one number.
template <class Number>
[[gnu::always_inline]] inline Number rows_from(const BrickRows& rows, int first) {
  Number number = 0;
  std::memcpy(&number, &rows[first], sizeof(number));
  return number;
}

/// All rows laid over each other, four side by side.
[[gnu::always_inline]] inline Word overlay_of(const BrickRows& rows) {
  return rows_from<Word>(rows, 0) | rows_from<Word>(rows, 4) | rows_from<Word>(rows, 8) | rows_from<Word>(rows, 12);
}

/// Its arrays have an entry for each phase: 0 at home, and 1 when moved.
struct alignas(64) Brick {
  Position corner(int phase) const { return {row + phase, column + phase, 0}; }
  bool has_cells(int phase) const { return overlay_of(rows[phase]) != 0; }

  std::array<BrickRows, 2> rows;
  /// The next ones in its row and in its column, the way that a turn from the phase moves. See BrickMap::link.
  std::array<Brick*, 2> beside;
  std::array<Brick*, 2> under;
  std::int64_t row;
  std::int64_t column;
  std::array<std::uint32_t, 2> counts;  ///< Of its last turn from the phase: the births, and above 16 bits the cells.
  std::array<bool, 2> awake;            ///< For its next turn from the phase.
  bool linked;
  bool edited;  ///< Since the last turn.
};

class BrickMap {
 public:
  /// With its place in the tables here and in a turn's lists.
  static constexpr std::size_t kBytesPerBrick = sizeof(Brick) + 8 * sizeof(void*);

  std::span<Brick* const> all() const { return {bricks_.data(), size_}; }
  /// A corner is that of phase 0. Null if there is none.
  Brick* find(Position corner) const { return table_[slot_of(corner)]; }
  /// No brick ever moves in memory.
  Brick& find_or_add(Position corner);

  /// Makes sure of `beside`, `under`, and the `under` of `beside`, in both phases.
  void link(Brick& brick) {
    if (!brick.linked) add_links(brick);
  }
  /// Removes those that are empty and asleep, and every link.
  void remove_empty();
  /// Removes all, and keeps the memory.
  void clear();

 private:
  std::size_t slot_of(Position corner) const;
  void add_links(Brick& brick);
  void add_free_bricks();
  void fill_table();

  std::vector<Brick*> bricks_;  // The first size_ are in use. The others are empty, asleep and without links.
  std::size_t size_ = 0;
  std::vector<Brick*> table_{nullptr, nullptr};  // Open addressing. Its size is a power of two.
  std::vector<Pages<Brick>> memory_;
};

}  // namespace vida
