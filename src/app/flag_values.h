// The kinds of value that flags take. Each parse_ function throws an InputError that names the flag.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "app/commands.h"

namespace vida {

/// `500M`, `4G` or `1.5 GB` in powers of 1000, as vida prints sizes, or `4GiB` in powers of 1024. At least a megabyte.
std::uint64_t parse_bytes(std::string_view text, std::string_view flag);

double parse_seconds(std::string_view text, std::string_view flag);

/// The place of the value among the flag's choices.
std::size_t parse_choice(const GivenFlag& given);

/// The value with a Spanish word for one of the flag's choices replaced: `plane=3` for `plano=3`.
std::string in_english(const Flag& flag, std::string_view value);

}  // namespace vida
