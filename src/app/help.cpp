#include "app/help.h"

#include "formats/patterns/builtin_patterns.h"
#include "system/machine.h"
#include "text/printable.h"
#include "text/words.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr std::size_t kHelpWidth = 79;
constexpr std::size_t kHelpCommandColumn = 13;
constexpr std::size_t kHelpFlagColumn = 27;

/// `lead`, then the text's words from `column` on, on as many lines as they need.
std::string help_entry(std::string lead, std::size_t column, std::string_view text) {
  std::string lines = std::move(lead);
  const std::size_t lead_width = display_width(lines);
  std::size_t used = lead_width == 0 ? column : std::max(column, lead_width + 2);
  lines.append(used - lead_width, ' ');
  std::string_view gap;
  for (const std::string_view word : split_at(text, " ")) {
    if (!gap.empty() && used + 1 + display_width(word) > kHelpWidth) {
      lines += '\n' + std::string(column, ' ');
      used = column;
      gap = "";
    }
    lines.append(gap).append(word);
    used += gap.size() + display_width(word);
    gap = " ";
  }
  return lines + '\n';
}

std::string help_paragraph(std::string_view text) { return '\n' + help_entry({}, 0, text); }

std::string help_heading(std::string_view heading) { return '\n' + std::string(translated(heading)) + '\n'; }

std::string help_for_flags(const std::vector<Flag>& flags) {
  std::string text;
  std::string_view heading;
  for (const Flag& flag : flags) {
    if (flag.heading != heading) text += help_heading(heading = flag.heading);
    std::string lead = "  " + std::string(flag.name);
    if (!flag.value.empty()) lead.append(" ").append(translated(flag.value));
    text += help_entry(std::move(lead), kHelpFlagColumn, translated(flag.help));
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

std::string general_help() {
  std::string text = tr("Usage: vida [COMMAND] [FILE] [FLAGS]") + '\n';
  text +=
      help_paragraph(tr("A Game of Life in 2D and 3D, with genes and sites. With no command it plays. "
                        "\"vida COMMAND --help\" lists a command's flags."));
  text += help_heading(translatable("Commands:"));
  for (const CommandEntry& entry : command_table()) {
    text += help_entry("  " + std::string(entry.name), kHelpCommandColumn, translated(entry.job));
  }
  std::vector<Flag> common = flags_of(Command::play);
  std::erase_if(common, [last = common.back().heading](const Flag& flag) { return flag.heading != last; });
  return text + help_for_flags(common) +
         help_examples({"vida", "vida watch --preset 2", "vida run --preset 1 --view cube --out cube.gif",
                        "vida identify glider"});
}

std::string command_help(Command command) {
  const CommandEntry& entry = command_table()[static_cast<std::size_t>(command)];
  std::string usage(entry.name);
  if (!entry.operand.empty()) usage.append(" ").append(translated(entry.operand));
  std::string text = tr("Usage: vida {} [FLAGS]", usage) + '\n';
  text += help_paragraph(fmt::format("{}. {}", translated(entry.job), translated(entry.details)));
  if (!entry.operand.empty()) text += help_for_file();
  return text + help_for_flags(flags_of(command)) + help_examples(entry.examples);
}

std::string mpi_help() {
  return tr("Usage: mpirun -n RANKS vida-mpi run [FILE] [FLAGS]") + '\n' +
         help_paragraph(tr("As vida run, with the board shared out among the ranks. --threads counts for each rank.")) +
         help_for_file() + help_for_flags(flags_of(Command::run)) +
         help_examples({"mpirun -n 2 vida-mpi run --size 512x512x512 --density 0.25 --checkpoint game.vida",
                        "mpirun -n 4 --bind-to none vida-mpi run game.vida --threads 8 --stats -"});
}

std::string version_text() { return fmt::format("vida {} ({})\n", version(), instruction_set()); }

}  // namespace vida
