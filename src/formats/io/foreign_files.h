// Files that are no text, told by their first bytes, so that a refusal can say what they are.
#pragma once

#include <string>
#include <string_view>

namespace vida {

/// Throws an InputError that names the kind of file, if it is a known one such as a picture or a spreadsheet.
void refuse_foreign_file(std::string_view start, const std::string& name);

/// Throws an InputError if the decoded start of a file is too full of control characters to be text.
void refuse_binary_file(std::string_view start, const std::string& name);

}  // namespace vida
