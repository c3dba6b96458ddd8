// Which release this is.
#pragma once

#include <string_view>

#pragma GCC visibility push(default)
namespace vida {

/// The version of the library that is running, such as "1.0.0".
std::string_view version();

}  // namespace vida
#pragma GCC visibility pop
