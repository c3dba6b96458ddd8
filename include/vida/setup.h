// The one way from what a person gives (a file, a name, a preset, some text, settings) to a game, and back to text.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "vida/cells.h"
#include "vida/error.h"
#include "vida/game.h"
#include "vida/scenario.h"

#pragma GCC visibility push(default)

namespace vida {

/// One change to a game, such as {"size", "20x30"}, {"density", 0.25} or {"genes.mutation", 8}.
struct Setting {
  /// A scenario's key, one of short_setting_names(), or "set", whose value is `name=value` for any of those.
  std::string name;
  /// Text is read as people type it: "25%", "20x30x10", "promedio", "[[1,2],[3,4]]", "glider@10,12:rotate=90".
  std::variant<std::string, std::int64_t, double, std::vector<std::int64_t>> value;
};

/// size, rule, edges, seed, density, count, inheritance, mutation, selection, sites and place. `sites` takes a list
/// such as "portal=0.01,fertile=2%", and each `place` adds one pattern.
std::vector<std::string_view> short_setting_names();
/// The scenario's key that a name stands for: "start.density" for "density". Any other name is given back.
std::string_view setting_key(std::string_view name);

/// Whether a Setting may have that name.
bool is_setting_name(std::string_view name);

/// How a front end's users write a setting, for messages: "--size" or "--size 20x30", say. `name` is a Setting's,
/// "preset" or "fork", and `value` is empty where only the name is wanted.
using Wording = std::function<std::string(std::string_view name, std::string_view value)>;

/// At most one of `file`, `preset` and `scenario` is given. With none, and no setting but the seed, it is preset 1.
struct SetupRequest {
  /// A scenario, a pattern, a cell list, an array or a saved game, told apart by content; `-` for standard input; or,
  /// if there is no such file, a built-in pattern's name or an object's code.
  std::string file;
  std::optional<std::string> content;  ///< The file's bytes, if they are at hand. `file` then only names them.
  std::string preset;
  std::optional<Scenario> scenario;  ///< One to change.
  std::vector<Setting> settings;     ///< A later one overrides an earlier one.
  /// The board and scenario of the saved game in `file` start a new game, which settings may change.
  bool fork = false;
  /// A 3D game that names no inheritance gets `crossover`.
  bool prefer_genes = false;
  /// Called once if no seed is given; random_seed if empty. Processes that share a board must return the same.
  std::function<std::uint64_t()> draw_seed;
  Wording wording;  ///< If empty, messages say `size` and `size=20x30`.
};

class SavedGame;

/// A game that is ready to start.
struct Setup {
  Scenario scenario;                       ///< Valid, with every default filled in.
  std::shared_ptr<const SavedGame> saved;  ///< Null unless the game goes on from a saved one,
  std::uint64_t turn = 0;                  ///< at this turn.
  bool seed_drawn = false;                 ///< No seed was given.
  /// Not so if nobody gave a size or edges, nor on a board that an RLE3 or .cells file merely states.
  bool torus_wanted = true;
  std::vector<std::string> notes;     ///< What was chosen for the user; translated.
  std::vector<std::string> warnings;  ///< What may not be as the user meant; translated.
};

/// Throws a SettingError for a wrong key, whose message says where it was given, and an InputError for a wrong file.
Setup read_setup(const SetupRequest& request);

/// The game at turn 0, or a saved game at its saved turn. It may be called again.
Game start_game(const Setup& setup, const GameOptions& options = {});

/// The game at turn 0 with every figure at zero, also for a saved game. A saved game holds its own start, unless
/// that was a very large pattern: then the saved board becomes turn 0.
Game restart_game(const Setup& setup, const GameOptions& options = {});

/// 0 to 999,999,999, so that it is easy to type again.
std::uint64_t random_seed();

/// Whether a pattern with its corner there and those cells run into each other: their boxes meet, and some cell of
/// one is on or beside a cell of the other. It is what `place` warns of.
bool overlap(const Pattern& pattern, Position corner, const Cells& cells);

/// Sorted, such as "glider", "glider-4555" and "gosper-gun".
std::vector<std::string> builtin_pattern_names();

/// A scenario file, with its seed, that gives the same game when it is read from `folder`. The pattern is written by
/// name if that still finds it, and else as listed cells. Throws InputError if those are too many, or fading.
std::string scenario_text(const Scenario& scenario, const std::string& folder = ".");

enum class PatternFormat : std::uint8_t { csv, rle, rle3, cells };

/// Throws an InputError that names the format to use instead if this one cannot hold such a board at all: a 3D board
/// in .rle or .cells, a flat one in .rle3. Otherwise returns one warning for all that it leaves out, if anything.
std::optional<std::string> check_pattern_format(PatternFormat format, const Scenario& scenario);

/// The board as the text of such a file. Throws as check_pattern_format does, and if the text would be absurdly long.
std::string pattern_text(PatternFormat format, const BoardView& board);

}  // namespace vida

#pragma GCC visibility pop
