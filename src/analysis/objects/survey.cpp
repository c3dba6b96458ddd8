#include "analysis/objects/survey.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/geometry.h"
#include "model/sites.h"
#include "text/translate.h"
#include "vida/cells.h"

namespace vida {
namespace {

/// Sums and shears of such positions still fit in a Point.
constexpr std::int64_t kFarthestPoint = 1 << 28;
constexpr std::uint64_t kMostSurveyedCells = 1 << 25;

Position origin_for(const Game& game) {
  return game.scenario().edges == Edges::none ? game.bounds().value_or(Box{}).corner : Position{};
}

}  // namespace

bool position_matters(const Scenario& scenario) {
  return !scenario.start.inert.empty() || can_appear(scenario.sites, Site::contaminated) ||
         can_appear(scenario.sites, Site::fertile) || can_appear(scenario.sites, Site::portal);
}

bool is_born_from_nothing(const Scenario& scenario) {
  const Rule& rule = scenario.rule;
  const Counts on_plain_sites = rule.arrangements ? static_cast<Counts>((*rule.arrangements)[0]) : rule.birth;
  const Counts on_fertile_sites = can_appear(scenario.sites, Site::fertile) ? fertile_birth(scenario) : 0;
  return ((on_plain_sites | on_fertile_sites) & counts(0)) != 0;
}

std::optional<std::string> why_no_objects(const Scenario& scenario) {
  const std::string rule = to_string(scenario.rule, scenario.shape);
  if (scenario.rule.states > 2) return tr("the rule {} has fading states, and objects have only two", rule);
  if (position_matters(scenario)) {
    return tr("with inert cells, portals, or contaminated or fertile sites, nothing is the same object everywhere");
  }
  if (is_born_from_nothing(scenario)) return tr("the rule {} has birth on 0, so nothing in it stands alone", rule);
  return std::nullopt;
}

Game without_genes(const Game& game) {
  const Scenario& scenario = game.scenario();
  const bool keeps_sites = position_matters(scenario);
  if (!scenario.has_genes() && (keeps_sites || scenario.sites == Sites{})) return game.clone();
  Scenario plain(scenario.shape);
  plain.rule = scenario.rule;
  plain.edges = scenario.edges;
  if (keeps_sites) {
    plain.seed = scenario.seed;
    plain.sites = scenario.sites;
    plain.start.inert = scenario.start.inert;
  }
  Game copy(std::move(plain));
  const Cells cells = Cells(game).without_genes();
  if (!cells.empty()) copy.write(cells, cells.box().corner);
  return copy;
}

std::uint64_t most_alive_to_follow(const Game& start) {
  if (start.scenario().edges != Edges::none) return UINT64_MAX;
  return std::max<std::uint64_t>(4'000'000, 8 * std::min(start.figures().alive, UINT64_MAX / 8));
}

Survey::Survey(const Game& start)
    : shape_(start.scenario().shape),
      edges_(start.scenario().edges),
      first_turn_(start.figures().turn),
      origin_(origin_for(start)),
      classifier_(start.scenario().rule, shape_.flat()) {}

std::optional<Points> Survey::cells_of(const Game& game) const {
  if (game.figures().alive > kMostSurveyedCells) return std::nullopt;
  const Position reach{kFarthestPoint, kFarthestPoint, kFarthestPoint};
  const Box box = edges_ == Edges::none ? game.bounds().value_or(Box{}) : Box{{}, shape_};
  if (!Box::between(origin_ - reach, origin_ + reach).contains(box)) return std::nullopt;
  Points cells;
  cells.reserve(game.figures().alive);
  game.for_each_run(box, [&](const Pattern::Run& run) {
    const Point first = point_of(run.at - origin_);
    for (std::int32_t i = 0; i < run.length; ++i) cells.push_back(first + Point{0, 0, i});
  });
  return cells;
}

std::optional<Ash> Survey::divide(const Game& game, AshOptions options) {
  const std::optional<Points> cells = cells_of(game);
  if (!cells) return std::nullopt;
  if (edges_ == Edges::wrap) options.torus = point_of(shape_);
  return divide_into_groups(*cells, ash_turn(game.figures().turn), classifier_, options);
}

std::optional<Ash> Survey::settled(const Game& game, std::uint64_t most_turns, const Stop& stop) {
  const std::int64_t turn = ash_turn(game.figures().turn);
  std::optional<Ash> ash = divide(game, {std::max<std::int64_t>(turn, 64)});
  if (!ash || !ash->rest.empty()) return std::nullopt;
  const bool for_ever = edges_ == Edges::none    ? never_meet(ash->groups, turn)
                        : edges_ == Edges::walls ? stays_within_walls(*ash)
                                                 : holds_for_a_lap(game, *ash, most_turns, stop);
  return for_ever ? std::move(ash) : std::nullopt;
}

bool Survey::stays_within_walls(const Ash& ash) const {
  return std::all_of(ash.groups.begin(), ash.groups.end(), [&](const Placed& group) {
    const Span span = group.envelope_span();
    return !group.orbit->travels() && shape_.contains(position_of(span.low)) && shape_.contains(position_of(span.high));
  });
}

/// What moves as one can only meet itself across the edge, and does so within its period. Spaceships that pass other
/// things must be followed until all are back where they were.
bool Survey::holds_for_a_lap(const Game& game, const Ash& ash, std::uint64_t most_turns, const Stop& stop) const {
  std::uint64_t lap = 1;
  if (ash.moves_as_one()) {
    for (const Placed& group : ash.groups) lap = std::max<std::uint64_t>(lap, group.orbit->phases.size());
  } else {
    const std::uint64_t too_long = std::min<std::uint64_t>(most_turns, kFarthestPoint) + 1;
    lap = ash.period(too_long);
    for (const Placed& group : ash.groups) {
      for (const auto axis : kPointAxes) {
        const std::int64_t side = point_of(shape_).*axis;
        const std::int64_t periods = side / std::gcd<std::int64_t>(group.orbit->move.*axis, side);
        if (lap >= too_long || periods * group.orbit->period() >= static_cast<std::int64_t>(too_long)) return false;
        lap = std::lcm(lap, static_cast<std::uint64_t>(periods * group.orbit->period()));
      }
    }
    if (lap >= too_long) return false;
  }
  Game ahead = game.clone();
  for (std::uint64_t played = 0; played < lap;) {
    const std::uint64_t turns = std::min(lap - played, 3 * played + 16);
    if (ahead.advance_until(turns, stop) < turns || !holds(ahead, ash)) return false;
    played += turns;
  }
  return true;
}

bool Survey::holds(const Game& game, const Ash& ash) const {
  const std::int64_t turn = ash_turn(game.figures().turn);
  if (game.figures().alive != ash.alive(turn)) return false;
  Points expected = ash.cells(turn);
  if (edges_ == Edges::wrap) {
    for (Point& cell : expected) cell = point_of(wrap(position_of(cell), shape_));
    sort_points(expected);
  }
  return cells_of(game) == expected;
}

std::uint64_t Survey::first_turn_of(const Ash& ash, Game earlier, std::uint64_t turn) const {
  if (holds(earlier, ash)) return earlier.figures().turn;
  while (turn - earlier.figures().turn > 1) {
    Game middle = earlier.clone();
    middle.advance((turn - earlier.figures().turn) / 2);
    if (holds(middle, ash)) {
      turn = middle.figures().turn;
    } else {
      earlier = std::move(middle);
    }
  }
  return turn;
}

}  // namespace vida
