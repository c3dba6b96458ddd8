// One game of a sweep, played to its row.
#pragma once

#include <functional>
#include <optional>

#include "vida/sweep.h"

namespace vida {

/// The game is at turn 0. Gives nothing if `stop` cut it short, and leaves the row's number to the caller.
std::optional<SweepRow> play_sweep_game(Game& game, const SweepOptions& options, const std::function<bool()>& stop);

}  // namespace vida
