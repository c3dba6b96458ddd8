// Spanish text without its accents.
#pragma once

#include <string>
#include <string_view>

namespace vida {

/// Accented letters and Spanish marks, in UTF-8 or Latin-1, become ASCII. Other bytes stay as they are.
std::string without_accents(std::string_view text);

/// The same in lower case, for comparing words.
std::string unaccented_lower(std::string_view text);

}  // namespace vida
