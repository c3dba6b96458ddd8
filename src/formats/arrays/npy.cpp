#include "formats/arrays/npy.h"

#include <fmt/format.h>

#include "formats/arrays/cell_array.h"
#include "formats/io/little_endian.h"

namespace vida {

void write_npy(const BoardView& board, const std::string& path) {
  const Box box = array_box(board, path);
  const Shape shape = box.shape;
  const bool genes = board.scenario().has_genes();
  std::string header = fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}, {}{}), }}",
                                   shape.planes, shape.rows, shape.columns, genes ? ", 4" : "");
  // Version 1.0. The header ends in a line feed, and the data starts at a multiple of 64.
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  header.append(63 - (kMagic.size() + 2 + header.size()) % 64, ' ').push_back('\n');

  OutputFile file(path);
  file.write(kMagic);
  file.write(little_endian(header.size(), 2) + header);
  write_cell_array(file, board, box, genes ? 4 : 1, [](const Row& row, std::int64_t column, int part) -> std::uint8_t {
    return part == 0 ? Row::has(row.alive, column) : row.genes[part - 1][column];
  });
  file.commit();
}

}  // namespace vida
