// Settings: a scenario's keys as people type them outside a file.
#pragma once

#include <vector>

#include "formats/scenario/scenario_draft.h"

namespace vida {

/// Throws a SettingError in the draft's wording.
void apply_settings(const std::vector<Setting>& settings, ScenarioDraft& draft);

}  // namespace vida
