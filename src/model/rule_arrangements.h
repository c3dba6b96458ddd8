// Rules that tell arrangements of neighbours apart, in Hensel's notation and as MAP.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vida/rule.h"

namespace vida {

/// In Hensel's notation these follow a count to pick some arrangements of that many neighbours.
constexpr std::string_view kHenselLetters = "aceijknqrtwyz";

// These give a rule of two states. It has no `arrangements` if counts alone can express it. Otherwise its counts are
// those at which some arrangement is born or survives. They throw an InputError that says only what is wrong.

/// From lists such as "2-a" and "12", in lower case.
Rule hensel_rule(std::string_view birth, std::string_view survival);
/// From the base64 after "MAP", for the full or the von Neumann neighbourhood. It is taken off the text.
Rule take_map_rule(std::string_view& text);

/// A rule's arrangements as text, with no mention of its states.
struct ArrangementsText {
  std::string birth;  ///< In Hensel's notation, as are the survivals,
  std::string survival;
  std::string map;  ///< or else, if they are not the same in every direction, "MAP" and its base64.
};
ArrangementsText arrangements_text(const Arrangements& arrangements);

}  // namespace vida
