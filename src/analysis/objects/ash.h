// Dividing a board into groups of cells that each repeat alone.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/objects/classifier.h"

namespace vida {

struct Ash {
  /// Those of equal speed are too far apart to touch. Others may still meet.
  std::vector<Placed> groups;
  Points rest;  ///< The cells that are in none, or if the division was cut short, some of them.

  /// The groups' cells at any turn, were each alone.
  Points cells(std::int64_t turn) const;
  std::uint64_t alive(std::int64_t turn) const;
  /// Whether all have one speed, which may be none.
  bool moves_as_one() const;
  /// The least common multiple of their periods, or `most` if that is less.
  std::uint64_t period(std::uint64_t most) const;
};

struct AshOptions {
  std::int64_t longest_period = 64;
  /// Cells that do not repeat alone are tried again with all that is around them, up to so far.
  std::int32_t widest_reach = 256;
  bool stop_at_rest = true;  ///< Gives up at the first cells that do not repeat.
  std::optional<Point> torus{};
};

Ash divide_into_groups(const Points& cells, std::int64_t turn, Classifier& classifier, const AshOptions& options);

/// Whether it is certain that, in space without edges, no spaceship meets anything at that turn or later.
bool never_meet(const std::vector<Placed>& groups, std::int64_t turn);

}  // namespace vida
