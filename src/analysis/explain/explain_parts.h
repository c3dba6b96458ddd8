// What the facts about a cell, its sentences and the rule's have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vida/explain.h"

namespace vida {

struct RuleCounts {
  Counts always = 0;
  Counts sometimes = 0;  ///< In some arrangements only.
};

/// The counts with which a live cell survives, or a dead one is born.
RuleCounts rule_counts(const Rule& rule, bool alive);

/// A parent's share of the lot under `clone`.
inline std::uint64_t parent_weight(const LiveNeighbour& parent, int selection) {
  return 256 + static_cast<std::uint64_t>(selection) * parent.genes[0];
}

inline std::uint64_t total_weight(const std::vector<LiveNeighbour>& parents, int selection) {
  std::uint64_t total = 0;
  for (const LiveNeighbour& parent : parents) total += parent_weight(parent, selection);
  return total;
}

/// "3", "2 to 3", "3, 6 or 7".
std::string counts_in_words(Counts set);

/// "a, b and c".
std::string all_in_words(const std::vector<std::string>& items);

/// Those that are not empty, with a space between.
std::string paragraph_of(const std::vector<std::string>& sentences);

}  // namespace vida
