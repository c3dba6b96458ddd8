#include "vida/search.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "analysis/objects/survey.h"
#include "analysis/search/soup_maker.h"
#include "analysis/search/soup_player.h"
#include "model/chance.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/census.h"
#include "vida/error.h"

namespace vida {
namespace {

/// If none of the first so many settles, the rule explodes.
constexpr std::uint64_t kTrialSoups = 32;
constexpr std::uint64_t kMostSoupTurns = 100'000'000;  // A spaceship's position then fits in a Point.
constexpr double kRoundSeconds = 0.25;
constexpr std::int64_t kWidestFlatSoup = 256;
constexpr std::int64_t kWidestSolidSoup = 64;
/// Up to here a soup's lifespan is compared with the record by playing it again on a Grid.
constexpr std::uint64_t kShortLifespan = 256;

void keep_first(std::vector<std::uint64_t>& samples, const std::vector<std::uint64_t>& more, std::size_t most) {
  samples.insert(samples.end(), more.begin(), more.end());
  std::sort(samples.begin(), samples.end());
  samples.resize(std::min(samples.size(), most));
}

bool outlives(const Lifespan& a, const std::optional<Lifespan>& b) {
  return !b || a.turns > b->turns || (a.turns == b->turns && a.sample < b->sample);
}

/// One thread's part of a search. It must be given its soups in order.
class alignas(64) SoupCounter {
 public:
  SoupCounter(const Soups& soups, const SoupMaker& maker)
      : maker_(maker),
        classifier_(soups.rule, soups.size.flat()),
        player_((soups.size.flat() ? flat_soup_player : solid_soup_player)(
            classifier_, static_cast<std::int64_t>(std::min(soups.turns, kMostSoupTurns)))),
        replay_(classifier_.rule()) {}

  void play(std::uint64_t sample, const std::optional<Lifespan>& record) {
    ++result_.soups;
    classifier_.forget_if_full();
    maker_.make(sample, soup_);
    const std::optional<SettledSoup> settled = soup_.empty() ? SettledSoup{} : player_->play(soup_);
    if (!settled) {
      if (result_.unsettled_count++ < SearchResult::kMostUnsettled) result_.unsettled.push_back(sample);
      return;
    }
    for (const Placed& group : settled->ash.groups) {
      for (const std::size_t object : classifier_.objects_in(*group.orbit)) count(object, sample);
    }
    const Lifespan at_most{sample, static_cast<std::uint64_t>(settled->turn)};
    if (outlives(at_most, record) && !(record && has_settled_by(record->turns, settled->ash))) {
      contenders_.push_back(at_most);
    }
  }

  /// What it has found since the last call, but for the longest-lived soup, which is one of the contenders.
  SearchResult take(std::vector<Lifespan>& contenders) {
    for (const std::size_t object : seen_) {
      Tally& tally = tallies_[object];
      result_.objects.push_back({classifier_.object(object), tally.count, std::move(tally.samples)});
      tally = {};
    }
    seen_.clear();
    contenders.insert(contenders.end(), contenders_.begin(), contenders_.end());
    contenders_.clear();
    return std::exchange(result_, {});
  }

 private:
  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;
  };

  void count(std::size_t object, std::uint64_t sample) {
    if (object >= tallies_.size()) tallies_.resize(object + 1);
    Tally& tally = tallies_[object];
    if (tally.count++ == 0) seen_.push_back(object);
    if (tally.samples.size() < SearchResult::kMostSamples &&
        (tally.samples.empty() || tally.samples.back() != sample)) {
      tally.samples.push_back(sample);
    }
  }

  /// False if it cannot tell cheaply.
  bool has_settled_by(std::uint64_t turns, const Ash& ash) {
    if (turns > kShortLifespan || !replay_.lay(soup_)) return false;
    for (std::uint64_t turn = 0; turn < turns; ++turn) {
      if (!replay_.step()) return false;
    }
    replay_.read(soup_);
    return soup_ == ash.cells(static_cast<std::int64_t>(turns));
  }

  const SoupMaker& maker_;
  Classifier classifier_;
  std::unique_ptr<SoupPlayer> player_;
  Grid replay_;
  Points soup_;
  SearchResult result_;
  std::vector<Tally> tallies_;  // By the objects' numbers.
  std::vector<std::size_t> seen_;
  std::vector<Lifespan> contenders_;  // With the turn by which each had settled.
};

class Searcher {
 public:
  Searcher(const Soups& soups, int threads) : soups_(soups), maker_(soups), counters_(threads) {}

  /// Gives a longest-lived soup only if it outlives the record, which must be of an earlier soup.
  SearchResult play(std::uint64_t first, std::uint64_t end, const std::optional<Lifespan>& record) {
    const auto started = std::chrono::steady_clock::now();
    const auto threads = static_cast<int>(counters_.size());
    const std::uint64_t at_a_time = (end - first) / (256 * counters_.size()) + 1;
    const std::uint64_t first_sample = soups_.root ? 0 : soups_.seed;
    std::atomic<std::uint64_t> next = first;
    parallel_for(threads, threads, [&](std::int64_t job, int) {
      std::unique_ptr<SoupCounter>& counter = counters_[job];
      for (std::uint64_t from = 0; (from = next.fetch_add(at_a_time)) < end;) {
        if (!counter) counter = std::make_unique<SoupCounter>(soups_, maker_);
        for (std::uint64_t i = from; i < std::min(end, from + at_a_time); ++i) counter->play(first_sample + i, record);
      }
    });
    SearchResult result;
    result.seconds = threads * std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    std::vector<Lifespan> contenders;
    for (const std::unique_ptr<SoupCounter>& counter : counters_) {
      if (counter) result.add(counter->take(contenders));
    }
    result.longest_lived = longest_of(std::move(contenders), record);
    return result;
  }

