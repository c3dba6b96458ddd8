// A run's genotypes, as a table that grows or as a chart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/io/output_file.h"
#include "vida/genotypes.h"
#include "vida/picture.h"

namespace vida {

/// Throws InputError for a game without genes, or a name that is neither a table's nor a chart's. Returns whether it
/// is a table's.
bool check_genotypes_file(const std::string& path, const Scenario& scenario);

/// Throws as OutputFile does.
class GenotypesFile {
 public:
  /// Counts the first board. Past turn 0, an earlier table is cut back to that turn, so that it ends up as that of an
  /// unbroken run with a row every `every` turns. One of another game is left alone, and an InputError is thrown.
  GenotypesFile(std::string path, const BoardView& first, std::uint64_t every, const PictureOptions& picture);

  /// Does nothing if that turn has been counted.
  void add(const BoardView& board);
  void flush();
  void finish();

 private:
  std::string path_;
  Theme theme_;
  bool caption_;
  std::optional<OutputFile> table_;
  Lineages lineages_;
  std::optional<std::uint64_t> last_turn_;
};

}  // namespace vida
