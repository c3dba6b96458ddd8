#include "vida/census.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/objects/survey.h"
#include "vida/error.h"

namespace vida {
namespace {

/// A multiple of the common periods. A board whose population is the same twice over after so many turns is looked at.
constexpr std::uint64_t kCensusStride = 120;
/// So are all boards on a few turns, for the sake of the rare periods. With more cells than this, less often.
constexpr std::uint64_t kFewCellsToSurvey = 100'000;

std::vector<ObjectCount> count_objects(const Ash& ash, Classifier& classifier) {
  std::map<std::size_t, std::uint64_t> counts;
  for (const Placed& group : ash.groups) {
    for (const std::size_t object : classifier.objects_in(*group.orbit)) ++counts[object];
  }
  std::vector<ObjectCount> objects;
  objects.reserve(counts.size());
  for (const auto& [object, count] : counts) objects.push_back({classifier.object(object), count, {}});
  sort_commonest_first(objects);
  return objects;
}

class CensusTaker {
 public:
  CensusTaker(const Game& start, const CensusOptions& options)
      : options_(options),
        start_(without_genes(start)),
        game_(start_.clone()),
        survey_(start_),
        most_alive_(most_alive_to_follow(start_)) {}

  Census take() {
    std::uint64_t not_before = 0;
    std::uint64_t not_after = alive() <= kFewCellsToSurvey ? 0 : 64 * kCensusStride;
    bool ends = options_.turns == 0;
    for (;; ends = !play_a_stride()) {
      if (ends || played() >= not_after || (steady_strides_ >= 2 && played() >= not_before)) {
        if (const std::optional<Ash> ash = look()) return settled(*ash);
        if (ends || repeats_as_it_is()) return unsettled();
        not_before = played() + played() / 4;
        if (played() >= not_after) not_after = 4 * played() + 4 * kCensusStride;
      }
    }
  }

 private:
  std::uint64_t played() const { return game_.figures().turn - start_.figures().turn; }
  std::uint64_t alive() const { return game_.figures().alive; }

  bool is_asked_to_stop(std::uint64_t turn) { return stopped_ = stopped_ || (options_.stop && options_.stop(turn)); }

  /// Returns false if the play must end.
  bool play_a_stride() {
    const std::uint64_t before = alive();
    const std::uint64_t from = played();
    // The strides grow with the turns, so that HashLife can take long steps.
    const std::uint64_t turns = std::min(options_.turns - from, kCensusStride * (1 + from / (512 * kCensusStride)));
    if (steady_strides_ == 0 && from >= next_copy_) {
      earlier_ = std::exchange(recent_, game_.clone());
      next_copy_ = from + 4 * kCensusStride;
    }
    game_.advance_until(turns, {false, [&](std::uint64_t more) { return is_asked_to_stop(from + more); }});
    steady_strides_ = alive() == before ? steady_strides_ + 1 : 0;
    return !is_asked_to_stop(played()) && played() < options_.turns && alive() <= most_alive_;
  }

  std::optional<Ash> look() {
    if (stopped_ || alive() > most_alive_) return std::nullopt;
    const Stop stop{false, [&](std::uint64_t) { return is_asked_to_stop(played()); }};
    return survey_.settled(game_, std::max(options_.turns, CensusOptions{}.turns), stop);
  }

  /// Cells that lean on a wall or ring a torus are no object, and waiting will not make them one.
  bool repeats_as_it_is() {
    if (game_.scenario().edges == Edges::none || steady_strides_ < 2) return false;
    Game ahead = game_.clone();
    ahead.advance(kCensusStride);
    return ahead.states_hash() == game_.states_hash();
  }

  Census settled(const Ash& ash) {
    const bool too_late = !earlier_ || survey_.holds(*earlier_, ash);
    const Game& from = too_late ? start_ : *earlier_;
    const std::uint64_t turn = survey_.first_turn_of(ash, from.clone(), game_.figures().turn);
    const std::uint64_t turns = turn - start_.figures().turn;
    return {turns, turns, ash.alive(survey_.ash_turn(turn)), count_objects(ash, survey_.classifier()), 0};
  }

  Census unsettled() {
    Census result{std::nullopt, played(), alive(), {}, alive()};
    if (alive() > most_alive_) return result;
    if (const std::optional<Ash> ash = survey_.divide(game_, {64, 4, false})) {
      result.objects = count_objects(*ash, survey_.classifier());
      result.other_cells = ash->rest.size();
    }
    return result;
  }

  const CensusOptions& options_;
  Game start_;
  Game game_;
  Survey survey_;
  std::uint64_t most_alive_;
  int steady_strides_ = 0;
  bool stopped_ = false;
  /// Two earlier boards, from which to find the turn at which it settled without playing them all again.
  std::optional<Game> earlier_;
  std::optional<Game> recent_;
  std::uint64_t next_copy_ = 4 * kCensusStride;
};

}  // namespace

Census census(const Game& start, const CensusOptions& options) {
  if (const std::optional<std::string> reason = why_no_objects(start.scenario())) throw InputError(*reason);
  return CensusTaker(start, options).take();
}

}  // namespace vida
