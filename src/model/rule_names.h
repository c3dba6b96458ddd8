// The well-known names of rules. Letter case, spaces and punctuation never matter in them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vida {

struct NamedRule {
  std::string_view name;
  std::string_view spelling;
  bool flat;
};

/// The names that parse_rule knows.
std::span<const NamedRule> named_rules();
/// Null if there is none. A name may be one rule on flat boards and another in 3D; if it has none for this kind of
/// board, it gives the other.
const NamedRule* find_named_rule(std::string_view name, bool flat = true);

/// The reason, translated, if that is a well-known rule that vida cannot play.
std::optional<std::string> why_name_is_unsupported(std::string_view name);

/// The name that a misspelt one most likely stands for, unless none is close or vida cannot play that rule.
std::optional<std::string_view> nearest_rule_name(std::string_view name);

}  // namespace vida
