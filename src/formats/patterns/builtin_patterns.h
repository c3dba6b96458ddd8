// The classics that can be named wherever a pattern file can.
#pragma once

#include <optional>
#include <string_view>

#include "formats/io/source.h"
#include "vida/setup.h"

namespace vida {

/// For read_pattern. Letter case, accents, spaces and punctuation do not matter, and the usual other names work, in
/// Spanish too: "Gosper glider gun", "planeador". So does an object's code, and a broken one throws InputError.
/// A file of the same name should win: look for it first.
std::optional<Source> builtin_pattern(std::string_view name);

}  // namespace vida
