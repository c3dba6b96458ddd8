// What must hold for any bytes that are given to a pattern reader.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "formats/patterns/pattern_file.h"
#include "model/geometry.h"
#include "text/printable.h"
#include "vida/error.h"

namespace vida::fuzz {

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline Source source_of(const std::uint8_t* data, std::size_t size) {
  return Source::from_bytes(std::string(data, data + size), "input");
}

inline void check_message(const std::string& message) {
  require(message.starts_with("input") && printable(message) == message);
}

/// The second pass must agree with what the first one measured.
inline void check_pattern(const PatternFile& file) {
  for (const std::string& warning : file.warnings) check_message(warning);
  const Shape extent = file.pattern->extent();
  require(extent.contains({}));
  require(!(file.corner && file.from_middle) && (extent.flat() || !file.flat));
  file.corner_on({kMaxSide, kMaxSide, kMaxSide});
  // A few lines of macrocell can stand for more cells than there is time to visit.
  if (file.kind == FileKind::macrocell && extent.cells() > 1'000'000 &&
      (file.live_cells > 10'000 || file.oldest_age > 0)) {
    return;
  }
  std::uint64_t live_cells = 0;
  file.pattern->for_each_run([&](const Pattern::Run& run) {
    require(run.length > 0 && extent.contains(run.at) && run.at.column + run.length <= extent.columns);
    require(run.age <= file.oldest_age && run.age < 255 && (file.has_genes || !run.genes));
    if (run.age == 0) live_cells += std::min(static_cast<std::uint64_t>(run.length), UINT64_MAX - live_cells);
  });
  require(live_cells == file.live_cells);
}

inline int check_reader(const std::uint8_t* data, std::size_t size, FileKind kind) {
  PatternFile file;
  try {
    file = read_pattern(source_of(data, size), kind);
  } catch (const InputError& error) {
    check_message(error.what());
    return 0;
  }
  check_pattern(file);
  return 0;
}

}  // namespace vida::fuzz
