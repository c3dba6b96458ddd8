// Whether a text is a grid, and what stands above its rows, told by looking some lines ahead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/patterns/grid_lines.h"

namespace vida {

struct GridOpening {
  explicit GridOpening(GridLines& text);

  /// Whether it is a grid, rather than a cell list, a .cells file or nothing at all.
  bool is_grid() const;
  /// The line's cells, without a label or a margin.
  GridRow row_of(const GridLine& line) const;
  /// Whether it is a comment made of the live cells' own symbol, such as `#` or `#####`.
  bool is_banner(const GridLine& line, const GridRow& row) const;

  std::vector<GridLine> lines;      ///< Those that were read ahead.
  std::size_t first = 0;            ///< Among them, the first row.
  GridRow model{""};                ///< The last sound row, with the symbols of all.
  bool labelled = false;            ///< Each row starts with its number, as pandas and R write them.
  std::vector<std::int64_t> sides;  ///< The numbers that stand above the rows.
  std::vector<GridLine> titles;

 private:
  void read_ahead(GridLines& text);
  void find_model();
  bool is_first_row(const GridLine& line) const;
  bool is_cell_list() const;
};

/// Blank, a comment or a table's ruling, if it is no row.
bool is_grid_filler(const GridLine& line);

}  // namespace vida