 private:
  std::optional<Lifespan> longest_of(std::vector<Lifespan> contenders, const std::optional<Lifespan>& record) const {
    std::sort(contenders.begin(), contenders.end(),
              [](const Lifespan& a, const Lifespan& b) { return outlives(a, b); });
    std::optional<Lifespan> longest;
    for (const Lifespan& at_most : contenders) {
      if (!outlives(at_most, longest)) break;
      const Game soup(soup_scenario(soups_, at_most.sample), {1, false, Stepping::dense});
      const Lifespan exact{at_most.sample, census(soup, {2 * at_most.turns + 1000}).settled_at.value_or(0)};
      if (outlives(exact, longest) && outlives(exact, record)) longest = exact;
    }
    return longest;
  }

  const Soups& soups_;
  SoupMaker maker_;
  std::vector<std::unique_ptr<SoupCounter>> counters_;
};

/// Enough to keep every thread busy for a round. All processes get the same answer, as they hold the same result.
std::uint64_t soups_in_next_round(const SearchResult& so_far, const SearchResult& last_round, int threads) {
  if (so_far.soups < kTrialSoups) return kTrialSoups - so_far.soups;
  const double in_time = threads * kRoundSeconds * static_cast<double>(last_round.soups) / (last_round.seconds + 1e-6);
  const auto most = static_cast<double>(16 * std::max(last_round.soups, kTrialSoups));
  return static_cast<std::uint64_t>(std::max(std::min(in_time, most), 4.0 * threads));
}

}  // namespace

Soups Soups::usual(const Rule& rule, bool flat) {
  Soups soups;
  soups.rule = rule;
  if (!flat) soups.size = {8, 8, 8};
  return soups;
}

void SearchResult::add(const SearchResult& other) {
  soups += other.soups;
  seconds += other.seconds;
  unsettled_count += other.unsettled_count;
  keep_first(unsettled, other.unsettled, kMostUnsettled);
  if (other.longest_lived && outlives(*other.longest_lived, longest_lived)) longest_lived = other.longest_lived;
  std::unordered_map<std::string_view, const ObjectCount*> added;
  for (const ObjectCount& object : other.objects) added.emplace(object.code, &object);
  for (ObjectCount& object : objects) {
    const auto same = added.find(object.code);
    if (same == added.end()) continue;
    object.count += same->second->count;
    keep_first(object.samples, same->second->samples, kMostSamples);
    added.erase(same);
  }
  for (const auto& entry : added) objects.push_back(*entry.second);
  sort_commonest_first(objects);
}

bool SearchResult::explodes() const { return soups >= kTrialSoups && unsettled_count == soups; }

void validate(const Soups& soups) {
  const bool flat = soups.size.flat();
  Scenario scenario(soups.size);
  scenario.rule = soups.rule;
  scenario.seed = soups.seed;
  scenario.start.density = soups.density;
  validate(scenario);
  if (const std::optional<std::string> reason = why_no_objects(scenario)) throw InputError(*reason);
  if (soups.rule.arrangements && orientations_of(soups.rule, flat).size() < 8) {
    throw InputError(tr("the rule {} changes when it is turned or reflected, so its soups cannot be searched",
                        to_string(soups.rule, soups.size)));
  }
  const std::int64_t widest = flat ? kWidestFlatSoup : kWidestSolidSoup;
  if (std::max({soups.size.rows, soups.size.columns, soups.size.planes}) > widest) {
    throw InputError(tr("a soup of {} is too large for a search: a side is at most {}; take its census instead",
                        shape_text(soups.size), widest));
  }
  if (soups.root && (!flat || soups.size.cells() != 256 || soups.density != 0.5)) {
    throw InputError(tr("the soups of a root are flat, with 256 cells and a density of 0.5"));
  }
  SoupMaker{soups};
}

SearchResult search(const Soups& soups, const SearchOptions& options) {
  validate(soups);
  if (options.soups > kMaxSeed - (soups.root ? 0 : soups.seed) + 1) {
    throw InputError(tr("the last soup's seed would be past {}; use a lower seed", kMaxSeed));
  }
  const int threads = options.threads > 0 ? std::min(options.threads, usable_cores()) : usable_cores();
  Searcher searcher(soups, threads);
  SearchResult result = options.so_far;
  const PlaySoups play = [&](std::uint64_t first, std::uint64_t end) {
    return searcher.play(first, end, result.longest_lived);
  };
  SearchResult round;
  while (result.soups < options.soups && !result.explodes()) {
    const std::uint64_t count =
        soups_in_next_round(result, round, options.share ? std::max(1, options.sharers) : threads);
    const std::uint64_t end = result.soups + std::min(count, options.soups - result.soups);
    round = options.share ? options.share(result.soups, end, play) : play(result.soups, end);
    result.add(round);
    if (options.stop && options.stop(result)) break;
  }
  return result;
}

}  // namespace vida
