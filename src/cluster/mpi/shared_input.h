// Input that only rank 0 can read.
#pragma once

#include <string>

#include "cluster/team.h"

namespace vida {

/// Collective. Launchers give standard input to rank 0 alone, and a pipe can be read only once. If `file` is either,
/// every process gets a copy in a nameless temporary file as its own standard input, and `file` becomes `-`.
void share_input(std::string& file, const Team& team);

}  // namespace vida
