#include "analysis/sweep_game.h"

#include <algorithm>
#include <array>
#include <vector>

#include "vida/identify.h"

namespace vida {
namespace {

constexpr std::size_t kLongestSettledPeriod = 30;
constexpr std::size_t kFewestRepeatedTurns = 10;
constexpr std::uint64_t kWatchedTurns = 2 * kLongestSettledPeriod;
constexpr double kGrowth = 1.25;
constexpr double kFilledDensity = 0.05;  // Conway's ash has 0.03.

/// Alive, born and died. These repeat also while spaceships fly, and cost no pass over the board.
using TurnCounts = std::array<std::uint64_t, 3>;

bool counts_repeat(const std::vector<TurnCounts>& recent) {
  for (std::size_t period = 1; period <= kLongestSettledPeriod; ++period) {
    const std::size_t repeated = std::max(period, kFewestRepeatedTurns);
    if (period + repeated > recent.size()) break;
    const auto last = recent.rbegin();
    if (std::equal(last, last + static_cast<std::ptrdiff_t>(repeated), last + static_cast<std::ptrdiff_t>(period))) {
      return true;
    }
  }
  return false;
}

/// The cells of the box that holds the start.
std::uint64_t starting_room(const Game& game) {
  const Scenario& scenario = game.scenario();
  const Start& start = scenario.start;
  if ((start.density || start.count) && !start.box) return scenario.shape.cells();
  return game.bounds().value_or(Box{}).shape.cells();
}

class SweepGame {
 public:
  SweepGame(Game& game, const SweepOptions& options, const std::function<bool()>& stop)
      : game_(game), options_(options), stop_(stop) {
    if (options.until == SweepEnd::cycle) cycles_.emplace(game);
  }

  std::optional<SweepRow> play() {
    const std::uint64_t turns = options_.turns;
    const std::uint64_t room = starting_room(game_);
    std::uint64_t earlier = population();
    // An even number of turns before the end, as some rules flash.
    const std::uint64_t halfway = turns - turns / 4 * 2;
    const std::uint64_t watched_from = turns - std::min(turns, kWatchedTurns);
    std::vector<TurnCounts> recent;
    while (turn() < turns && end() == SweepEnd::turns) {
      const bool singly = cycles_ || turn() >= watched_from;
      if (!advance(singly ? 1 : (turn() < halfway ? std::min(halfway, watched_from) : watched_from) - turn()))
        return {};
      const Figures& figures = game_.figures();
      if (turn() == halfway) earlier = std::max(earlier, figures.alive);
      if (turn() > watched_from) recent.push_back({figures.alive, figures.born, figures.died});
    }

    SweepRow row{0, game_.scenario().seed, game_.figures(), game_.exact_alive(), game_.gene_figures(), end()};
    const auto alive = static_cast<double>(population());
    const bool filled = game_.scenario().edges != Edges::none && alive > 2 * static_cast<double>(room) &&
                        alive >= kFilledDensity * static_cast<double>(game_.scenario().shape.cells());
    const bool repeats = repeats_ || row.figures.frozen() || (population() < UINT64_MAX && counts_repeat(recent));
    if (alive == 0 && ((game_.scenario().rule.birth & counts(0)) == 0 || row.figures.frozen())) {
      row.fate = SweepFate::dies;
    } else if (filled || (!repeats && alive > kGrowth * static_cast<double>(earlier))) {
      row.fate = SweepFate::grows;
    } else if (repeats) {
      row.fate = SweepFate::settles;
    }
    return row;
  }

 private:
  std::uint64_t turn() const { return game_.figures().turn; }
  std::uint64_t population() const { return game_.figures().alive; }

  SweepEnd end() const {
    if (repeats_) return SweepEnd::cycle;
    return options_.until == SweepEnd::frozen && game_.figures().frozen() ? SweepEnd::frozen : SweepEnd::turns;
  }

  /// False if it was stopped.
  bool advance(std::uint64_t turns) {
    if (stop_()) return false;
    bool stopped = false;
    game_.advance_until(turns, {options_.until == SweepEnd::frozen, [&](std::uint64_t) { return stopped = stop_(); }});
    if (cycles_ && !stopped) repeats_ = cycles_->after_turn(game_).has_value();
    return !stopped;
  }

  Game& game_;
  const SweepOptions& options_;
  const std::function<bool()>& stop_;
  std::optional<CycleFinder> cycles_;
  bool repeats_ = false;
};

}  // namespace

std::optional<SweepRow> play_sweep_game(Game& game, const SweepOptions& options, const std::function<bool()>& stop) {
  return SweepGame(game, options, stop).play();
}

std::string_view to_string(SweepEnd end) {
  return std::array<std::string_view, 3>{"turns", "frozen", "cycle"}[static_cast<std::size_t>(end)];
}

std::string_view to_string(SweepFate fate) {
  return std::array<std::string_view, 4>{"dies", "settles", "grows", "churns"}[static_cast<std::size_t>(fate)];
}

}  // namespace vida
