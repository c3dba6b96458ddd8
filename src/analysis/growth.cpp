// The engine is the cells that do not repeat alone, with the objects near them. The pattern grows for ever if a period
// later the engine is the same, cell for cell, everything else has gone on as it would alone, there are new objects,
// and none of those, present or to come, can meet another or the engine. Each period then repeats the one before.
#include "analysis/growth.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "analysis/objects/names.h"

namespace vida {
namespace {

constexpr std::uint64_t kLongestGrowthCycle = 1 << 18;
constexpr std::int64_t kMostPeriodsForeseen = 2048;

struct Snapshot {
  std::int64_t turn = 0;
  Ash ash;
};

struct EngineAndOutput {
  Span core;  ///< Around the cells that do not repeat alone.
  Points engine;
  Ash output;
};

EngineAndOutput find_engine(const Snapshot& board, std::int32_t margin) {
  EngineAndOutput parts{span_of(board.ash.rest), board.ash.rest, {}};
  Points cells;
  for (const Placed& group : board.ash.groups) {
    cells.clear();
    group.add_cells(board.turn, cells);
    if (parts.core.within(margin, span_of(cells))) {
      parts.engine.insert(parts.engine.end(), cells.begin(), cells.end());
    } else {
      parts.output.groups.push_back(group);
    }
  }
  sort_points(parts.engine);
  return parts;
}

Course course_of_engine(const Span& core, std::int64_t turn, Point move, std::int64_t period, std::int32_t margin) {
  Course course;
  for (std::size_t i = 0; i < 3; ++i) {
    course.speed[i] = move.*kPointAxes[i] / static_cast<double>(period);
    course.low[i] = core.low.*kPointAxes[i] - margin - course.speed[i] * static_cast<double>(turn);
    course.high[i] = core.high.*kPointAxes[i] + margin - course.speed[i] * static_cast<double>(turn);
  }
  return course;
}

struct Emission {
  Point move;
  std::vector<Placed> emitted;
  Ash output;  ///< All so far.
};

/// Whether what is still to be emitted keeps clear of what has been, as streams may cross far from the engine.
bool streams_keep_clear(const Emission& emission, std::int64_t turn, std::int64_t period) {
  std::vector<Course> courses;
  courses.reserve(emission.output.groups.size());
  for (const Placed& group : emission.output.groups) courses.push_back(group.course());
  for (Placed next : emission.emitted) {
    for (std::int64_t ahead = 1; ahead <= kMostPeriodsForeseen; ++ahead) {
      next.corner = next.corner + emission.move;
      next.turn += period;
      const Course course = next.course();
      // Those of its own speed stand as they did to the earlier ones, which has been seen to do no harm.
      const auto meets = [&](const Course& other) {
        return other.speed != course.speed && may_meet(course, other, turn + ahead * period);
      };
      if (std::any_of(courses.begin(), courses.end(), meets)) return false;
    }
  }
  return true;
}

std::optional<Emission> emission_between(const Snapshot& first, const Snapshot& second, std::int32_t margin) {
  EngineAndOutput before = find_engine(first, margin);
  EngineAndOutput after = find_engine(second, margin);
  const Point move = after.core.low - before.core.low;
  move_points(before.engine, move);
  if (before.engine != after.engine) return std::nullopt;

  const Points kept = before.output.cells(second.turn);
  const Points all = after.output.cells(second.turn);
  if (all.size() == kept.size() || !std::includes(all.begin(), all.end(), kept.begin(), kept.end()))
    return std::nullopt;
  if (!never_meet(after.output.groups, second.turn)) return std::nullopt;

  Emission emission{move, {}, std::move(after.output)};
  const Course engine = course_of_engine(after.core, second.turn, move, second.turn - first.turn, margin / 2);
  Points cells;
  for (const Placed& group : emission.output.groups) {
    if (may_meet(engine, group.course(), second.turn)) return std::nullopt;
    cells.clear();
    group.add_cells(second.turn, cells);
    if (!std::includes(kept.begin(), kept.end(), cells.begin(), cells.end())) emission.emitted.push_back(group);
  }
  return emission;
}

bool has_same_rest(const Snapshot& a, const Snapshot& b) {
  const Points& rest = a.ash.rest;
  const Points& other = b.ash.rest;
  return std::equal(rest.begin(), rest.end(), other.begin(), other.end(),
                    [&](Point cell, Point its) { return cell - rest[0] == its - other[0]; });
}

class GrowthTest {
 public:
  GrowthTest(const Game& game, Survey& survey, const Stop& stop) : game_(game), survey_(survey), stop_(stop) {}

