// Notices when a pattern first reaches the edge of its board.
#pragma once

#include <cstdint>

#include "cluster/team.h"
#include "vida/game.h"

namespace vida {

/// A pattern grows by at most a cell a turn, so the board is read again only when it could have reached the edge.
class EdgeWatch {
 public:
  /// One that is not `wanted` never looks.
  explicit EdgeWatch(bool wanted) : next_due_(wanted ? 0 : kNever) {}

  /// The turn that the game must not pass without a call to `reached`.
  std::uint64_t next_due() const { return next_due_; }
  /// Collective. True once at most.
  bool reached(const Game& game, const Team& team);

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX;

  std::uint64_t next_due_;
};

}  // namespace vida
