// Text that is none of vida's formats, so that a refusal can say what it is.
#pragma once

#include <string>
#include <string_view>

#include "formats/io/line_reader.h"

namespace vida {

/// Throws InputError if the first line, in lower case, is that of a web page, a rule table, JSON or the like.
void refuse_foreign_opening(std::string_view lower, const LineReader& text);

/// Throws InputError if the line is a program's. A script may hold patterns, but only running it tells what it draws.
void refuse_script_line(std::string_view line, const LineReader& text);

/// Whether the first line opens nested lists. A grid may too.
bool opens_json(std::string_view line);
std::string why_not_json();

}  // namespace vida
