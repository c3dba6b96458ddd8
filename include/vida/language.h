// The language of the library's messages.
#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
namespace vida {

enum class Language : std::uint8_t { english, spanish };

/// For the whole process. It is English until set.
void set_language(Language language);
Language language();

}  // namespace vida
#pragma GCC visibility pop
