// What a scenario leaves to chance.
#pragma once

#include "vida/scenario.h"

namespace vida {

/// Whether another seed could give another game.
bool depends_on_seed(const Scenario& scenario);

/// Throws SettingError.
void validate_seed(std::uint64_t seed);

}  // namespace vida
