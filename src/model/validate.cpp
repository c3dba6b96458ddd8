#include <algorithm>
#include <bit>

#include "model/box.h"
#include "model/chance.h"
#include "model/geometry.h"
#include "model/neighbourhood.h"
#include "model/seed.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/scenario.h"

namespace vida {
namespace {

void validate_sides(Shape shape, const char* key) {
  for (const std::int64_t side : {shape.rows, shape.columns, shape.planes}) {
    if (side < 1 || side > kMaxSide) throw SettingError(key, tr("a side must be from 1 to {}, not {}", kMaxSide, side));
  }
}

template <class Number>
void validate_range(Number value, Number low, Number high, const std::string& key) {
  // Written so that a NaN fails.
  if (value >= low && value <= high) return;
  throw SettingError(key, tr("it must be from {} to {}, not {}", low, high, value));
}

template <class Enum>
void validate_choice(Enum value, Enum last, const char* key) {
  validate_range(static_cast<int>(value), 0, static_cast<int>(last), key);
}

void validate_counts(Counts set, const Scenario& scenario, const char* key) {
  const int neighbours = Offsets(scenario.rule.neighbourhood, scenario.shape.flat()).size();
  const int highest = static_cast<int>(std::bit_width(set)) - 1;
  if (highest <= neighbours) return;
  throw SettingError(key, tr("the count {} is above the {} neighbours that a cell has here", highest, neighbours));
}

void validate_position(Position at, const Scenario& scenario, const char* key, std::optional<std::size_t> entry) {
  const Shape shape = scenario.shape;
  const Box space = scenario.space();
  if (is_within(space, at)) return;
  if (scenario.edges == Edges::none && !(shape.flat() && at.plane != 0)) {
    throw SettingError(key, tr("{} is too far away; positions go up to 2^62", position_text(at, shape)), entry);
  }
  throw SettingError(key,
                     tr("{} is off the board; positions start at 1 and go from {} to {}", position_text(at, shape),
                        position_text({}, shape), position_text(Box{{}, shape}.last(), shape)),
                     entry);
}

void validate_rule(const Scenario& scenario) {
  const Rule& rule = scenario.rule;
  validate_choice(rule.neighbourhood, Neighbourhood::hexagonal, "rule");
  if (scenario.shape.flat() &&
      (rule.neighbourhood == Neighbourhood::edges || rule.neighbourhood == Neighbourhood::corners)) {
    throw SettingError("rule", tr("the neighbourhoods E and C exist only on 3D boards"));
  }
  if (rule.states < 2 || rule.states > 256) {
    throw SettingError("rule", tr("the number of states must be from 2 to 256, not {}", rule.states));
  }
  validate_counts(rule.birth | rule.survival, scenario, "rule");
}

void validate_arrangements(const Scenario& scenario) {
  const Rule& rule = scenario.rule;
  if (!rule.arrangements) return;
  if (!scenario.shape.flat() || rule.neighbourhood != Neighbourhood::full) {
    throw SettingError("rule", tr("only a flat board with all eight neighbours can tell their arrangements apart"));
  }
  if (can_appear(scenario.sites, Site::fertile) && !scenario.sites.fertile_birth) {
    throw SettingError("sites.fertile_birth",
                       tr("fertile sites go by count and this rule does not, so give their counts"));
  }
}

void validate_sites(const Scenario& scenario) {
  const Sites& sites = scenario.sites;
  std::uint32_t quotas = 0;
  double total = 0;
  for (const SiteKind& kind : kSiteKinds) {
    validate_range(sites.*kind.chance, 0.0, 1.0, "sites." + std::string(kind.key));
    quotas += quota(sites.*kind.chance);
    total += sites.*kind.chance;
  }
  if (quotas > kWholeQuota) throw SettingError("sites", tr("the chances add up to {:.8g}; the most is 1", total));
  if (sites.fertile_birth) validate_counts(*sites.fertile_birth, scenario, "sites.fertile_birth");
  validate_choice(sites.redraw, Redraw::game, "sites.redraw");
  for (std::size_t i = 0; i < sites.pinned.size(); ++i) {
    validate_position(sites.pinned[i].at, scenario, "sites.pinned", i);
    validate_choice(sites.pinned[i].kind, Site::radioactive, "sites.pinned");
  }
}

void validate_random_cells(const Start& start, Shape shape) {
  if (start.density && start.count) throw SettingError("start.count", tr("give either density or count, not both"));
  if (start.density) validate_range(*start.density, 0.0, 1.0, "start.density");
  const Shape box = start.box.value_or(shape);
  validate_sides(box, "start.box");
  if (!fits_in(box, shape)) {
    throw SettingError("start.box",
                       tr("the box of {} is larger than the board of {}", shape_text(box), shape_text(shape)));
  }
  if (start.count && *start.count > box.cells()) {
    throw SettingError("start.count", tr("{} cells do not fit in {}, which holds {}", grouped(*start.count),
                                         shape_text(box), grouped(box.cells())));
  }
}

void validate_open_space(const Scenario& scenario) {
  if ((possible_births(scenario) & counts(0)) != 0) {
    throw SettingError("edges", tr("birth on 0 would fill a space without edges at once; choose wrap or walls"));
  }
  const Position jump = scenario.sites.jump.value_or(Position{});
  for (const std::int64_t part : {jump.row, jump.column, jump.plane}) {
    validate_range(part, -kMaxSide, kMaxSide, "sites.jump");
  }
  const Start& start = scenario.start;
  if (!start.pattern) return;
  const Shape extent = start.pattern->extent();
  const Position corner = start.at.value_or(centred_corner(scenario.shape, extent));
  if (scenario.shape.flat() && extent.planes > 1) {
    throw SettingError("start.pattern", tr("the pattern has {} planes, and the board is flat", extent.planes));
  }
  validate_position(corner, scenario, "start.at", std::nullopt);
  if (Box{{}, extent}.empty() || reaches_past({corner, extent}, scenario.space())) {
    throw SettingError("start.pattern", tr("the pattern reaches too far; positions go up to 2^62"));
  }
}

void validate_pattern_fits(const Scenario& scenario) {
  const Start& start = scenario.start;
  const Shape shape = scenario.shape;
  if (!start.pattern) return;
  const Shape extent = start.pattern->extent();
  validate_sides(extent, "start.pattern");
  if (!fits_in(extent, shape)) {
    throw SettingError("start.pattern", tr("the pattern does not fit on a board of {}; it needs at least {}",
                                           shape_text(shape), shape_text(extent)));
  }
  if (!start.at) return;
  const Position at = *start.at;
  validate_position(at, scenario, "start.at", std::nullopt);
  const Shape needed{at.row + extent.rows, at.column + extent.columns, at.plane + extent.planes};
  if (!fits_in(needed, shape)) {
    throw SettingError("start.at", tr("at {} the pattern does not fit on a board of {}; it needs at least {}",
                                      position_text(at, shape), shape_text(shape), shape_text(needed)));
  }
}

}  // namespace

void validate_seed(std::uint64_t seed) { validate_range<std::uint64_t>(seed, 0, kMaxSeed, "seed"); }

void validate(const Scenario& scenario) {
  validate_sides(scenario.shape, "size");
  validate_choice(scenario.edges, Edges::none, "edges");
  validate_rule(scenario);
  validate_seed(scenario.seed);
  validate_choice(scenario.inheritance, Inheritance::clone, "genes.inheritance");
  validate_range(scenario.selection, 0, 255, "genes.selection");
  if (scenario.selection != 0 && scenario.inheritance != Inheritance::clone) {
    throw SettingError("genes.selection", tr("it acts only with the inheritance clone"));
  }
  validate_range(scenario.mutation, 0, 255, "genes.mutation");
  validate_sites(scenario);
  validate_arrangements(scenario);
  const Start& start = scenario.start;
  validate_random_cells(start, scenario.shape);
  scenario.edges == Edges::none ? validate_open_space(scenario) : validate_pattern_fits(scenario);
  for (std::size_t i = 0; i < start.cells.size(); ++i) {
    validate_position(start.cells[i].at, scenario, "start.cells", i);
  }
  for (std::size_t i = 0; i < start.inert.size(); ++i) {
    validate_position(start.inert[i], scenario, "start.inert", i);
  }
}

}  // namespace vida
