// Tells the formats apart by their first lines.
#pragma once

#include <cstdint>

#include "formats/io/source.h"

namespace vida {

enum class FileKind : std::uint8_t {
  scenario,
  saved_game,
  rle,
  rle3,
  cells,
  life105,
  life106,
  macrocell,
  cell_list,
  grid,
  array
};

/// What the content is, whatever the name. Throws an InputError that says what it seems to be if it is empty or none
/// of these, such as a picture or a spreadsheet.
FileKind file_kind(const Source& source);

}  // namespace vida
