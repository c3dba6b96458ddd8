// The words that a key takes as its value, in English and in Spanish.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// In lower case, and in English if it is the Spanish for some key's value: "average" for "Promedio".
std::string english_value(std::string_view word);

/// What to say of a word that is none of `names`, in either language.
std::string unknown_value(std::string_view word, const std::vector<std::string_view>& names);

/// The five behaviours, in the order of Site.
std::vector<std::string_view> site_kind_names();

}  // namespace vida
