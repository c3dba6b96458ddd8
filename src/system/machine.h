// What this machine offers the engine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// The instruction sets that this build has and this processor runs, best first, in lower case.
std::vector<std::string> instruction_sets();
/// The one in use: the best, unless one was forced.
std::string instruction_set();
/// Applies to games made from now on. Throws an InputError that lists the choices for any other name.
void force_instruction_set(std::string_view name);

/// The cores that this process may use, by its affinity and its control group's quota.
int usable_cores();
/// The bytes that this process could still take if `sharers` processes on this machine took as much.
std::uint64_t usable_memory(int sharers = 1);
/// What the limits in a control group's folder, whose name ends with a slash, leave free. INT64_MAX if it has none.
std::int64_t free_in_control_group(const std::string& folder);

}  // namespace vida
