// Text broken into lines of a terminal's width.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// The pieces after `lead`, as many to a line as fit in `width` columns, with `indent` blanks before each further line
/// and no newline at the end. A piece may be painted, and is never cut.
std::string wrapped(std::string lead, const std::vector<std::string_view>& pieces, std::string_view separator,
                    std::size_t indent, std::size_t width);

/// The same for the words of a text.
std::string wrapped(std::string lead, std::string_view text, std::size_t indent, std::size_t width);

/// For a screen, which would hide what is too wide: a word that is wider than a line is cut.
std::vector<std::string> wrapped_lines(std::string_view text, int width);

}  // namespace vida
