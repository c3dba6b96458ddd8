// What stands above a cell list's cells: titles, comments and a header, told apart by looking some lines ahead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/io/line_reader.h"
#include "formats/patterns/pattern_file.h"

namespace vida {

struct NumberedLine {
  std::uint64_t number = 0;
  std::string text;
};

struct ListOpening {
  std::optional<NumberedLine> header;  ///< list_headings understands it.
  /// The rows that were read ahead, from the first cell on, fillers aside. Empty if the list has no cells.
  std::vector<NumberedLine> rows;
  char separator = ',';
  std::size_t margin = 0;  ///< Without a header: the empty columns at the left, and
  std::size_t axes = 0;    ///< the numbers in a position.
};

/// Leaves `text` on the last line that it read. Throws InputError for what may or may not be a header.
ListOpening read_list_opening(LineReader& text, PatternFile& file);

}  // namespace vida
