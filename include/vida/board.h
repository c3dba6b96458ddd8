// The board's plain values. In the library positions count from 0; in files and messages, from 1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace vida {

/// A place on the board, or a displacement.
struct Position {
  std::int64_t row = 0;
  std::int64_t column = 0;
  std::int64_t plane = 0;

  friend constexpr bool operator==(const Position&, const Position&) = default;
};

constexpr Position operator+(Position a, Position b) { return {a.row + b.row, a.column + b.column, a.plane + b.plane}; }
constexpr Position operator-(Position a, Position b) { return {a.row - b.row, a.column - b.column, a.plane - b.plane}; }

/// Without edges, each part of a position is above -kFarthest and below kFarthest.
constexpr std::int64_t kFarthest = std::int64_t{1} << 62;

/// The sides of a board or of a box.
struct Shape {
  std::int64_t rows = 1;
  std::int64_t columns = 1;
  std::int64_t planes = 1;

  /// A flat board is the classic 2D game: a cell has no neighbours in other planes.
  constexpr bool flat() const { return planes == 1; }
  constexpr bool contains(Position at) const {
    return at.row >= 0 && at.row < rows && at.column >= 0 && at.column < columns && at.plane >= 0 && at.plane < planes;
  }
  /// The number of cells, or 2^64 - 1 if there are more.
  constexpr std::uint64_t cells() const {
    std::uint64_t product = 1;
    for (const std::int64_t side : {rows, columns, planes}) {
      const auto factor = static_cast<std::uint64_t>(side);
      if (factor != 0 && product > UINT64_MAX / factor) return UINT64_MAX;
      product *= factor;
    }
    return product;
  }

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// The cells from a corner on. By default there are none.
struct Box {
  Position corner;
  Shape shape{0, 0, 0};

  /// Both ends are included.
  static constexpr Box between(Position first, Position last) {
    const auto side = [](std::int64_t low, std::int64_t high) { return high < low ? 0 : high - low + 1; };
    return {first, {side(first.row, last.row), side(first.column, last.column), side(first.plane, last.plane)}};
  }
  /// Every position that a game can have.
  static constexpr Box everywhere() {
    return between({1 - kFarthest, 1 - kFarthest, 1 - kFarthest}, {kFarthest - 1, kFarthest - 1, kFarthest - 1});
  }

  constexpr bool empty() const { return shape.rows <= 0 || shape.columns <= 0 || shape.planes <= 0; }
  /// The corner opposite `corner`, which is in the box.
  constexpr Position last() const { return corner + Position{shape.rows - 1, shape.columns - 1, shape.planes - 1}; }
  constexpr bool contains(Position at) const { return shape.contains(at - corner); }
  constexpr bool contains(const Box& other) const {
    return other.empty() || (contains(other.corner) && contains(other.last()));
  }
  /// The cells that are in both.
  constexpr Box overlap(const Box& other) const {
    return between(highest(corner, other.corner), lowest(last(), other.last()));
  }
  /// The smallest box around both.
  constexpr Box joined(const Box& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return between(lowest(corner, other.corner), highest(last(), other.last()));
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;

 private:
  static constexpr Position lowest(Position a, Position b) {
    return {std::min(a.row, b.row), std::min(a.column, b.column), std::min(a.plane, b.plane)};
  }
  static constexpr Position highest(Position a, Position b) {
    return {std::max(a.row, b.row), std::max(a.column, b.column), std::max(a.plane, b.plane)};
  }
};

/// A live cell's three genes, shown as red, green and blue.
using Genes = std::array<std::uint8_t, 3>;

enum class State : std::uint8_t { dead, alive, inert, fading };

/// What a position does to the cell on it during one turn.
enum class Site : std::uint8_t { plain, contaminated, poisoned, fertile, portal, radioactive };

struct Cell {
  State state = State::dead;
  Genes genes{};         ///< Zero unless the cell is alive in a game with genes.
  std::uint8_t age = 0;  ///< Of a fading cell: 1 after the turn of its death, up to the rule's states - 2.

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

/// A row of a board or a part of one, for moving many cells quickly. Columns count from the first of the part.
/// In the bit vectors column c is bit c % 64 of word c / 64,
/// and the bits past the last column are 0. A vector is empty if the game has no such thing.
struct Row {
  std::vector<std::uint64_t> alive;
  std::vector<std::uint64_t> inert;
  std::vector<std::uint64_t> copies;               ///< Portals' copies of the last turn; see GameOptions.
  std::vector<std::uint8_t> ages;                  ///< A byte a column: Cell::age.
  std::array<std::vector<std::uint8_t>, 3> genes;  ///< A byte a column for each gene, 0 where nothing lives.

  Cell cell(std::int64_t column) const {
    const auto i = static_cast<std::size_t>(column);
    if (has(alive, column)) {
      return {State::alive, genes[0].empty() ? Genes{} : Genes{genes[0][i], genes[1][i], genes[2][i]}, 0};
    }
    if (has(inert, column)) return {State::inert, {}, 0};
    if (!ages.empty() && ages[i] != 0) return {State::fading, {}, ages[i]};
    return {};
  }
  /// Whether a column's bit is set in one of the bit vectors.
  static bool has(const std::vector<std::uint64_t>& bits, std::int64_t column) {
    return !bits.empty() && (bits[static_cast<std::size_t>(column) / 64] >> (column % 64) & 1) != 0;
  }
};

}  // namespace vida
#pragma GCC visibility pop
