// The table of commands and flags. The parser, the help, the man page and the shells' completions all read it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/options.h"

namespace vida {

enum class Command : std::uint8_t { play, run, watch, identify, census, search, sweep, bench };

// Each returns the exit status.
int census_command(const Options& options);
int search_command(const Options& options);
int sweep_command(const Options& options);

/// Give `operand`, `job` and `details` to translated().
struct CommandEntry {
  Command command;
  std::string_view name;
  std::string_view spanish;  ///< Its other names, between spaces and without accents.
  int (*carry_out)(const Options&);
  std::string_view operand;  ///< Empty if it takes no file.
  std::string_view job;
  std::string_view details;
  std::vector<std::string_view> examples;  ///< Whole command lines, the same in every language.
  /// What vida-mpi shares out among its ranks. Empty if it lacks the command.
  std::string_view on_ranks{};
};

/// In the order of Command.
std::span<const CommandEntry> command_table();
const CommandEntry& entry_of(Command command);
/// By its name in either language. Null if there is none.
const CommandEntry* find_command(std::string_view word);

class CommandSet {
 public:
  constexpr CommandSet(std::initializer_list<Command> commands) {
    for (const Command command : commands) bits_ |= 1U << static_cast<int>(command);
  }
  constexpr bool has(Command command) const { return (bits_ >> static_cast<int>(command) & 1) != 0; }

 private:
  unsigned bits_ = 0;
};

/// A word that a flag's value may be or hold.
struct Choice {
  std::string word;
  std::string_view spanish{};  ///< As in CommandEntry. A game's settings need none, as the library reads them.
};

struct Flag;

/// A flag as it was given, with any Spanish choice in its value turned into English.
struct GivenFlag {
  const Flag& flag;
  std::string value;  ///< Empty for a flag that takes none.
};

/// A flag whose help differs between commands has a row for each.
struct Flag {
  std::string_view name;
  std::string_view value;  ///< Empty if it takes none. For translated(), as is `help`.
  CommandSet commands;
  std::string_view help;
  /// Throws InputError for a wrong value.
  void (*apply)(Options& options, const GivenFlag& given);
  std::vector<Choice> (*choices)() = nullptr;

  bool takes_path() const { return value.starts_with("FILE") || value == "FOLDER"; }
};

struct FlagGroup {
  std::string_view heading;  ///< For translated().
  std::vector<Flag> flags;
};

/// In the order of --help. The last group is of general flags.
std::span<const FlagGroup> flag_table();
std::vector<const Flag*> flags_of(Command command);
/// Both give null if there is none. The second gives the row of any command.
const Flag* find_flag(std::string_view name, Command command);
const Flag* find_flag(std::string_view name);

}  // namespace vida
