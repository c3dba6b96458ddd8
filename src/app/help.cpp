#include "app/help.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/patterns/builtin_patterns.h"
#include "system/machine.h"
#include "terminal/wrap.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr std::size_t kHelpWidth = 79;
constexpr std::size_t kHelpCommandColumn = 13;
constexpr std::size_t kHelpFlagColumn = 27;

/// `lead`, then the text's words from `column` on, on as many lines as they need.
std::string help_entry(std::string lead, std::size_t column, std::string_view text) {
  const std::size_t width = display_width(lead);
  lead.append(width == 0 ? column : std::max(column, width + 2) - width, ' ');
  return wrapped(lead, text, column, kHelpWidth) + '\n';
}

std::string help_paragraph(std::string_view text) { return '\n' + help_entry({}, 0, text); }

std::string help_heading(std::string_view heading) { return '\n' + std::string(translated(heading)) + '\n'; }

std::string help_for_flags(Command command, std::span<const FlagGroup> groups = flag_table()) {
  std::string text;
  for (const FlagGroup& group : groups) {
    std::string entries;
    for (const Flag& flag : group.flags) {
      if (flag.commands.has(command)) {
        entries += help_entry("  " + flag_usage(flag), kHelpFlagColumn, translated(flag.help));
      }
    }
    if (!entries.empty()) text += help_heading(group.heading) + entries;
  }
  return text;
}

std::string help_examples(const std::vector<std::string_view>& examples) {
  std::string text = help_heading(translatable("Examples:"));
  for (const std::string_view example : examples) text.append("  ").append(example).append("\n");
  return text;
}

std::string help_for_file() {
  std::string names;
  for (const std::string& name : builtin_pattern_names()) names.append(names.empty() ? "" : ", ").append(name);
  return help_paragraph(tr(
      "FILE is a scenario, a pattern, a cell list or a saved game; - is standard input. A flag overrides what the file "
      "says. These patterns are built in: {}.",
      names));
}

}  // namespace

std::string command_usage(const CommandEntry& entry) {
  return entry.operand.empty() ? std::string(entry.name) : fmt::format("{} {}", entry.name, translated(entry.operand));
}

std::string flag_usage(const Flag& flag) {
  return flag.value.empty() ? std::string(flag.name) : fmt::format("{} {}", flag.name, translated(flag.value));
}

std::string general_help() {
  std::string text = tr("Usage: vida [COMMAND] [FILE] [FLAGS]") + '\n';
  text +=
      help_paragraph(tr("A Game of Life in 2D and 3D, with genes and sites. With no command it plays. "
                        "\"vida COMMAND --help\" lists a command's flags."));
  text += help_heading(translatable("Commands:"));
  const bool spanish = language() == Language::spanish;
  for (const CommandEntry& entry : command_table()) {
    const std::string other_name = spanish ? fmt::format(", {}", split_at(entry.spanish, " ").front()) : "";
    text += help_entry(fmt::format("  {}{}", entry.name, other_name), spanish ? kHelpFlagColumn : kHelpCommandColumn,
                       translated(entry.job));
  }
  return text + help_for_flags(Command::play, flag_table().last(1)) +
         help_examples({"vida", "vida watch --preset 2", "vida run --preset 1 --view cube --out cube.gif",
                        "vida identify glider"});
}

std::string command_help(Command command) {
  const CommandEntry& entry = entry_of(command);
  std::string text = tr("Usage: vida {} [FLAGS]", command_usage(entry)) + '\n';
  text += help_paragraph(fmt::format("{}. {}", translated(entry.job), translated(entry.details)));
  if (!entry.operand.empty()) text += help_for_file();
  return text + help_for_flags(command) + help_examples(entry.examples);
}

std::string mpi_help(Command command) {
  std::string text = tr("Usage: mpirun -n RANKS vida-mpi {} [FLAGS]", command_usage(entry_of(command))) + '\n';
  text += help_paragraph(tr("As vida, on the ranks of an MPI job. --threads counts for each rank."));
  text += help_heading(translatable("Commands:"));
  for (const CommandEntry& entry : command_table()) {
    if (entry.on_ranks.empty()) continue;
    text += help_entry(fmt::format("  {}", entry.name), kHelpCommandColumn, translated(entry.on_ranks));
  }
  if (!entry_of(command).operand.empty()) text += help_for_file();
  return text + help_for_flags(command) +
         help_examples({"mpirun -n 2 vida-mpi run --size 512x512x512 --density 0.25 --checkpoint g.vida",
                        "mpirun -n 4 --bind-to none vida-mpi run g.vida --threads 8 --stats -",
                        "mpirun -n 8 vida-mpi search --rule 4555 --soups 1e8 --out objects.csv"});
}

std::string version_text() { return fmt::format("vida {} ({})\n", version(), instruction_set()); }

}  // namespace vida
