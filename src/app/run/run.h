// vida run: plays without questions and writes files.
#pragma once

#include "app/options.h"

namespace vida {

/// Returns the exit status. In a team it is collective: only rank 0 prints or writes, and wrong input or a failed
/// output throws the same error in every process.
int run_command(const Options& options);

}  // namespace vida
