// Many turns of a large, busy, flat pattern with only a rule. Strips are several times as fast as tiles, so the pattern
// is copied to a board whose walls are too far away for it to reach in those turns, played there, and copied back.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/dense/kernels/kernels.h"
#include "engine/dense/turn_stepper.h"
#include "engine/open/tile_map.h"

namespace vida {

class WalledPass {
 public:
  /// Plays some of the pass's turns, if that pays, and returns the tally of each. `awake_words` were played in the last
  /// turn. It tells `edited` of each tile that it changes.
  std::span<const Tally> play(TileMap& map, const Scenario& scenario, const Kernels& kernels, const Pass& pass,
                              std::uint64_t awake_words, const std::function<void(TileNumber)>& edited);

 private:
  std::vector<Tally> tallies_;
  int turns_to_wait_ = 0;  // Before looking at the pattern's box again.
};

}  // namespace vida
