// A new flag is a row here, a member of Options, and its help in po/es/run.po and docs/commands.md.
#include <set>
#include <utility>

#include "app/commands.h"
#include "app/flag_values.h"
#include "app/picture_flags.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/presets.h"
#include "vida/search.h"

namespace vida {
namespace {

constexpr Command kPlay = Command::play;
constexpr Command kRun = Command::run;
constexpr Command kWatch = Command::watch;
constexpr Command kIdentify = Command::identify;
constexpr Command kCensus = Command::census;
constexpr Command kSearch = Command::search;
constexpr Command kSweep = Command::sweep;
constexpr Command kBench = Command::bench;

using Choices = std::vector<Choice>;
using Given = const GivenFlag&;

constexpr int kMostThreadsFlag = 4096;

constexpr CommandSet kEveryCommand{kPlay, kRun, kWatch, kIdentify, kCensus, kSearch, kSweep, kBench};
constexpr CommandSet kTakeRules{kPlay, kRun, kWatch, kIdentify, kCensus, kSearch, kSweep};
constexpr CommandSet kTakeGames{kPlay, kRun, kWatch, kIdentify, kCensus, kSweep};
constexpr CommandSet kDrawBoards{kPlay, kRun, kWatch};
constexpr CommandSet kDrawCells{kPlay, kRun, kWatch, kCensus, kSearch};
constexpr CommandSet kDrawAnything{kPlay, kRun, kWatch, kCensus, kSearch, kSweep};

template <class Words>
Choices choices_of(const Words& words) {
  Choices choices;
  for (const auto& word : words) choices.push_back({std::string(word)});
  return choices;
}

Choices preset_choices() {
  Choices choices;
  for (const Preset& preset : presets()) choices.push_back({preset.name});
  return choices;
}

Choices symmetry_choices() {
  std::set<std::string> names;
  for (const bool flat : {true, false}) {
    for (std::string& name : symmetries(flat)) names.insert(std::move(name));
  }
  return choices_of(names);
}

void change_game(Options& options, Given given) {
  options.setup.settings.push_back({std::string(given.flag.name.substr(2)), given.value});
}

void change_picture(Options& options, Given given) {
  set_picture_option(options.picture, given.flag.name, given.value);
}

template <auto kMember>
void turn_on(Options& options, Given) {
  options.*kMember = true;
}

template <auto kMember>
void set_text(Options& options, Given given) {
  options.*kMember = given.value;
}

template <auto kMember>
void add_text(Options& options, Given given) {
  (options.*kMember).push_back(given.value);
}

/// A second value is refused, because keeping only the last would leave a wanted file unwritten.
template <auto kMember>
void set_only_path(Options& options, Given given) {
  if (!(options.*kMember).empty()) throw InputError(tr("{} can be given only once", given.flag.name));
  options.*kMember = given.value;
}

template <auto kMember, std::uint64_t kLeast = 0>
void set_amount(Options& options, Given given) {
  options.*kMember = parse_amount(given.value, given.flag.name, kLeast, INT64_MAX);
}

void set_until(Options& options, Given given) {
  const bool frozen = parse_choice(given) == 0;
  if (options.until != Until::turns) throw InputError(tr("{} can be given only once", given.flag.name));
  options.until = frozen ? Until::frozen : Until::cycle;
}

void set_format(Options& options, Given given) {
  options.format =
      static_cast<BoardFormat>(parse_choice({given.flag, given.value.substr(given.value.starts_with('.') ? 1 : 0)}));
}

void set_threads(Options& options, Given given) {
  options.threads = static_cast<int>(parse_integer(given.value, given.flag.name, 1, kMostThreadsFlag));
  options.picture.threads = options.threads;
}

std::vector<Flag> game_flags() {
  return {
      {"--preset", translatable("NAME"), kTakeGames, translatable("A built-in game: 1, 2, 3 or a story's name"),
       [](Options& options, Given given) { options.setup.preset = given.value; }, preset_choices},
      {"--size", "NxM[xL]", kTakeRules, translatable("Rows, columns and planes; two numbers make a flat board"),
       change_game},
      {"--edges", translatable("KIND"), kTakeGames, translatable("What lies beyond the board: wrap, walls or none"),
       change_game,
       [] {
         return Choices{{"wrap"}, {"walls"}, {"none"}};
       }},
      {"--rule", translatable("RULE"), kTakeRules, translatable("Such as B3/S23, B2-a/S12, B5/S4..6, 4555 or HighLife"),
       change_game},
      {"--seed", "N", kTakeRules, translatable("Decides everything random; drawn and shown if left out"), change_game},
      {"--density", "P", kTakeRules, translatable("Each cell's chance to start alive, such as 0.25 or 25%"),
       change_game},
      {"--count", "N", kTakeGames, translatable("The exact number of random cells to start with"), change_game},
      {"--place", translatable("PATTERN@AT"), kTakeGames,
       translatable("Lay a pattern, such as glider@10,12:rotate=90:flip=columns:phase=2; repeatable"), change_game},
      {"--inheritance", translatable("FORM"), kTakeGames,
       translatable("How newborns get genes: average, ranked, peak, crossover, clone or none"), change_game,
       [] { return Choices{{"average"}, {"ranked"}, {"peak"}, {"crossover"}, {"clone"}, {"none"}}; }},
      {"--selection", "N", kTakeGames, translatable("How much gene 1 favours a parent under clone, from 0 to 255"),
       change_game},
      {"--mutation", "N", kTakeGames, translatable("The most that radiation moves a gene (64 by default)"),
       change_game},
      {"--sites", translatable("KIND=P,..."), kTakeGames,
       translatable("The chances of contaminated, poisoned, fertile, portal and radioactive sites"), change_game,
       [] {
         return Choices{{"contaminated="}, {"poisoned="}, {"fertile="}, {"portal="}, {"radioactive="}};
       }},
      {"--set", translatable("KEY=VALUE"), kTakeRules,
       translatable("Any key of a scenario, such as genes.mutation=8; repeatable"), change_game},
      {"--fork", "", kTakeGames, translatable("Start a new game from a saved game's board, which flags may change"),
       [](Options& options, Given) { options.setup.fork = true; }},
  };
}

std::vector<Flag> turn_flags() {
  constexpr auto kSetTurns = set_amount<&Options::turns>;
  return {
      {"--turns", "T", {kPlay}, translatable("The turn limit"), kSetTurns},
      {"--turns",
       "T",
       {kRun},
       translatable("How many more turns to play, such as 500, 1e9 or 2^40 (100 by default; 0 only converts)"),
       kSetTurns},
      {"--turns", "T", {kWatch}, translatable("Pause after this many turns"), kSetTurns},
      {"--turns", "T", {kIdentify}, translatable("How many turns to look for a repeat"), kSetTurns},
      {"--turns", "T", {kCensus, kSearch}, translatable("How many turns to wait for a board to settle"), kSetTurns},
      {"--turns", "T", {kSweep}, translatable("How many turns each game plays (100 by default)"), kSetTurns},
      {"--to-turn",
       "T",
       {kRun},
       translatable("Stop at the game's turn T, however many turns a saved game has played"),
       set_amount<&Options::to_turn>},
      {"--until",
       "frozen|cycle",
       {kRun, kSweep},
       translatable("Stop early, when the game freezes or the board repeats"),
       set_until,
       [] {
         return Choices{{"frozen", "congelado congelada"}, {"cycle", "ciclo"}};
       }},
  };
}

std::vector<Flag> many_games_flags() {
  return {
      {"--soups",
       "N",
       {kSearch},
       translatable("How many soups to play, such as 5000, 1e7 or 2^30"),
       set_amount<&Options::soups, 1>},
      {"--symmetry",
       translatable("NAME"),
       {kSearch},
       translatable("Make the soups symmetric, such as D4_+1; a wrong name lists them"),
       set_text<&Options::symmetry>,
       symmetry_choices},
      {"--soup-root",
       translatable("TEXT"),
       {kSearch},
       translatable("Play the soups that apgsearch makes of this seed"),
       set_text<&Options::soup_root>},
      {"--vary",
       translatable("KEY=VALUES"),
       {kSweep},
       translatable("A game flag's name or a scenario's key, and its values: density=0.1:0.5:0.1, "
                    "inheritance=average,clone or rule=B{4..6}/S4; repeatable"),
       add_text<&Options::vary>},
      {"--seeds",
       "N",
       {kSweep},
       translatable("How many seeds each combination is played with, from --seed on"),
       set_amount<&Options::seeds, 1>},
  };
}

std::vector<Flag> file_flags() {
  const std::string_view file = translatable("FILE");
  return {
      {"--dir",
       translatable("FOLDER"),
       {kPlay, kWatch},
       translatable("Where files go (vida-output by default)"),
       set_text<&Options::dir>},
      {"--out",
       file,
       {kRun},
       translatable("Write the final board as .csv, .rle, .rle3, .cells, .mc, .vida, .bmp, .png, .npy, .vti, .stl or "
                    ".glb, or the whole run as .gif; repeatable. With {turn} in the name, a file for each turn. Any "
                    "output's name may hold {seed}"),
       add_text<&Options::out>},
      {"--out",
       file,
       {kCensus, kSearch},
       translatable("Write the table as .csv, a sheet of the objects as .png, or each object as a pattern, with "
                    "{code} in the name; repeatable"),
       add_text<&Options::out>},
      {"--out", file, {kSweep}, translatable("Write the table as CSV; - is standard output"), add_text<&Options::out>},
      {"--format",
       translatable("NAME"),
       {kRun},
       translatable("The format of an --out without an extension, such as rle; by default - and devices get csv"),
       set_format,
       [] { return choices_of(board_format_names()); }},
      {"--stats",
       file,
       {kRun},
       translatable("Write each turn's figures as CSV; - is standard output"),
       set_only_path<&Options::stats>},
      {"--genotypes",
       file,
       {kRun},
       translatable("Write the genes' diversity as .csv, or draw the commonest genotypes as .svg or .png; repeatable"),
       add_text<&Options::genotypes>},
      {"--every",
       "K",
       {kRun},
       translatable("Write {turn} files, frames and figures every K turns"),
       set_amount<&Options::every, 1>},
      {"--plot",
       file,
       {kRun},
       translatable("Plot the figures over the turns, as .svg or .png"),
       set_only_path<&Options::plot>},
      {"--plot",
       file,
       {kSweep},
       translatable("Plot a figure against one or two varied keys, as .svg or .png"),
       set_only_path<&Options::plot>},
      {"--figure",
       translatable("COLUMN"),
       {kSweep},
       translatable("What the plot shows: a column of --stats, density, or a fate such as dies (alive by default)"),
       set_text<&Options::figure>},
      {"--checkpoint",
       translatable("FILE.vida"),
       {kRun},
       translatable("Save the game once a minute, on a signal and at the end"),
       set_only_path<&Options::checkpoint>},
      {"--checkpoint",
       file,
       {kSearch},
       translatable("Save the search once a minute, on a signal and at the end, and go on from there"),
       set_only_path<&Options::checkpoint>},
      {"--checkpoint-seconds",
       "S",
       {kRun, kSearch},
       translatable("The time between checkpoints, in place of a minute"),
       [](Options& options, Given given) { options.checkpoint_seconds = parse_seconds(given.value, given.flag.name); }},
  };
}

std::vector<Flag> picture_flags() {
  return {
      {"--view", translatable("VIEW"), kDrawBoards,
       translatable("What pictures show: auto, planes, plane=K, cube, both or sections"),
       [](Options& options, Given given) {
         change_picture(options, given);
         options.view_given = true;
       },
       [] {
         return Choices{{"auto", "automatica"}, {"planes", "planos"},    {"plane=1", "plano"},
                        {"cube", "cubo"},       {"both", "ambos ambas"}, {"sections", "secciones cortes"}};
       }},
      {"--region", translatable("RANGES"), kDrawBoards,
       translatable("Show only these rows, columns and planes, such as 1..40,11..90"), change_picture},
      {"--follow", "", {kRun}, translatable("Keep the cells in the middle of each frame"), change_picture},
      {"--mark", "changes", kDrawBoards, translatable("Mark newborn and dying cells"), change_picture,
       [] {
         return Choices{{"changes", "cambios"}};
       }},
      {"--theme", "dark|light", kDrawAnything, translatable("The colours of pictures and plots"), change_picture,
       [] {
         return Choices{{"dark", "oscuro"}, {"light", "claro"}};
       }},
      {"--no-caption", "", kDrawAnything, translatable("Leave out the caption"), change_picture},
      {"--scale", translatable("PIXELS"), kDrawCells, translatable("The side of a cell in the planes"), change_picture},
      {"--image-size", translatable("PIXELS"), kDrawAnything,
       translatable("The side of the cube, and the most that the planes take"), change_picture},
      {"--angle", translatable("AROUND,ABOVE"), kDrawCells,
       translatable("The cube's camera, in degrees (35,25 by default)"), change_picture},
      {"--cut", translatable("PART"), kDrawBoards, translatable("Opens the cube: corner, wedge, half or none"),
       change_picture,
       [] {
         return Choices{{"corner", "esquina"}, {"wedge", "cuna"}, {"half", "mitad"}, {"none", "ninguno ninguna"}};
       }},
      {"--spin", translatable("DEGREES"), kDrawBoards, translatable("Turns the cube this much with each frame"),
       change_picture},
      {"--orbit",
       translatable("FRAMES"),
       {kRun},
       translatable("Make a GIF go once round the final board"),
       change_picture},
      {"--from-turn", "T", {kRun}, translatable("Start a GIF and {turn} files at turn T"), change_picture},
      {"--fps",
       translatable("FRAMES"),
       {kRun},
       translatable("Frames per second of a GIF (10 by default)"),
       change_picture},
  };
}

std::vector<Flag> computing_flags() {
  return {
      {"--stepper", translatable("NAME"), kTakeGames,
       translatable("How the game is computed, which changes no result: auto, dense or hashlife"),
       [](Options& options, Given given) { options.stepper = static_cast<Stepping>(parse_choice(given)); },
       [] {
         return Choices{{"auto", "automatico"}, {"dense", "denso"}, {"hashlife"}};
       }},
      {"--memory", translatable("SIZE"), kTakeGames,
       translatable("What HashLife may use, such as 4G (a safe share of what is free by default)"),
       [](Options& options, Given given) { options.memory = parse_bytes(given.value, given.flag.name); }},
      {"--threads", "N", kEveryCommand, translatable("Use at most N threads (all usable cores by default)"),
       set_threads},
      {"--simd", translatable("NAME"), kEveryCommand, translatable("Force an instruction set, as VIDA_SIMD does"),
       [](Options&, Given given) { force_instruction_set(given.value); },
       [] { return choices_of(instruction_sets()); }},
  };
}

std::vector<Flag> general_flags() {
  constexpr auto kLeftToParser = [](Options&, Given) {};
  return {
      {"--json",
       "",
       {kRun, kIdentify, kCensus, kSearch, kSweep, kBench},
       translatable("Print the result as JSON"),
       turn_on<&Options::json>},
      {"--quiet", "", kEveryCommand, translatable("Leave out progress, notes and the closing summary"),
       turn_on<&Options::quiet>},
      {"--lang", "en|es", kEveryCommand, translatable("The language (the locale's by default)"),
       [](Options&, Given given) { set_language(parse_choice(given) == 0 ? Language::english : Language::spanish); },
       [] {
         return Choices{{"en", "ingles english"}, {"es", "espanol castellano spanish"}};
       }},
      {"--help", "", kEveryCommand, translatable("Show this help"), kLeftToParser},
      {"--version", "", kEveryCommand, translatable("Show the version and the instruction set in use"), kLeftToParser},
  };
}

}  // namespace

std::span<const FlagGroup> flag_table() {
  static const std::vector<FlagGroup> table{
      {translatable("The game:"), game_flags()},         {translatable("Turns:"), turn_flags()},
      {translatable("Many games:"), many_games_flags()}, {translatable("Files:"), file_flags()},
      {translatable("Pictures:"), picture_flags()},      {translatable("Computing:"), computing_flags()},
      {translatable("General:"), general_flags()}};
  return table;
}

}  // namespace vida
