// The objects that a pattern or a soup leaves once it has settled.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "vida/game.h"
#include "vida/objects.h"

#pragma GCC visibility push(default)
namespace vida {

struct CensusOptions {
  std::uint64_t turns = 100'000;  ///< The most to play.
  /// If set, it is given the turns played so far, every few milliseconds. Returning true ends the play there.
  std::function<bool(std::uint64_t played)> stop{};
};

/// Turns are counted from the game's present one.
struct Census {
  /// The first turn from which the board is objects that never meet, if one was found.
  std::optional<std::uint64_t> settled_at;
  /// `settled_at`, or else how far it played: short of the turns asked for if it was stopped or the pattern exploded.
  std::uint64_t turn = 0;
  std::uint64_t alive = 0;           ///< At that turn.
  std::vector<ObjectCount> objects;  ///< Commonest first. If it has not settled, those that stand apart at that turn.
  std::uint64_t other_cells = 0;     ///< The live cells that are in none of them.
};

/// Plays a copy of the game, genes aside. Throws InputError for a game that has no objects: one with fading states,
/// birth on 0, inert cells or sites that change births.
Census census(const Game& start, const CensusOptions& options = {});

}  // namespace vida
#pragma GCC visibility pop
