// Which games a sweep has.
#include "vida/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "system/machine.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/identify.h"

namespace vida {
namespace {

constexpr std::size_t kMostSweepWarnings = 5;
// A larger game keeps every core busy by itself.
constexpr double kMostBytesOfASmallGame = 64e6;

std::uint64_t count_combinations(const std::vector<Variation>& variations) {
  std::uint64_t count = 1;
  for (const Variation& variation : variations) {
    if (variation.values.empty()) throw InputError(tr("{} has no values", excerpt(variation.key)));
    if (variation.values.size() > kMostCombinations / count) {
      throw InputError(tr("a sweep may have at most {} combinations", grouped(kMostCombinations)));
    }
    count *= variation.values.size();
  }
  return count;
}

std::string combination_text(const std::vector<Variation>& variations, const std::vector<std::string>& values) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += fmt::format("{}{}={}", i == 0 ? "" : " ", excerpt(variations[i].key), excerpt(values[i]));
  }
  return text;
}

}  // namespace

Sweep::Sweep(std::vector<Variation> variations, SetupOf setup_of, SweepOptions options)
    : variations_(std::move(variations)), setup_of_(std::move(setup_of)), options_(options) {
  const std::uint64_t count = count_combinations(variations_);
  if (options_.seeds == 0 || options_.seeds > INT64_MAX / count) {
    throw InputError(tr("the number of seeds must be from 1 to {}", grouped(INT64_MAX / count)));
  }
  std::string first_skipped;
  std::string first_problem;
  for (std::uint64_t number = 0; number < count; ++number) {
    Setup setup;
    try {
      setup = setup_of_(values_of(number));
      const auto no_cycles = options_.until == SweepEnd::cycle ? why_no_cycles(setup.scenario) : std::nullopt;
      if (no_cycles) throw InputError(*no_cycles);
    } catch (const InputError& error) {
      if (skipped_++ > 0) continue;
      first_skipped = combination_text(variations_, values_of(number));
      first_problem = error.what();
      continue;
    }
    admit(number, setup);
  }
  if (combinations_.empty()) throw InputError(first_problem);
  if (skipped_ == 0) return;
  warnings_.push_back(tr_n("{} of {} combinations is no game and is skipped, {}: {}",
                           "{} of {} combinations are no game and are skipped; the first is {}: {}", skipped_,
                           grouped(skipped_), grouped(count), first_skipped, first_problem));
}

void Sweep::admit(std::uint64_t number, const Setup& setup) {
  const Scenario& scenario = setup.scenario;
  if (scenario.seed > INT64_MAX - (options_.seeds - 1)) {
    throw InputError(tr("{} seeds from {} on would pass 2^63 - 1", grouped(options_.seeds), scenario.seed));
  }
  // What this machine cannot play is refused, not skipped, so that the table is the same on every machine.
  const double memory = memory_needed(scenario, options_.game);
  if (memory > most_memory_ || options_.game.stepper != Stepping::automatic) check_playable(scenario, options_.game);
  most_memory_ = std::max(most_memory_, memory);
  for (const std::string& warning : setup.warnings) {
    const bool known = std::find(warnings_.begin(), warnings_.end(), warning) != warnings_.end();
    if (!known && warnings_.size() < kMostSweepWarnings) warnings_.push_back(warning);
  }
  seed_drawn_ = seed_drawn_ || setup.seed_drawn;
  combinations_.push_back({number, scenario.seed, scenario.shape});
}

std::vector<std::size_t> Sweep::choices_of(std::uint64_t number) const {
  std::vector<std::size_t> choices(variations_.size());
  for (std::size_t i = variations_.size(); i-- > 0; number /= variations_[i].values.size()) {
    choices[i] = static_cast<std::size_t>(number % variations_[i].values.size());
  }
  return choices;
}

std::vector<std::string> Sweep::values_of(std::uint64_t number) const {
  std::vector<std::string> values;
  values.reserve(variations_.size());
  for (const std::size_t choice : choices_of(number)) values.push_back(variations_[values.size()].values[choice]);
  return values;
}

Scenario Sweep::scenario(std::uint64_t game) const {
  Scenario scenario = setup_of_(values(game)).scenario;
  scenario.seed = seed(game);
  return scenario;
}

int Sweep::games_at_once() const {
  const int cores = options_.game.threads > 0 ? std::min(options_.game.threads, usable_cores()) : usable_cores();
  const bool small = most_memory_ <= kMostBytesOfASmallGame;
  return small && most_memory_ * cores <= static_cast<double>(usable_memory(2)) ? cores : 1;
}

}  // namespace vida
