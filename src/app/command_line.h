// From a program's arguments to a command and its options.
#pragma once

#include <cstdint>
#include <string>

#include "app/commands.h"

namespace vida {

enum class Program : std::uint8_t { vida, vida_mpi };

struct Invocation {
  Command command = Command::play;
  Options options;
  std::string answer;  ///< The text of --help or --version. If there is one, print it and run nothing.
};

/// Also sets the language and the instruction set, from the flags or the environment. Throws InputError.
Invocation read_command_line(int argc, const char* const* argv, Program program = Program::vida);

}  // namespace vida
