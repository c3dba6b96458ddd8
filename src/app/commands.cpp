#include "app/commands.h"

#include <fmt/format.h>

#include "app/bench.h"
#include "app/identify.h"
#include "app/play/play.h"
#include "app/run/run.h"
#include "app/watch/watch.h"
#include "text/accents.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {

std::span<const CommandEntry> command_table() {
  static const std::vector<CommandEntry> table{
      {Command::play,
       "play",
       "jugar",
       play_command,
       translatable("[FILE]"),
       translatable("Play turn by turn in the terminal"),
       translatable("Without a file or a game flag it opens with a menu. Each turn is printed and saved as a bitmap."),
       {"vida", "vida play --preset 2 --lang es", "vida play --preset portal", "vida play glider --size 12x12"}},
      {Command::run,
       "run",
       "ejecutar correr",
       run_command,
       translatable("[FILE]"),
       translatable("Play without questions and write files"),
       translatable("Without a file or a game flag it plays preset 1."),
       {"vida run --preset 2 --view cube --out cube.gif",
        "vida run --size 64x64x64 --density 0.25 --seed 1 --stats - --every 10",
        "vida run acorn --turns 1000 --out end.rle --plot figures.svg", "vida run gosper-gun --turns 2^40 --out gun.mc",
        "vida run --preset 3 --turns 60 --checkpoint game.vida", "vida run game.vida --turns 40 --json"},
       translatable("The ranks share the board.")},
      {Command::watch,
       "watch",
       "mirar ver observar",
       watch_command,
       translatable("[FILE]"),
       translatable("Watch the board live in the terminal, and draw on it"),
       translatable("Without a file or a game flag it shows preset 1. Press ? for the keys."),
       {"vida watch --preset crystal", "vida watch acorn", "vida watch xq4_153", "vida watch --size 40x80"}},
      {Command::identify,
       "identify",
       "identificar",
       identify_command,
       translatable("FILE"),
       translatable("Say whether a pattern dies, is still, oscillates or travels"),
       translatable("Of what does not repeat it says when it settles, or that it is a gun, a puffer or a rake. Space "
                    "has no edges, unless --size or the file says so."),
       {"vida identify glider", "vida identify gosper-gun", "vida identify r-pentomino --size 20x20 --json"}},
      {Command::census,
       "census",
       "censo censar",
       census_command,
       translatable("[FILE]"),
       translatable("Play until the board has settled, and list its objects"),
       translatable("An object's code, such as xq4_153, works wherever a pattern's name does."),
       {"vida census acorn", "vida census --size 256x256 --density 0.5 --seed 1 --out objects.png"}},
      {Command::search,
       "search",
       "buscar",
       search_command,
       {},
       translatable("Count the objects that many random soups leave"),
       translatable("It announces each new spaceship or rare oscillator, with the command that replays its soup."),
       {"vida search --soups 1000 --seed 1", "vida search --rule 4555 --soups 1e4 --out '{code}.rle3'"},
       translatable("The ranks share the soups.")},
      {Command::sweep,
       "sweep",
       "barrer barrido",
       sweep_command,
       translatable("[FILE]"),
       translatable("Play every combination of some settings, and make a table"),
       translatable("The table has a row for each game. A sweep that was stopped goes on where it was."),
       {"vida sweep --size 32x32x32 --vary density=0.1:0.6:0.1 --seeds 3 --plot p.svg",
        "vida sweep --size 16x16x16 --count 900 --vary 'rule=B{4..6}/S45' --out r.csv"},
       translatable("The ranks share the games.")},
      {Command::bench,
       "bench",
       "medir",
       bench_command,
       {},
       translatable("Measure this machine's speed"),
       translatable("Each final board's hash is the same on every machine."),
       {"vida bench", "vida bench --threads 1 --json"}},
  };
  return table;
}

const CommandEntry& entry_of(Command command) { return command_table()[static_cast<std::size_t>(command)]; }

const CommandEntry* find_command(std::string_view word) {
  for (const CommandEntry& entry : command_table()) {
    if (entry.name == word || is_word_among(unaccented_lower(word), entry.spanish)) return &entry;
  }
  return nullptr;
}

std::string word_as_flag(std::string_view name, std::string_view value) {
  const bool is_flag = find_flag(fmt::format("--{}", name)) != nullptr;
  const std::string words = fmt::format("{}{}", is_flag ? "--" : "--set ", name);
  return value.empty() ? words : fmt::format("{}{}{}", words, is_flag ? ' ' : '=', value);
}

std::vector<const Flag*> flags_of(Command command) {
  std::vector<const Flag*> flags;
  for (const FlagGroup& group : flag_table()) {
    for (const Flag& flag : group.flags) {
      if (flag.commands.has(command)) flags.push_back(&flag);
    }
  }
  return flags;
}

const Flag* find_flag(std::string_view name, Command command) {
  for (const Flag* flag : flags_of(command)) {
    if (flag->name == name) return flag;
  }
  return nullptr;
}

const Flag* find_flag(std::string_view name) {
  for (const CommandEntry& entry : command_table()) {
    if (const Flag* flag = find_flag(name, entry.command)) return flag;
  }
  return nullptr;
}

}  // namespace vida
