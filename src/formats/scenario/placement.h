// Patterns laid beside each other, each turned, flipped and in a phase of its own: the entries of start.place.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/patterns/pattern_file.h"
#include "vida/cells.h"
#include "vida/error.h"

namespace vida {

struct Placement {
  std::string pattern;
  std::optional<Position> at;  ///< The corner of the box around its cells; centred if left out.
  bool names_plane = false;
  Orientation orientation;
  std::uint64_t phase = 0;
  std::optional<Genes> genes;

  std::string where;  ///< For messages: the file and line, or the setting.
  bool from_setting = false;
  std::shared_ptr<const PatternFile> file;  ///< Null until it is opened.

  /// Whether only a 3D board can take it.
  bool needs_depth() const;
  SettingError refusal(const std::string& problem) const;
};

/// The cells as they will lie, with the corner of their box at (0, 0, 0). Of `game` it takes the rule, the seed, the
/// inheritance and whether the board is flat.
Cells placed_cells(const Placement& placement, const Scenario& game);

/// Makes the scenario's pattern of its own, if it has one, and each placement's `cells` after it. Returns a warning
/// for each that overlaps an earlier one.
std::vector<std::string> lay_placements(const std::vector<Placement>& placements, std::vector<Cells> cells,
                                        Scenario& scenario);

}  // namespace vida
