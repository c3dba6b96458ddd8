// The texts of --help and --version.
#pragma once

#include <string>

#include "app/commands.h"

namespace vida {

/// "run [FILE]" and "--turns T", in the current language.
std::string command_usage(const CommandEntry& entry);
std::string flag_usage(const Flag& flag);

std::string general_help();
std::string command_help(Command command);
std::string mpi_help(Command command);
std::string version_text();

}  // namespace vida
