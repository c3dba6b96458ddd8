// A board as an array of bytes, for the formats that hold one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/io/output_file.h"
#include "formats/patterns/pattern_text.h"
#include "text/printable.h"
#include "vida/error.h"
#include "vida/game.h"

namespace vida {

/// The board or, without edges, the home and every cell beyond it. Throws an InputError that names the file if that
/// is absurdly large.
inline Box array_box(const BoardView& board, const std::string& path) {
  Box box{{}, board.scenario().shape};
  if (board.scenario().edges != Edges::none) return box;
  box = box.joined(board.bounds().value_or(Box()));
  for (const Position at : board.scenario().start.inert) box = box.joined({at, Shape{}});
  try {
    check_box_to_draw(board, box);
  } catch (const InputError& error) {
    throw InputError(printable(path) + ": " + error.what());
  }
  return box;
}

/// Writes `parts` bytes for each cell of the box, by plane, row and column; `byte(row, column, part)` gives each.
template <class Byte>
void write_cell_array(OutputFile& file, const BoardView& board, const Box& box, int parts, Byte byte) {
  const Shape shape = box.shape;
  std::vector<std::uint8_t> bytes(shape.columns * parts);
  Row cells;
  for (std::int64_t plane = 0; plane < shape.planes; ++plane) {
    for (std::int64_t row = 0; row < shape.rows; ++row) {
      board.read_part(box.corner + Position{row, 0, plane}, shape.columns, cells);
      for (int part = 0; part < parts; ++part) {
        for (std::int64_t column = 0; column < shape.columns; ++column)
          bytes[column * parts + part] = byte(cells, column, part);
      }
      file.write(bytes.data(), bytes.size());
    }
  }
}

}  // namespace vida
