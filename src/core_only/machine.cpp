// A machine that cannot be asked what it has, such as a browser's.
#include "system/machine.h"

namespace vida {

int usable_cores() { return 1; }

/// A phone can give this much to each of a game, the one that replaces it and its snapshots.
std::uint64_t usable_memory(int sharers) { return (std::uint64_t{512} << 20) / sharers; }

}  // namespace vida
