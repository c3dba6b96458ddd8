// A game as the player has chosen it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/options.h"
#include "vida/setup.h"

namespace vida {

struct Match {
  Setup setup;
  std::optional<std::uint64_t> turn_limit;  ///< Empty until it has been asked.
  bool typed = false;                       ///< The player typed the set-up, so it is saved as a scenario.
  std::string preset{};                     ///< Its name, if it is one.
  bool introduced = false;                  ///< Its rules have been said.
};

}  // namespace vida
