// The command line, as every command gets it. The language and the instruction set have been applied already.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/team.h"
#include "formats/board_file.h"
#include "vida/picture.h"
#include "vida/setup.h"

namespace vida {

enum class Until : std::uint8_t { turns, frozen, cycle };

/// "--size 20x30" or "--set genes.mutation=8", for the library's messages.
std::string word_as_flag(std::string_view name, std::string_view value);

/// A flag that a command does not take is refused, so its member keeps the value given here.
struct Options {
  Options() { setup.wording = word_as_flag; }

  SetupRequest setup;                  ///< FILE, --preset and the flags that change the game, for read_setup.
  std::optional<std::uint64_t> turns;  ///< 0 to 2^63 - 1.
  Until until = Until::turns;
  bool quiet = false;  ///< No progress, notes or summary. Warnings, errors and a drawn seed show.
  bool json = false;

  int threads = 0;  ///< 0 is every core that the process may use.
  Stepping stepper = Stepping::automatic;
  std::uint64_t memory = 0;
  int threads_alone = 0;  ///< For a rank whose team leaves it to play alone.
  Team team;              ///< The ranks of vida-mpi, or this process alone.

  PictureOptions picture;
  bool view_given = false;  ///< Whether --view was given, for a command with a default of its own.

  std::string dir = "vida-output";  ///< Where play and watch put their files.
  std::vector<std::string> out;
  std::string plot;  ///< Empty if not wanted, as are `checkpoint` and `stats`.
  std::string checkpoint;
  double checkpoint_seconds = 60;

  // For run alone.
  std::optional<std::uint64_t> to_turn;
  std::uint64_t every = 1;
  std::optional<BoardFormat> format;  ///< For names in `out` without a format's extension.
  std::string stats;
  std::vector<std::string> genotypes;

  // For search alone.
  std::optional<std::uint64_t> soups;
  std::string symmetry;  ///< As typed; empty for none.
  std::optional<std::string> soup_root;

  // For sweep alone.
  std::vector<std::string> vary;  ///< Each KEY=VALUES, as typed.
  std::optional<std::uint64_t> seeds;
  std::string figure;  ///< The column to plot, as typed; empty for the default.

  /// Whether the command line names a game: a file, a preset or any flag that changes one.
  bool names_a_game() const { return !setup.file.empty() || !setup.preset.empty() || !setup.settings.empty(); }
  /// For a game that this process plays alone.
  GameOptions game_options() const { return {.threads = threads, .stepper = stepper, .memory = memory}; }
};

}  // namespace vida
