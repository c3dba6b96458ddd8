// vida identify: says whether a pattern dies, repeats, settles or grows for ever.
#pragma once

namespace vida {

struct Options;

/// Uses the file, the game flags, --turns, --json and --threads. Returns the exit status.
int identify_command(const Options& options);

}  // namespace vida
