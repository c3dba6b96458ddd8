// Scenarios as TOML. vida/setup.h reads them.
#pragma once

#include <string>
#include <string_view>

#include "vida/setup.h"

namespace vida {

/// Writes a scenario file, with its seed, that reads back as the same game. Each line of `comment` becomes a comment
/// at the top. A pattern is written as its Start::pattern_name (a built-in name, or a path from the current folder,
/// which is rewritten to start from the file's); one without a name is written as listed cells.
void write_scenario(const std::string& path, const Scenario& scenario, std::string_view comment = {});

}  // namespace vida
