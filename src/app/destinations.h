// Checks the places that a command will write to, before anything is written.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/output_name.h"

namespace vida {

/// Whether the path is `-` or leads to the same file or pipe as standard output, as /dev/stdout does.
bool is_standard_output(const std::string& path);

/// The turns on which something is written: the first, the last, and the multiples of `every` between them.
struct DueTurns {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::uint64_t every = 1;

  bool has(std::uint64_t turn) const {
    return turn == first || turn == last || (turn > first && turn < last && turn % every == 0);
  }
  /// The first one after that turn, which is before the last.
  std::uint64_t after(std::uint64_t turn) const {
    return turn < first ? first : turn + std::min(last - turn, every - turn % every);
  }
};

struct PlannedOutput {
  std::string_view flag;
  OutputName name;
  bool grows = false;         ///< It is written through OutputFile::growing.
  std::string may_replace{};  ///< The one input that it is meant to replace, if any.
  DueTurns turns{};           ///< Of a series.
};

/// Throws an InputError for an output that cannot be written, two that are one file or share standard output, or one
/// that would replace an input. Otherwise it gives the names' warnings, and returns whether a file goes to standard
/// output, where the summary then must not.
bool check_destinations(const std::vector<PlannedOutput>& outputs, const std::vector<std::string>& inputs,
                        bool prints_json);

}  // namespace vida
