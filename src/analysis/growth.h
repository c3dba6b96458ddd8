// Confirming that a pattern is a gun, a puffer or a rake.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/fate.h"

namespace vida {

/// For a game without edges whose population grows steadily every `lag` turns. It plays copies of the game, and
/// forecasts the population so many turns from now.
std::optional<Forecast> confirm_growth(const Game& game, Survey& survey, std::uint64_t lag, std::uint64_t turns_left,
                                       const Stop& stop);

}  // namespace vida
