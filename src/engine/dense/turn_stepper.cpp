#include "engine/dense/turn_stepper.h"

#include <algorithm>
#include <array>

#include "engine/access.h"

namespace vida {
namespace {

/// About 30 microseconds of work, ten times the cost of starting and joining a thread's share.
constexpr std::uint64_t kWordsPerThread = 1 << 14;
/// What a turn costs however little is awake.
constexpr std::uint64_t kWordsPerTurn = 64;
/// About half a second for a thread. A game that may be stopped plays no more in a pass, unless one turn is more.
constexpr std::uint64_t kMostWordsPerPass = 1 << 27;
/// Processes must agree to stop, so they do it by a measure that all know: after turns that hold this many cells each.
constexpr std::uint64_t kCellsBetweenVotes = 1 << 26;
constexpr std::uint64_t kMostTurnsBetweenVotes = 256;

std::uint64_t saturated_sum(std::uint64_t a, std::uint64_t b) { return a > UINT64_MAX - b ? UINT64_MAX : a + b; }

}  // namespace

/// The turns played since the figures were last set. Processes add up their counts only then.
class TurnStepper::Count {
 public:
  explicit Count(TurnStepper& stepper) : stepper_(stepper), changed_before_last_(stepper.figures().quiet_turns == 0) {}

  std::uint64_t alive() const { return stepper_.figures().alive + all_.born - all_.died; }

  void add(const Tally& tally) {
    if (turns_++ > 0) changed_before_last_ = !last_.quiet();
    last_ = tally;
    all_ = all_ + tally.changes;
  }

  void set_figures() {
    if (turns_ == 0) return;
    const SiteFigures& did = last_.sites;
    std::array<std::uint64_t, 11> sums{
        all_.born,  all_.died,     last_.changes.born, last_.changes.died, !last_.quiet(), changed_before_last_,
        did.copies, did.mutations, did.poisoned,       did.blocked,        did.helped};
    stepper_.sum(sums);
    const auto [all_born, all_died, born, died, changed, changed_before, copies, mutations, poisoned, blocked, helped] =
        sums;
    const Figures& old = stepper_.figures();
    stepper_.set_figures({old.turn + turns_,
                          old.alive + all_born - all_died,
                          born,
                          died,
                          saturated_sum(old.total_born, all_born),
                          saturated_sum(old.total_died, all_died),
                          changed != 0 ? 0 : (changed_before != 0 ? 1 : 2),
                          {copies, mutations, poisoned, blocked, helped}});
    changed_before_last_ = changed != 0;
    turns_ = 0;
    all_ = {};
  }

  /// For a board that is all asleep, and so the same after each pair of turns.
  void skip_pairs(std::uint64_t pairs) {
    set_figures();
    Figures figures = stepper_.figures();
    const std::uint64_t each = figures.born + figures.died;
    const std::uint64_t all = each != 0 && pairs > UINT64_MAX / each ? UINT64_MAX : pairs * each;
    figures.turn += 2 * pairs;
    figures.total_born = saturated_sum(figures.total_born, all);
    figures.total_died = saturated_sum(figures.total_died, all);
    if (each == 0) figures.quiet_turns = 2;
    stepper_.set_figures(figures);
  }

 private:
  TurnStepper& stepper_;
  std::uint64_t turns_ = 0;
  Changes all_;
  Tally last_;
  bool changed_before_last_;
};

int TurnStepper::threads_for(std::uint64_t words) const {
  return static_cast<int>(std::clamp<std::uint64_t>(words / kWordsPerThread, 1, options().threads));
}

void TurnStepper::sum(std::span<std::uint64_t> values) const {
  if (peers() != nullptr) peers()->sum(values);
}

void TurnStepper::advance(std::uint64_t turns, const Stop& stop) {
  const bool has_sites = any_can_appear(scenario().sites);
  // Rough costs against a 3D turn with only a rule, in halves.
  const std::uint64_t cost =
      (scenario().shape.flat() ? 1 : 2) + (scenario().has_genes() ? 12 : 0) + (has_sites ? 12 : 0);
  const bool shared = peers() != nullptr;
  const std::uint64_t turns_between_votes =
      shared ? std::clamp<std::uint64_t>(kCellsBetweenVotes * peers()->size() / scenario().shape.cells(), 1,
                                         kMostTurnsBetweenVotes)
             : 1;
  const std::uint64_t first = figures().turn;
  Count count(*this);
  std::uint64_t played = 0;
  std::uint64_t unasked_words = 0;
  const auto asked_to_stop = [&] {
    if (shared ? played % turns_between_votes != 0 : unasked_words < kWordsPerThread) return false;
    unasked_words = 0;
    std::uint64_t votes = stop.asked(played) ? 1 : 0;
    sum({&votes, 1});
    return votes != 0;
  };
  const bool may_stop = stop.when_frozen || stop.asked;
  try {
    do {
      const bool remember = remembers_copies() && (may_stop || played + 1 == turns);
      if (remember || (played == 0 && remembers_copies())) forget_copies();
      if (has_sites) draw_sites(first + played + 1);
      const std::uint64_t work = words_awake_ * cost / 2;
      const int threads = threads_for(work);
      std::uint64_t most = stop.when_frozen ? 1 : turns - played;
      if (stop.asked && work > kWordsPerThread)
        most = std::clamp<std::uint64_t>(turns_in_time_of(kMostWordsPerPass * threads / work, threads), 1, most);
      const std::span<const Tally> tallies = play({first + played + 1, most, count.alive(), threads, remember});
      for (const Tally& tally : tallies) count.add(tally);
      played += tallies.size();
      words_awake_ = tallies.back().words;
      unasked_words += (words_awake_ * cost / 2 + kWordsPerTurn) * tallies.size();
      if (stop.when_frozen) count.set_figures();
      if (stop.when_frozen && figures().frozen()) break;
      if (words_awake_ == 0 && !shared && turns - played >= 2 && !(stop.when_frozen && tallies.back().quiet())) {
        count.skip_pairs((turns - played) / 2);
        played = figures().turn - first;
      }
    } while (played < turns && !(stop.asked && asked_to_stop()));
  } catch (...) {
    if (!shared) count.set_figures();  // The caller's `asked` may have thrown, between two whole turns.
    throw;
  }
  count.set_figures();
}

}  // namespace vida
