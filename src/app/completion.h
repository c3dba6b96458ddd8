// What Tab offers. The scripts in packaging/ hand a shell's words to `vida __complete`, and show its answer.
#pragma once

#include <string>
#include <vector>

namespace vida {

/// For the last of these arguments, which may be empty. The first line is "files" if the shell should offer files too,
/// and otherwise "words". Each line after it is a whole argument, then perhaps a tab and what it does.
std::string completions(std::vector<std::string> typed);

}  // namespace vida
