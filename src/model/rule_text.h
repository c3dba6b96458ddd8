// What vida's own readers need of a rule's text beyond parse_rule.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/rule_suffixes.h"
#include "vida/rule.h"

namespace vida {

/// The spelling that Golly reads, where it has one; parse_rule reads it too.
std::string rule_as_golly_spells_it(const Rule& rule, Shape shape);

/// As parse_rule, but nothing for a text that it refuses.
std::optional<Rule> to_rule(std::string_view text, bool flat);

}  // namespace vida
