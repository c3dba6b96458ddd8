// How a run ended, for a person or for a script.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/run/turn_loop.h"

namespace vida {

/// "a, b, c", printable.
std::string file_list(const std::vector<std::string>& names);

std::string summary_text(const Game& game, const RunPlan& plan, Until until, const RunResult& result);

/// It holds no time, thread count or instruction set, so one game always gives the same bytes.
std::string summary_json(const BoardView& game, const std::optional<Box>& bounds,
                         const std::optional<GeneFigures>& genes, const RunResult& result);

}  // namespace vida