  std::optional<Forecast> run(std::uint64_t lag, std::uint64_t turns_left) {
    const std::optional<Snapshot> first = snapshot(game_);
    if (!first) return std::nullopt;
    Game ahead = game_.clone();
    // The population may repeat sooner than the engine, which can come back reflected, or later, as its output blinks.
    for (std::uint64_t period = 1; period <= 4 * lag; ++period) {
      if (12 * lag % period != 0) continue;
      if (!play(ahead, game_.figures().turn + period - ahead.figures().turn)) break;
      const std::optional<Snapshot> second = snapshot(ahead);
      if (!second || !has_same_rest(*first, *second)) continue;
      Game further = ahead.clone();
      const std::optional<Snapshot> third = play(further, period) ? snapshot(further) : std::nullopt;
      if (!third) continue;
      for (const std::int32_t margin : {8, 32, 128}) {
        const std::optional<Emission> emission =
            emission_between(*first, *second, margin) ? emission_between(*second, *third, margin) : std::nullopt;
        if (emission && streams_keep_clear(*emission, third->turn, static_cast<std::int64_t>(period))) {
          return forecast(*emission, period, turns_left);
        }
      }
    }
    return std::nullopt;
  }

 private:
  bool play(Game& game, std::uint64_t turns) const { return game.advance_until(turns, stop_) == turns; }

  /// Empty if nothing in it could be an engine.
  std::optional<Snapshot> snapshot(const Game& game) {
    std::optional<Ash> ash = survey_.divide(game, {64, 4, false});
    if (!ash || ash->rest.empty()) return std::nullopt;
    return Snapshot{survey_.ash_turn(game.figures().turn), std::move(*ash)};
  }

  std::optional<Forecast> forecast(const Emission& emission, std::uint64_t period, std::uint64_t turns_left) const {
    const bool leaves_ash = std::any_of(emission.emitted.begin(), emission.emitted.end(),
                                        [](const Placed& group) { return !group.orbit->travels(); });
    Forecast found;
    found.fate.kind = emission.move == Point{} ? Fate::Kind::gun : leaves_ash ? Fate::Kind::puffer : Fate::Kind::rake;
    found.fate.period = period;
    found.fate.displacement = position_of(emission.move);
    found.fate.name = name_of_puffer(game_.scenario().rule, period, found.fate.displacement);

    // In a whole cycle of the engine and of all its output, the population always gains the same.
    const std::uint64_t output_cycle = emission.output.period(kLongestGrowthCycle);
    if (output_cycle == kLongestGrowthCycle) return found;
    const std::uint64_t cycle = std::lcm(period, output_cycle);
    Game ahead = game_.clone();
    if (!play(ahead, turns_left % cycle)) return found;
    const std::uint64_t alive = ahead.figures().alive;
    const std::uint64_t cycles = turns_left / cycle;
    if (cycles > 0 && !play(ahead, cycle)) return found;
    const std::uint64_t gain = ahead.figures().alive - alive;
    found.alive = gain > 0 && cycles > (UINT64_MAX - alive) / gain ? UINT64_MAX : alive + cycles * gain;
    return found;
  }

  const Game& game_;
  Survey& survey_;
  const Stop& stop_;
};

}  // namespace

std::optional<Forecast> confirm_growth(const Game& game, Survey& survey, std::uint64_t lag, std::uint64_t turns_left,
                                       const Stop& stop) {
  return GrowthTest(game, survey, stop).run(lag, turns_left);
}

}  // namespace vida
