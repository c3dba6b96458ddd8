#include "formats/arrays/vti.h"

#include <fmt/format.h>

#include "formats/arrays/cell_array.h"
#include "formats/io/little_endian.h"

namespace vida {
namespace {

struct VtiArray {
  std::string_view name;
  int parts;
  std::uint8_t (*byte)(const Row& row, std::int64_t column, int part);
};

std::vector<VtiArray> vti_arrays(const Scenario& scenario) {
  using Byte = std::uint8_t;
  std::vector<VtiArray> arrays{
      {"alive", 1, [](const Row& row, std::int64_t column, int) -> Byte { return Row::has(row.alive, column); }}};
  if (scenario.has_genes()) {
    arrays.push_back(
        {"genes", 3, [](const Row& row, std::int64_t column, int part) { return row.genes[part][column]; }});
  }
  if (scenario.rule.states > 2) {
    arrays.push_back({"age", 1, [](const Row& row, std::int64_t column, int) { return row.ages[column]; }});
  }
  if (!scenario.start.inert.empty()) {
    arrays.push_back(
        {"inert", 1, [](const Row& row, std::int64_t column, int) -> Byte { return Row::has(row.inert, column); }});
  }
  return arrays;
}

}  // namespace

void write_vti(const BoardView& board, const std::string& path) {
  constexpr int kLengthSize = 8;  // Each array follows its length.
  const Box box = array_box(board, path);
  const Shape shape = box.shape;
  const std::vector<VtiArray> arrays = vti_arrays(board.scenario());

  OutputFile file(path);
  // Extents count points, which are one more than cells.
  file.write(fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<ImageData WholeExtent="0 {0} 0 {1} 0 {2}" Origin="{3} {4} {5}" Spacing="1 1 1">
<Piece Extent="0 {0} 0 {1} 0 {2}">
<CellData Scalars="alive">
)",
                         shape.columns, shape.rows, shape.planes, box.corner.column, box.corner.row, box.corner.plane));
  std::uint64_t offset = 0;
  for (const VtiArray& array : arrays) {
    file.write(
        fmt::format(R"(<DataArray type="UInt8" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>)"
                    "\n",
                    array.name, array.parts, offset));
    offset += kLengthSize + shape.cells() * array.parts;
  }
  file.write("</CellData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n_");
  for (const VtiArray& array : arrays) {
    file.write(little_endian(shape.cells() * array.parts, kLengthSize));
    write_cell_array(file, board, box, array.parts, array.byte);
  }
  file.write("\n</AppendedData>\n</VTKFile>\n");
  file.commit();
}

}  // namespace vida
