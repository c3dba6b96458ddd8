// A game as the player has chosen it.
#pragma once

#include <cstdint>
#include <optional>

#include "app/options.h"
#include "formats/setup.h"

namespace vida {

struct Match {
  Setup setup;
  std::optional<std::uint64_t> turn_limit;  ///< Empty until it has been asked.
  bool typed = false;                       ///< The player typed the set-up, so it is saved as a scenario.
};

/// What the text game asks of the engine: it shows the portals' copies.
inline GameOptions play_game_options(const Options& options) { return {options.threads, true}; }

}  // namespace vida
