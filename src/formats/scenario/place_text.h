// An entry of start.place as people type it: `glider@10,12:rotate=90:flip=columns:phase=2`.
#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace vida {

/// The entry as a scenario file has it. What cannot be read as its type stays text, for the key to refuse.
toml::table place_table(std::string_view text);

}  // namespace vida
