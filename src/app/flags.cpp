#include <algorithm>

#include "app/commands.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr int kMostThreadsFlag = 4096;

using FlagValue = const std::string&;

/// The place of a flag's value among its choices.
std::size_t flag_choice(std::string_view flag, FlagValue value, const std::vector<std::string_view>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), ascii_lower(trim_blanks(value)));
  if (found == choices.end()) {
    throw InputError(tr("{} cannot be \"{}\": {}", flag, excerpt(value), suggestion(value, choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

void add_game_flags(std::vector<Flag>& flags) {
  constexpr std::string_view kHeading = translatable("The game:");
  flags.push_back({"--preset", "1|2|3", translatable("A built-in configuration"), kHeading,
                   [](Options& options, FlagValue value) { options.setup.preset = value; }});
  const auto add = [&](std::string_view name, std::string_view value_name, std::string_view help) {
    flags.push_back({name, value_name, help, kHeading, [name](Options& options, FlagValue value) {
                       options.setup.flags.push_back({std::string(name), value});
                     }});
  };
  add("--size", "NxM[xL]", translatable("Rows, columns and planes; two numbers make a flat board"));
  add("--rule", translatable("RULE"), translatable("Such as B3/S23, B5/S4..6, 4555 or HighLife"));
  add("--seed", "N", translatable("Decides everything random; drawn and shown if left out"));
  add("--density", "P", translatable("Each cell's chance to start alive, such as 0.25 or 25%"));
  add("--count", "N", translatable("The exact number of random cells to start with"));
  add("--inheritance", translatable("FORM"),
      translatable("How newborns get genes: average, ranked, peak, crossover or none"));
  add("--sites", translatable("KIND=P,..."),
      translatable("The chances of contaminated, poisoned, fertile, portal and radioactive sites"));
  add("--set", translatable("KEY=VALUE"), translatable("Any key of a scenario, such as genes.mutation=8; repeatable"));
}

std::string_view turns_help(Command command) {
  switch (command) {
    case Command::play: return translatable("The turn limit");
    case Command::watch: return translatable("Pause after this many turns");
    case Command::identify: return translatable("How many turns to look for a repeat");
    default: return translatable("How many more turns to play (100 by default; 0 only converts)");
  }
}

void add_turn_flags(Command command, std::vector<Flag>& flags) {
  constexpr std::string_view kHeading = translatable("Turns:");
  flags.push_back({"--turns", "T", turns_help(command), kHeading, [](Options& options, FlagValue value) {
                     options.turns = parse_integer(value, "--turns", 0, INT64_MAX);
                   }});
  if (command != Command::run) return;
  flags.push_back(
      {"--to-turn", "T", translatable("Stop at the game's turn T, however many turns a saved game has played"),
       kHeading,
       [](Options& options, FlagValue value) { options.to_turn = parse_integer(value, "--to-turn", 0, INT64_MAX); }});
  flags.push_back({"--until", "frozen|cycle", translatable("Stop early, when the game freezes or the board repeats"),
                   kHeading, [](Options& options, FlagValue value) {
                     const bool frozen = flag_choice("--until", value, {"frozen", "cycle"}) == 0;
                     if (options.until != Until::turns) throw InputError(tr("{} can be given only once", "--until"));
                     options.until = frozen ? Until::frozen : Until::cycle;
                   }});
}

void set_checkpoint_seconds(Options& options, FlagValue value) {
  const std::optional<double> seconds = to_decimal(value);
  if (!seconds || *seconds < 0 || value.find('%') != std::string::npos) {
    throw InputError(tr("--checkpoint-seconds must be a number of seconds, such as 600, not \"{}\"", excerpt(value)));
  }
  options.checkpoint_seconds = *seconds;
}

void add_file_flags(Command command, std::vector<Flag>& flags) {
  constexpr std::string_view kHeading = translatable("Files:");
  if (command != Command::run) {
    flags.push_back({"--dir", translatable("FOLDER"), translatable("Where files go (vida-output by default)"), kHeading,
                     [](Options& options, FlagValue value) { options.dir = value; }});
    return;
  }
  // A second value is refused, because keeping only the last would leave a wanted file unwritten.
  const auto add_single = [&](std::string_view name, std::string_view value_name, std::string_view help,
                              std::string Options::*path) {
    flags.push_back({name, value_name, help, kHeading, [name, path](Options& options, FlagValue value) {
                       if (!(options.*path).empty()) throw InputError(tr("{} can be given only once", name));
                       options.*path = value;
                     }});
  };
  flags.push_back({"--out", translatable("FILE"),
                   translatable("Write the final board as .csv, .rle, .rle3, .cells, .vida, .bmp, .png, .npy or .vti, "
                                "or the whole run as .gif; repeatable. With {turn} in the name, a file for each turn. "
                                "Any output's name may hold {seed}"),
                   kHeading, [](Options& options, FlagValue value) { options.out.push_back(value); }});
  flags.push_back(
      {"--format", translatable("NAME"),
       translatable("The format of an --out without an extension, such as rle; by default - and devices get csv"),
       kHeading, [](Options& options, FlagValue value) {
         options.format = static_cast<BoardFormat>(
             flag_choice("--format", value.substr(value.starts_with('.') ? 1 : 0), board_format_names()));
       }});
  add_single("--stats", translatable("FILE"), translatable("Write each turn's figures as CSV; - is standard output"),
             &Options::stats);
  flags.push_back(
      {"--every", "K", translatable("Write {turn} files, frames and figures every K turns"), kHeading,
       [](Options& options, FlagValue value) { options.every = parse_integer(value, "--every", 1, INT64_MAX); }});
  add_single("--plot", translatable("FILE.svg"), translatable("Plot the figures over the turns"), &Options::plot);
  add_single("--checkpoint", translatable("FILE.vida"),
             translatable("Save the game once a minute, on a signal and at the end"), &Options::checkpoint);
  flags.push_back({"--checkpoint-seconds", "S", translatable("The time between checkpoints, in place of a minute"),
                   kHeading, set_checkpoint_seconds});
}

void add_picture_flags(Command command, std::vector<Flag>& flags) {
  for (const PictureFlag& flag : kPictureFlags) {
    if (command != Command::run && flag.name == "--fps") continue;  // Only run makes animations.
    flags.push_back({flag.name, flag.value, flag.help, translatable("Pictures:"),
                     [name = flag.name](Options& options, FlagValue value) {
                       set_picture_option(options.picture, name, value);
                       if (name == "--view") options.view_given = true;
                     }});
  }
}

void add_general_flags(Command command, std::vector<Flag>& flags) {
  constexpr std::string_view kHeading = translatable("General:");
  if (command != Command::play && command != Command::watch) {
    flags.push_back({"--json", "", translatable("Print the result as JSON"), kHeading,
                     [](Options& options, FlagValue) { options.json = true; }});
  }
  flags.push_back({"--quiet", "", translatable("Leave out progress, notes and the closing summary"), kHeading,
                   [](Options& options, FlagValue) { options.quiet = true; }});
  flags.push_back({"--threads", "N", translatable("Use at most N threads (all usable cores by default)"), kHeading,
                   [](Options& options, FlagValue value) {
                     options.threads = static_cast<int>(parse_integer(value, "--threads", 1, kMostThreadsFlag));
                     options.picture.threads = options.threads;
                   }});
  flags.push_back({"--simd", translatable("NAME"), translatable("Force an instruction set, as VIDA_SIMD does"),
                   kHeading, [](Options&, FlagValue value) { force_instruction_set(value); }});
  flags.push_back({"--lang", "en|es", translatable("The language (the locale's by default)"), kHeading,
                   [](Options&, FlagValue value) {
                     const bool english = flag_choice("--lang", value, {"en", "es"}) == 0;
                     set_language(english ? Language::english : Language::spanish);
                   }});
  // The parser itself answers these two.
  flags.push_back({"--help", "", translatable("Show this help"), kHeading, [](Options&, FlagValue) {}});
  flags.push_back({"--version", "", translatable("Show the version and the instruction set in use"), kHeading,
                   [](Options&, FlagValue) {}});
}

}  // namespace

std::vector<Flag> flags_of(Command command) {
  std::vector<Flag> flags;
  if (command != Command::bench) {
    add_game_flags(flags);
    add_turn_flags(command, flags);
  }
  if (command != Command::bench && command != Command::identify) {
    add_file_flags(command, flags);
    add_picture_flags(command, flags);
  }
  add_general_flags(command, flags);
  return flags;
}

}  // namespace vida
