// A sweep's rows as CSV, in a file that grows as its games finish.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vida/sweep.h"

namespace vida {

/// Lines have no line feed.
std::string sweep_header(const std::vector<Variation>& variations);
std::string sweep_line(const Sweep& sweep, const SweepRow& row);
/// What a line says, to its decimals, if it can be that game's.
std::optional<SweepRow> read_sweep_line(const Sweep& sweep, std::uint64_t game, std::string_view line);

/// The seed of the first row in an earlier table of those variations.
std::optional<std::uint64_t> first_seed_in_table(const std::string& path, const std::vector<Variation>& variations);

/// The start of an earlier table that stays.
struct KeptRows {
  std::uint64_t bytes = 0;
  std::uint64_t games = 0;
};

/// Gives `take` each row that the file holds. A table does not list the settings that all its games share, so the
/// liveliest of them is played again. Throws InputError if the file holds anything but this sweep's first rows, and
/// gives nothing if `stop` cut that game short.
std::optional<KeptRows> keep_sweep_rows(const std::string& path, const Sweep& sweep,
                                        const std::function<void(const SweepRow&)>& take,
                                        const std::function<bool()>& stop);

}  // namespace vida
