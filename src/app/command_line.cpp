#include "app/command_line.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "app/arguments.h"
#include "app/completion.h"
#include "app/console.h"
#include "app/flag_values.h"
#include "app/help.h"
#include "app/man_page.h"
#include "formats/patterns/builtin_patterns.h"
#include "system/machine.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

const CommandEntry& command_named(std::string_view word) {
  if (const CommandEntry* entry = find_command(word)) return *entry;
  if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored)) {
    throw InputError(tr("a file needs a command before it, as in \"vida play {0}\" or \"vida run {0}\"", word));
  }
  if (builtin_pattern(word)) {
    throw InputError(
        tr("a pattern needs a command before it, as in \"vida watch {0}\" or \"vida identify {0}\"", word));
  }
  std::vector<std::string_view> names;
  std::vector<std::string_view> spanish_names;
  for (const CommandEntry& entry : command_table()) {
    names.push_back(entry.name);
    spanish_names.push_back(split_at(entry.spanish, " ").front());
  }
  const bool meant_spanish = !nearest(word, names) && nearest(word, spanish_names);
  throw InputError(
      tr("unknown command \"{}\": {}", excerpt(word), suggestion(word, meant_spanish ? spanish_names : names)));
}

[[noreturn]] void refuse_flag(const CommandEntry& command, std::string_view name) {
  std::vector<std::string_view> takers;
  for (const CommandEntry& other : command_table()) {
    if (find_flag(name, other.command) != nullptr) takers.push_back(other.name);
  }
  if (!takers.empty()) throw InputError(tr("{} is a flag of {}, not of {}", name, one_of(takers), command.name));

  std::vector<std::string_view> bare_names;
  for (const Flag* flag : flags_of(command.command)) bare_names.push_back(flag->name.substr(2));
  if (const auto meant = nearest(name.substr(std::min(name.find_first_not_of('-'), name.size())), bare_names)) {
    throw InputError(tr("unknown flag {}: did you mean --{}?", excerpt(name), *meant));
  }
  throw InputError(tr("unknown flag {}: \"vida {} --help\" lists the flags", excerpt(name), command.name));
}

void apply_flag(const Flag& flag, const std::optional<std::string>& value, Options& options) {
  if (flag.value.empty()) {
    if (value && !value->empty() && *value != "true") throw InputError(tr("{} takes no value", flag.name));
    return flag.apply(options, {flag, ""});
  }
  if (!value || value->empty()) throw InputError(tr("{0} needs a value: {0} {1}", flag.name, translated(flag.value)));
  flag.apply(options, {flag, in_english(flag, *value)});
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

void apply_arguments(const CommandEntry& command, const Arguments& arguments, Options& options) {
  for (const Arguments::Named& given : arguments.flags) {
    if (find_flag(given.name, command.command) == nullptr) refuse_flag(command, given.name);
  }
  if (!arguments.has("--simd")) force_instruction_set_of_variable();
  for (const Arguments::Named& given : arguments.flags) {
    apply_flag(*find_flag(given.name, command.command), given.value, options);
  }
  if (arguments.has("--checkpoint-seconds") && !arguments.has("--checkpoint")) {
    throw InputError(tr("--checkpoint-seconds saves nothing by itself: add --checkpoint FILE.vida"));
  }
  take_file_operand(command, arguments.words, options);
}

/// What the build and the shells ask for, under names that --help leaves out. Empty for any other command line.
std::string answer_for_tools(const std::vector<std::string>& typed) {
  if (typed.empty()) return {};
  if (typed[0] == "__complete") return completions({typed.begin() + 1, typed.end()});
  return typed[0] == "__man" ? man_page() : "";
}

}  // namespace

Invocation read_command_line(int argc, const char* const* argv, Program program) {
  set_language(locale_language());
  const std::vector<std::string> typed(argv + std::min(argc, 1), argv + argc);
  Invocation invocation;
  invocation.answer = answer_for_tools(typed);
  if (!invocation.answer.empty()) return invocation;

  Arguments arguments(typed);
  for (const Arguments::Named& given : arguments.flags) {  // First, so that any other error is in that language.
    if (given.name == "--lang") apply_flag(*find_flag(given.name), given.value, invocation.options);
  }
  // An unknown flag's value looks like a word, so the flag is the better thing to report.
  if (!arguments.flags.empty() && typed[0].starts_with(arguments.flags[0].name) &&
      find_flag(arguments.flags[0].name) == nullptr) {
    refuse_flag(entry_of(Command::play), arguments.flags[0].name);
  }

  std::vector<std::string>& words = arguments.words;
  const bool help_word = !words.empty() && (words[0] == "help" || words[0] == "ayuda");
  if (help_word) words.erase(words.begin());
  const bool command_given = !words.empty();
  const CommandEntry& command = command_given ? command_named(words[0]) : entry_of(Command::play);
  if (command_given) words.erase(words.begin());
  invocation.command = command.command;

  if (help_word || arguments.has("--help")) {
    if (program == Program::vida_mpi) {
      invocation.answer = mpi_help(command.on_ranks.empty() ? Command::run : command.command);
    } else {
      invocation.answer = command_given ? command_help(command.command) : general_help();
    }
    return invocation;
  }
  apply_arguments(command, arguments, invocation.options);
  if (arguments.has("--version")) invocation.answer = version_text();
  return invocation;
}

}  // namespace vida
