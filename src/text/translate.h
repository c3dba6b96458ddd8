// Messages in the user's language. Each literal given to tr, tr_n or translatable needs an entry under po/es/.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "vida/language.h"

namespace vida {

/// The message in the current language, not formatted.
std::string_view translated(std::string_view message);
std::string_view translated(std::string_view message, Language into);

/// Marks a literal in a table for translation; give it to tr where it is shown.
constexpr std::string_view translatable(std::string_view message) { return message; }

/// Translates a message, then fills in its {} fields.
template <class... Args>
std::string tr(std::string_view message, const Args&... args) {
  return fmt::vformat(translated(message), fmt::make_format_args(args...));
}

/// As tr, with the singular if `count` is 1. Both forms are entries of their own; `count` only chooses.
template <class Count, class... Args>
std::string tr_n(std::string_view singular, std::string_view plural, Count count, const Args&... args) {
  return tr(count == 1 ? singular : plural, args...);
}

}  // namespace vida
