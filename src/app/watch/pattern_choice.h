// The patterns that a player can lay on a board, in `watch` and in the text game's set-up.
#pragma once

#include <string>
#include <vector>

#include "formats/patterns/pattern_file.h"

namespace vida {

/// The built-in patterns' names in the player's language. Each opens its pattern.
std::vector<std::string> translated_pattern_names();

/// A file, a built-in pattern or an object's code. Throws InputError for anything else.
PatternFile named_pattern(const std::string& name);

/// Empty unless the file names a rule that is not the game's.
std::string other_rule_note(const PatternFile& file, const Scenario& scenario);

}  // namespace vida
