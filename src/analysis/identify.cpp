#include "vida/identify.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "analysis/fate.h"
#include "analysis/framed_cells.h"
#include "model/geometry.h"
#include "vida/error.h"

namespace vida {
namespace {

/// Each landmark comes an eighth later than the one before, so there are at most a few hundred.
constexpr std::uint64_t next_landmark_turn(std::uint64_t turn) { return turn + turn / 8 + 1; }

/// A turn that later ones are compared with.
struct Landmark {
  std::uint64_t turn;
  std::uint64_t alive;
  Shape extent;
  Box box;
  std::uint64_t hash;
};

/// Finds the period from hashes alone. Most turns cost it nothing: it looks at the cells only if their number is that
/// of a landmark.
class PeriodSearch {
 public:
  std::optional<std::uint64_t> period(const Game& game, std::uint64_t turn) const {
    std::optional<Shape> extent;
    std::optional<Landmark> now;
    for (const Landmark& landmark : landmarks_) {
      if (landmark.alive != game.figures().alive) continue;
      if (!extent) extent = extent_of(game);
      if (*extent != landmark.extent) continue;
      if (!now) now = landmark_of(game, turn);
      if (now->hash == landmark.hash && now->box == landmark.box) return turn - landmark.turn;
    }
    return std::nullopt;
  }

  void add_landmark(const Game& game, std::uint64_t turn) { landmarks_.push_back(landmark_of(game, turn)); }

 private:
  /// On a torus the bounds change as a pattern crosses an edge.
  static Shape extent_of(const Game& game) {
    return game.scenario().edges == Edges::wrap ? Shape{} : game.bounds().value_or(Box{}).shape;
  }

  static Landmark landmark_of(const Game& game, std::uint64_t turn) {
    const Cells cells = FramedCells(game).cells;
    return {turn, game.figures().alive, extent_of(game), cells.box(), cells.hash()};
  }

  std::vector<Landmark> landmarks_;
};

Position shorter_way_round(Position move, Shape torus) {
  const auto shorter = [](std::int64_t part, std::int64_t side) {
    return wrap(part + (side - 1) / 2, side) - (side - 1) / 2;
  };
  return {shorter(move.row, torus.rows), shorter(move.column, torus.columns), shorter(move.plane, torus.planes)};
}

class Identifier {
 public:
  Identifier(const Game& start, const IdentifyOptions& options) : start_(without_genes(start)), options_(options) {}

  Identity run() {
    Identity found = search_for_period();
    const std::uint64_t period = std::exchange(found.period, 0);
    return period == 0 ? found : first_repeat(period).value_or(found);
  }

 private:
  bool is_asked_to_stop() { return stopped_ = stopped_ || (options_.stop && options_.stop(played_)); }

  /// The period is only a candidate, and the kind is `dies` or `unknown`.
  Identity search_for_period() {
    const bool can_die = !is_born_from_nothing(start_.scenario());
    const std::uint64_t most_alive = most_alive_to_follow(start_);
    std::optional<FateFinder> fates;
    if (!why_no_objects(start_.scenario())) {
      fates.emplace(start_, options_.turns, Stop{false, [this](std::uint64_t) { return is_asked_to_stop(); }});
    }
    Game game = start_.clone();
    PeriodSearch search;
    Identity found;
    // A repeat that begins just after a landmark shows only from the next one on, so the search goes a little further.
    for (std::uint64_t landmark_turn = 0;; game.advance(), ++played_) {
      const std::uint64_t alive = game.figures().alive;
      const bool in_time = played_ <= options_.turns;
      if (in_time) found.turn = played_;
      if (in_time) found.alive = alive;
      if (alive == 0 && can_die) return in_time ? Identity{Kind::dies, played_, 0, 0, {}, {}} : found;
      if (is_asked_to_stop() || alive > most_alive) return found;
      found.period = search.period(game, played_).value_or(0);
      if (found.period > 0 && in_time) return found;
      if (const std::optional<Forecast> seen = fates && in_time && !found.fate ? fates->look(game) : std::nullopt) {
        found.fate = seen->fate;
        if (seen->alive && played_ < options_.turns)
          return {Kind::unknown, options_.turns, *seen->alive, 0, {}, found.fate};
      }
      if (found.period > 0 || played_ >= next_landmark_turn(options_.turns)) return found;
      if (played_ == landmark_turn) {
        search.add_landmark(game, played_);
        landmark_turn = next_landmark_turn(landmark_turn);
      }
    }
  }

  /// Plays two games a period apart until they hold the same cells, which proves the period and tells when it began.
  std::optional<Identity> first_repeat(std::uint64_t period) {
    if (period > options_.turns) return std::nullopt;
    Game behind = start_.clone();
    Game ahead = start_.clone();
    ahead.advance_until(period, {false, [this](std::uint64_t) { return is_asked_to_stop(); }});
    for (std::uint64_t turn = 0; turn + period <= options_.turns && !is_asked_to_stop(); ++turn) {
      if (turn > 0) behind.advance();
      if (turn > 0) ahead.advance();
      if (behind.figures().alive != ahead.figures().alive) continue;
      const FramedCells before(behind);
      const FramedCells after(ahead);
      if (before.cells != after.cells) continue;
      Position move = after.corner - before.corner;
      if (start_.scenario().edges == Edges::wrap) move = shorter_way_round(move, start_.scenario().shape);
      const Kind kind = move != Position{} ? Kind::spaceship : period > 1 ? Kind::oscillator : Kind::still;
      return Identity{kind, turn, behind.figures().alive, period, move, {}};
    }
    return std::nullopt;
  }

  Game start_;
  const IdentifyOptions& options_;
  std::uint64_t played_ = 0;
  bool stopped_ = false;
};

}  // namespace

bool open_unwanted_edges(Setup& setup) {
  if (setup.scenario.edges != Edges::wrap || setup.torus_wanted || is_born_from_nothing(setup.scenario)) return false;
  setup.scenario.edges = Edges::none;
  return true;
}

Identity identify(const Game& start, const IdentifyOptions& options) {
  if (const std::optional<std::string> reason = why_no_cycles(start.scenario())) throw InputError(*reason);
  return Identifier(start, options).run();
}

std::optional<std::uint64_t> turns_for_a_lap(const Identity& spaceship, Shape torus) {
  const Position move = spaceship.displacement;
  std::uint64_t periods = 1;
  for (const auto& axis : {std::pair{move.row, torus.rows}, {move.column, torus.columns}, {move.plane, torus.planes}}) {
    // This divides the board's cells, so it cannot overflow.
    periods = std::lcm(periods, static_cast<std::uint64_t>(axis.second / std::gcd(axis.first, axis.second)));
  }
  if (periods > UINT64_MAX / spaceship.period) return std::nullopt;
  return periods * spaceship.period;
}

}  // namespace vida
