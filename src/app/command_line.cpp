// CLI11 only splits the arguments. Values, help and errors are ours, because its numbers are lax and its words English.
#include "app/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "app/console.h"
#include "app/help.h"
#include "formats/patterns/builtin_patterns.h"
#include "system/machine.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "vida/error.h"

namespace vida {
namespace {

struct GivenFlag {
  const Flag* flag;
  std::string value;
};

struct SplitArguments {
  std::vector<GivenFlag> flags;  ///< In the order given.
  std::vector<std::string> words;
  std::vector<std::string> unknown;

  bool has(std::string_view name) const {
    return std::any_of(flags.begin(), flags.end(), [name](const GivenFlag& given) { return given.flag->name == name; });
  }
};

const Flag* flag_named(const std::vector<Flag>& flags, std::string_view name) {
  const auto found = std::find_if(flags.begin(), flags.end(), [name](const Flag& flag) { return flag.name == name; });
  return found == flags.end() ? nullptr : &*found;
}

/// Flags may come before the command, so the arguments are split before it is known.
std::vector<Flag> flags_of_any_command() {
  std::vector<Flag> all;
  for (const CommandEntry& entry : command_table()) {
    for (Flag& flag : flags_of(entry.command)) {
      if (flag_named(all, flag.name) == nullptr) all.push_back(std::move(flag));
    }
  }
  return all;
}

/// With an empty value where one is missing. CLI11 would take the next flag for it.
std::vector<std::string> with_every_value(const std::vector<Flag>& flags, const std::vector<std::string>& arguments) {
  std::vector<std::string> complete;
  auto next = arguments.begin();
  while (next != arguments.end() && *next != "--") {
    const std::string& argument = *next++;
    const bool left_empty = argument.ends_with('=');
    const Flag* flag = flag_named(flags, std::string_view(argument).substr(0, argument.size() - (left_empty ? 1 : 0)));
    if (flag == nullptr || flag->value.empty()) {
      complete.push_back(argument);
      continue;
    }
    complete.emplace_back(flag->name);
    complete.push_back(left_empty || next == arguments.end() || next->starts_with("--") ? "" : *next++);
  }
  complete.insert(complete.end(), next, arguments.end());
  return complete;
}

SplitArguments split_arguments(const std::vector<Flag>& flags, const std::vector<std::string>& arguments) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::map<const CLI::Option*, const Flag*> flag_of;
  for (const Flag& flag : flags) {
    const std::string names = std::string(flag.name) + (flag.name == "--help" ? ",-h" : "");
    flag_of[(flag.value.empty() ? parser.add_flag(names) : parser.add_option(names))->take_all()] = &flag;
  }
  std::vector<std::string> stack = with_every_value(flags, arguments);
  std::reverse(stack.begin(), stack.end());
  parser.parse(stack);

  SplitArguments split;
  std::map<const CLI::Option*, std::size_t> taken;
  for (const CLI::Option* option : parser.parse_order()) {
    split.flags.push_back({flag_of.at(option), option->results().at(taken[option]++)});
  }
  bool only_words = false;
  for (std::string& extra : parser.remaining()) {
    if (extra == "--" && !only_words) {
      only_words = true;
    } else {
      (only_words || extra == "-" || !extra.starts_with('-') ? split.words : split.unknown).push_back(std::move(extra));
    }
  }
  return split;
}

const CommandEntry& command_named(std::string_view word) {
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : command_table()) {
    if (entry.name == word) return entry;
    names.push_back(entry.name);
  }
  if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored)) {
    throw InputError(tr("a file needs a command before it, as in \"vida play {0}\" or \"vida run {0}\"", word));
  }
  if (builtin_pattern(word)) {
    throw InputError(
        tr("a pattern needs a command before it, as in \"vida watch {0}\" or \"vida identify {0}\"", word));
  }
  throw InputError(tr("unknown command \"{}\": {}", excerpt(word), suggestion(word, names)));
}

