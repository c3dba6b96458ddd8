// Many games that differ in a few settings and in their seeds, and the chart of their results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vida/chart.h"
#include "vida/game.h"
#include "vida/setup.h"

#pragma GCC visibility push(default)
namespace vida {

constexpr std::uint64_t kMostCombinations = 1'000'000;

/// A setting and the values that it takes, as people type them.
struct Variation {
  std::string key;
  std::vector<std::string> values;
};

/// Reads `KEY=VALUES`. The values are `low:high:step` with both ends included, a text with braces as in a shell, or
/// else a list between commas. Nothing inside square brackets is split. Throws InputError.
Variation parse_variation(std::string_view text);

/// Why a game of a sweep stops.
enum class SweepEnd : std::uint8_t { turns, frozen, cycle };

/// What a game is doing at its last turn. It repeats if it is frozen, or if its population, births and deaths have a
/// period of up to 30.
enum class SweepFate : std::uint8_t {
  dies,     ///< No cell lives, and none can be born.
  settles,  ///< It repeats, and has not filled its board.
  grows,    ///< It has filled its board from a small start, or does not repeat and is still growing.
  churns,   ///< Anything else.
};

/// The enumerators' own names.
std::string_view to_string(SweepEnd end);
std::string_view to_string(SweepFate fate);

struct SweepOptions {
  std::uint64_t seeds = 1;  ///< Each combination is played with its own seed and those that follow.
  std::uint64_t turns = 100;
  SweepEnd until = SweepEnd::turns;  ///< What else may stop a game.
  GameOptions game{};                ///< `threads` and `memory` are for all games together.
};

/// How one game ended.
struct SweepRow {
  std::uint64_t game = 0;  ///< Its number in the sweep.
  std::uint64_t seed = 0;
  Figures figures;
  std::string exact_alive;
  std::optional<GeneFigures> genes;
  SweepEnd stopped = SweepEnd::turns;
  SweepFate fate = SweepFate::churns;
};

/// Games are numbered from 0: the first variation changes most slowly and the seed fastest.
class Sweep {
 public:
  /// The game for one value of each variation. It throws InputError if there is none, gives the same on every call, and
  /// may be called from several threads at once.
  using SetupOf = std::function<Setup(const std::vector<std::string>& values)>;

  /// Tries every combination, and skips those that are no game. Throws InputError if none is left, or if one cannot be
  /// played on this machine.
  Sweep(std::vector<Variation> variations, SetupOf setup_of, SweepOptions options);

  const std::vector<Variation>& variations() const { return variations_; }
  const SweepOptions& options() const { return options_; }
  std::uint64_t games() const { return combinations_.size() * options_.seeds; }
  std::uint64_t skipped() const { return skipped_; }  ///< Combinations, not games.
  /// What the settings warn of, and how many combinations are skipped and why the first is; translated.
  const std::vector<std::string>& warnings() const { return warnings_; }
  bool seed_drawn() const { return seed_drawn_; }

  /// For each variation, which of its values a game has.
  std::vector<std::size_t> choices(std::uint64_t game) const { return choices_of(combination(game).number); }
  std::vector<std::string> values(std::uint64_t game) const { return values_of(combination(game).number); }
  std::uint64_t seed(std::uint64_t game) const { return combination(game).seed + game % options_.seeds; }
  Shape shape(std::uint64_t game) const { return combination(game).shape; }
  Scenario scenario(std::uint64_t game) const;
  /// How many games are played at once: one to a core, unless they are large.
  int games_at_once() const;

  /// Plays the games from `first` up to, but not including, `end`, and returns the first whose row was not taken.
  /// `take` gets the rows in order, as they finish, and `stop` is asked every few milliseconds; both on this thread.
  std::uint64_t play(std::uint64_t first, std::uint64_t end, const std::function<void(const SweepRow&)>& take,
                     const std::function<bool()>& stop = {}) const;

 private:
  struct Combination {
    std::uint64_t number = 0;  // Among all, skipped or not.
    std::uint64_t seed = 0;
    Shape shape;
  };

  const Combination& combination(std::uint64_t game) const { return combinations_.at(game / options_.seeds); }
  std::vector<std::size_t> choices_of(std::uint64_t number) const;
  std::vector<std::string> values_of(std::uint64_t number) const;
  void admit(std::uint64_t number, const Setup& setup);

  std::vector<Variation> variations_;
  SetupOf setup_of_;
  SweepOptions options_;
  std::vector<Combination> combinations_;
  std::uint64_t skipped_ = 0;
  std::vector<std::string> warnings_;
  bool seed_drawn_ = false;
  double most_memory_ = 0;
};

/// The sweep of a request, in which each key is a Setting's name or "preset". A seed that is drawn is drawn once.
Sweep make_sweep(SetupRequest request, std::vector<Variation> variations, const SweepOptions& options);

/// What a sweep can plot: the columns of a run's figures, `density`, and each fate's share of the games.
std::vector<std::string_view> sweep_figures();

/// A figure's mean over the seeds: with its standard deviation against one variation, or as a heat map of two.
class SweepPlot {
 public:
  /// The sweep must outlive it. Throws InputError for an unknown figure, or unless one or two settings vary.
  SweepPlot(const Sweep& sweep, std::string_view figure);

  void add(const SweepRow& row);
  Chart chart(Theme theme = Theme::dark) const;

 private:
  struct Moments {
    double count = 0;
    double mean = 0;
    double squares = 0;  // Of the differences from the mean.
  };

  ChartPanel means_panel(ChartAxis& x) const;
  ChartPanel heat_panel(ChartAxis& x) const;

  const Sweep& sweep_;
  std::size_t figure_ = 0;
  std::vector<std::size_t> axes_;  // The variations with several values.
  std::vector<Moments> points_;    // The first axis changes fastest.
};

}  // namespace vida
#pragma GCC visibility pop
