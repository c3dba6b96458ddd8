// The names that people have given to objects.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "vida/rule.h"

namespace vida {

/// Empty if the object has no name under that rule.
std::string_view name_of_object(std::string_view code, const Rule& rule);

/// The rule under which that code has a name.
std::optional<Rule> rule_of_named(std::string_view code);

/// Of a puffer that moves so far in its period; empty if it has none.
std::string_view name_of_puffer(const Rule& rule, std::uint64_t period, Position displacement);

}  // namespace vida