[[noreturn]] void refuse_flag(const CommandEntry& command, std::string_view argument) {
  const std::string_view name = argument.substr(0, argument.find('='));
  std::vector<std::string_view> takers;
  for (const CommandEntry& other : command_table()) {
    if (flag_named(flags_of(other.command), name) != nullptr) takers.push_back(other.name);
  }
  if (!takers.empty()) throw InputError(tr("{} is a flag of {}, not of {}", name, one_of(takers), command.name));

  std::vector<std::string_view> bare_names;
  for (const Flag& flag : flags_of(command.command)) bare_names.push_back(flag.name.substr(2));
  if (const auto meant = nearest(name.substr(std::min(name.find_first_not_of('-'), name.size())), bare_names)) {
    throw InputError(tr("unknown flag {}: did you mean --{}?", excerpt(name), *meant));
  }
  throw InputError(tr("unknown flag {}: \"vida {} --help\" lists the flags", excerpt(name), command.name));
}

void apply_flag(const Flag& flag, const std::string& value, Options& options) {
  if (flag.value.empty() && value != "true") throw InputError(tr("{} takes no value", flag.name));
  if (value.empty()) throw InputError(tr("{0} needs a value: {0} {1}", flag.name, translated(flag.value)));
  flag.apply(options, value);
}

void take_file_operand(const CommandEntry& command, const std::vector<std::string>& words, Options& options) {
  if (words.empty()) return;
  if (command.operand.empty()) throw InputError(tr("{} takes no file, but got \"{}\"", command.name, words[0]));
  if (words.size() > 1) {
    throw InputError(
        tr("{} takes one file, but got \"{}\" and \"{}\": put quotes around a name or a value with spaces, and --out "
           "before an output",
           command.name, words[0], words[1]));
  }
  if (words[0].empty()) throw InputError(tr("the file's name is empty"));
  options.setup.file = words[0];
}

void force_instruction_set_of_variable() {
  const char* name = std::getenv("VIDA_SIMD");
  if (name == nullptr || *name == '\0') return;
  try {
    force_instruction_set(name);
  } catch (const InputError& error) {
    throw InputError(std::string("VIDA_SIMD: ") + error.what());
  }
}

}  // namespace

Invocation read_command_line(int argc, const char* const* argv) {
  set_language(locale_language());
  const std::vector<Flag> all_flags = flags_of_any_command();
  SplitArguments split = split_arguments(all_flags, {argv + std::min(argc, 1), argv + argc});
  Invocation invocation;
  for (const GivenFlag& given : split.flags) {  // First, so that any other error is in that language.
    if (given.flag->name == "--lang") apply_flag(*given.flag, given.value, invocation.options);
  }

  const auto take_word = [&split] { split.words.erase(split.words.begin()); };
  const bool help_word = !split.words.empty() && split.words[0] == "help";
  if (help_word) take_word();
  const bool command_given = !split.words.empty();
  // An unknown flag's value looks like a word, so the flag is the better thing to report.
  if (!split.unknown.empty() && argv[1] == split.unknown[0]) refuse_flag(command_named("play"), split.unknown[0]);
  const CommandEntry& command = command_named(command_given ? split.words[0] : "play");
  if (command_given) take_word();
  invocation.command = command.command;
  if (help_word || split.has("--help")) {
    invocation.answer = command_given ? command_help(command.command) : general_help();
    return invocation;
  }

  if (!split.unknown.empty()) refuse_flag(command, split.unknown[0]);
  if (!split.has("--simd")) force_instruction_set_of_variable();
  const std::vector<Flag> own_flags = flags_of(command.command);
  for (const GivenFlag& given : split.flags) {
    const Flag* flag = flag_named(own_flags, given.flag->name);
    if (flag == nullptr) refuse_flag(command, given.flag->name);
    apply_flag(*flag, given.value, invocation.options);
  }
  if (split.has("--checkpoint-seconds") && !split.has("--checkpoint")) {
    throw InputError(tr("--checkpoint-seconds saves nothing by itself: add --checkpoint FILE.vida"));
  }
  take_file_operand(command, split.words, invocation.options);
  if (split.has("--version")) invocation.answer = version_text();
  return invocation;
}

}  // namespace vida
