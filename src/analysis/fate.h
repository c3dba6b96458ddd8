// Finding that a pattern which never repeats as a whole settles, or is a gun, a puffer or a rake.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/objects/survey.h"
#include "vida/identify.h"

namespace vida {

struct Forecast {
  Fate fate;
  /// The live cells at the last turn, unless the whole may yet repeat by then.
  std::optional<std::uint64_t> alive;
};

/// Watches a game's population, and looks at its cells when that has become regular.
class FateFinder {
 public:
  /// The game must have objects, and outlive it. Turns count from its present one.
  FateFinder(const Game& start, std::uint64_t last_turn, Stop stop);

  /// Call it on every turn from the first to the last.
  std::optional<Forecast> look(const Game& game);

 private:
  std::optional<std::uint64_t> regular_lag() const;
  std::optional<Forecast> settles(const Game& game);

  const Game& start_;
  std::uint64_t last_turn_;
  Stop stop_;
  Survey survey_;
  std::vector<std::uint64_t> populations_;  // Of the latest turns.
  std::uint64_t next_look_ = 64;
};

}  // namespace vida
