#include "analysis/fate.h"

#include <algorithm>
#include <utility>

#include "analysis/growth.h"

namespace vida {
namespace {

constexpr std::size_t kMostPopulations = 1 << 17;

}  // namespace

FateFinder::FateFinder(const Game& start, std::uint64_t last_turn, Stop stop)
    : start_(start), last_turn_(last_turn), stop_(std::move(stop)), survey_(start) {}

/// The least number of turns in which the population has lately always gained what it did in as many turns before.
std::optional<std::uint64_t> FateFinder::regular_lag() const {
  const std::size_t count = populations_.size();
  const auto needed = [&](std::size_t lag) { return std::max({lag, count / 8, std::size_t{48}}); };
  for (std::size_t lag = 1; 2 * lag + needed(lag) <= count; ++lag) {
    const auto gain = [&](std::size_t turn) { return populations_[turn] - populations_[turn - lag]; };
    std::size_t turn = count - needed(lag);
    while (turn < count && gain(turn) == gain(turn - lag)) ++turn;
    if (turn == count) return lag;
  }
  return std::nullopt;
}

std::optional<Forecast> FateFinder::settles(const Game& game) {
  const std::optional<Ash> ash = survey_.settled(game, last_turn_, stop_);
  if (!ash) return std::nullopt;
  const std::int64_t turn = survey_.ash_turn(survey_.first_turn_of(*ash, start_.clone(), game.figures().turn));
  Forecast found;
  found.fate.turn = static_cast<std::uint64_t>(turn);
  found.fate.alive = ash->alive(turn);
  const bool may_repeat = ash->moves_as_one() && ash->period(last_turn_ + 1) <= last_turn_;
  if (!may_repeat) found.alive = ash->alive(static_cast<std::int64_t>(last_turn_));
  return found;
}

std::optional<Forecast> FateFinder::look(const Game& game) {
  const std::uint64_t turn = game.figures().turn - start_.figures().turn;
  // Between edges everything repeats in the end, so a fate is wanted only if the turns run out first.
  if (game.scenario().edges != Edges::none) return turn == last_turn_ ? settles(game) : std::nullopt;

  if (populations_.size() == kMostPopulations) {
    populations_.erase(populations_.begin(), populations_.begin() + kMostPopulations / 2);
  }
  populations_.push_back(game.figures().alive);
  if (turn < next_look_ && turn != last_turn_) return std::nullopt;
  next_look_ = turn + turn / 8;
  const std::optional<std::uint64_t> lag = regular_lag();
  if (lag && populations_.back() > populations_[populations_.size() - 1 - *lag]) {
    if (std::optional<Forecast> found = confirm_growth(game, survey_, *lag, last_turn_ - turn, stop_)) return found;
    next_look_ = turn + turn / 2;
  }
  return lag || turn == last_turn_ ? settles(game) : std::nullopt;
}

std::string_view to_string(Fate::Kind kind) {
  constexpr std::string_view kKeys[] = {"settles", "gun", "puffer", "rake"};
  return kKeys[static_cast<std::size_t>(kind)];
}

}  // namespace vida
