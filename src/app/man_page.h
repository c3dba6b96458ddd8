// vida(1), written from the table of commands and flags.
#pragma once

#include <string>

namespace vida {

/// In roff. It sets the language to English.
std::string man_page();

}  // namespace vida
