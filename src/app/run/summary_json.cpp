// The scenario has the keys of a scenario file, and the figures those of the CSV's columns.
#include <fmt/format.h>

#include <array>

#include "app/json.h"
#include "app/run/summary.h"
#include "formats/stats_csv.h"
#include "model/geometry.h"
#include "model/inheritance.h"
#include "model/rule_suffixes.h"
#include "model/sites.h"
#include "text/words.h"
#include "vida/version.h"

namespace vida {
namespace {

/// In the order of StopReason.
constexpr std::array<const char*, 5> kStopReasonKeys{"turns", "frozen", "cycle", "signal", "failure"};

Json position_json(Position at) { return {at.row + 1, at.column + 1, at.plane + 1}; }

Json cell_json(const LiveCell& cell) {
  Json numbers = position_json(cell.at);
  if (!cell.genes) return numbers;
  for (const std::uint8_t gene : *cell.genes) numbers.push_back(gene);
  return numbers;
}

Json sites_json(const Scenario& scenario) {
  const Sites& sites = scenario.sites;
  Json json;
  for (const SiteKind& kind : kSiteKinds) json[std::string(kind.key)] = sites.*kind.chance;
  Json births = Json::array();
  for (Counts rest = fertile_birth(scenario), count = 0; rest != 0; rest >>= 1, ++count) {
    if ((rest & 1) != 0) births.push_back(count);
  }
  json["fertile_birth"] = births;
  json["redraw"] = sites.redraw == Redraw::turn ? "turn" : "game";
  if (sites.jump) json["jump"] = {sites.jump->row, sites.jump->column, sites.jump->plane};
  for (const PinnedSite& pin : sites.pinned) {
    const std::string_view kind = pin.kind == Site::plain ? "plain" : kSiteKinds[kind_index(pin.kind)].key;
    json["pinned"].push_back({{"at", position_json(pin.at)}, {"kind", kind}});
  }
  return json;
}

Json start_json(const Scenario& scenario) {
  const Start& start = scenario.start;
  Json json = Json::object();
  if (start.density) json["density"] = *start.density;
  if (start.count) json["count"] = *start.count;
  if (start.box) json["box"] = json_of(*start.box);
  if (start.pattern) {
    json["pattern"] = start.pattern_name;
    json["at"] = position_json(start.at.value_or(centred_corner(scenario.shape, start.pattern->extent())));
  }
  if (start.genes) json["genes"] = *start.genes;
  for (const LiveCell& cell : start.cells) json["cells"].push_back(cell_json(cell));
  for (const Position& at : start.inert) json["inert"].push_back(position_json(at));
  return json;
}

Json scenario_json(const Scenario& scenario) {
  Json genes{{"inheritance", key_of(scenario.inheritance)}, {"mutation", scenario.mutation}};
  if (scenario.inheritance == Inheritance::clone) genes["selection"] = scenario.selection;
  return {{"size", json_of(scenario.shape)},
          {"edges", kEdgesNames[static_cast<std::size_t>(scenario.edges)]},
          {"rule", to_string(scenario.rule, scenario.shape)},
          {"seed", scenario.seed},
          {"genes", genes},
          {"sites", sites_json(scenario)},
          {"start", start_json(scenario)}};
}

Json bounds_json(const std::optional<Box>& bounds) {
  if (!bounds) return {};
  return {{"first", position_json(bounds->corner)}, {"last", position_json(bounds->last())}};
}

Json count_json(std::uint64_t count) { return is_exact(count) ? Json(count) : Json(); }

Json figures_json(const Figures& figures, const std::optional<GeneFigures>& genes) {
  Json json{{"turn", figures.turn},
            {"alive", figures.alive},
            {"born", count_json(figures.born)},
            {"died", count_json(figures.died)},
            {"mean_born", is_exact(figures.total_born) ? Json(figures.mean_born()) : Json()},
            {"mean_died", is_exact(figures.total_died) ? Json(figures.mean_died()) : Json()},
            {"frozen", figures.frozen()}};
  for (std::size_t i = 0; i < 3; ++i) json[fmt::format("mean_gene{}", i + 1)] = genes ? Json(genes->mean[i]) : Json();
  for (std::size_t i = 0; i < 3; ++i)
    json[fmt::format("sd_gene{}", i + 1)] = genes ? Json(genes->deviation[i]) : Json();
  json["total_born"] = count_json(figures.total_born);
  json["total_died"] = count_json(figures.total_died);
  const SiteFigures& sites = figures.sites;
  json["sites"] = {{"copies", sites.copies},
                   {"mutations", sites.mutations},
                   {"poisoned", sites.poisoned},
                   {"blocked", sites.blocked},
                   {"helped", sites.helped}};
  return json;
}

}  // namespace

std::string summary_json(const BoardView& game, const std::optional<Box>& bounds,
                         const std::optional<GeneFigures>& genes, const RunResult& result) {
  const Json json{{"version", version()},
                  {"scenario", scenario_json(game.scenario())},
                  {"stopped", kStopReasonKeys[static_cast<std::size_t>(result.reason)]},
                  {"period", result.reason == StopReason::cycle ? Json(result.period) : Json()},
                  {"figures", figures_json(game.figures(), genes)},
                  {"bounds", bounds_json(bounds)}};
  std::string line = json_line(json);
  // JSON has numbers of any size, but its library has not. Within a text, the key's quotes would be escaped.
  replace_all(line, fmt::format("\"alive\":{}", UINT64_MAX), "\"alive\":" + game.exact_alive());
  return line;
}

}  // namespace vida
