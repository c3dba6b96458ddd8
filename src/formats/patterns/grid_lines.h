// The lines of a board that is drawn as a grid, and the cells in each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/line_reader.h"

namespace vida {

struct GridLine {
  std::uint64_t number = 0;
  std::string text;
};

/// Gives a text's lines. Of nested lists, as NumPy and Python print them, it gives each innermost one as a line,
/// however it is wrapped, and a blank line where a plane ends.
class GridLines {
 public:
  explicit GridLines(LineReader& text) : text_(text) {}
  std::optional<GridLine> next();

 private:
  void split_lists(std::string_view line);

  LineReader& text_;
  std::deque<GridLine> ready_;
  std::string list_;  // The innermost one so far.
  int depth_ = 0;
};

enum class GridCell : std::uint8_t { blank, dead, alive, wrong };

/// A line cut into cells: at its separators if it has any, and else into characters.
struct GridRow {
  explicit GridRow(std::string_view line);

  /// Whether all its cells are sound, and written as `other` writes them where both show a kind.
  bool agrees_with(const GridRow& other) const;
  /// The same for most of its cells.
  bool resembles(const GridRow& other) const;
  std::size_t count(GridCell kind) const;
  /// Drops the blank cells at both ends.
  void trim();

  std::vector<GridCell> cells;
  bool packed = false;
  /// How it first writes a dead and a live cell, or empty. Every number or truth value counts as "0" or "1".
  std::string dead;
  std::string alive;
  std::string wrong;  ///< The first field that is neither.
};

}  // namespace vida
