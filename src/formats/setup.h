#pragma once

#include "vida/setup.h"

namespace vida {

/// What to say when the pattern first reaches the edge of a board with ample room.
std::string edge_warning(const Setup& setup, std::uint64_t turn);

}  // namespace vida
