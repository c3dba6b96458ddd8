#include "reports.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "vida/explain.h"
#include "vida/presets.h"
#include "vida/rule.h"

namespace vida::web {
namespace {

struct SiteKey {
  const char* key;
  double Sites::*chance;
};

// The values of a scenario's keys, in the order of their enums.
constexpr std::array kEdgeKeys{"wrap", "walls", "none"};
constexpr std::array kInheritanceKeys{"none", "average", "ranked", "peak", "crossover", "clone"};
constexpr std::array<SiteKey, 5> kSiteKeys{{{"contaminated", &Sites::contaminated},
                                            {"poisoned", &Sites::poisoned},
                                            {"fertile", &Sites::fertile},
                                            {"portal", &Sites::portal},
                                            {"radioactive", &Sites::radioactive}}};

Json preset_report(const Preset& preset) {
  return {{"name", preset.name},
          {"title", preset.title},
          {"summary", preset.summary},
          {"lookFor", preset.look_for},
          {"story", preset.is_story()}};
}

std::string percent(double chance) { return fmt::format("{:.10g}%", chance * 100); }

std::string listed(Counts set) {
  std::vector<int> members;
  for (; set != 0; set &= set - 1) members.push_back(std::countr_zero(set));
  return fmt::format("{}", fmt::join(members, ","));
}

/// X1, X2 and X3, if those three numbers are the whole rule.
void add_rule_numbers(const Rule& rule, Json& values) {
  if (rule.birth == 0 || rule.survival == 0) return;
  const int birth = std::countr_zero(rule.birth);
  const int fewest = std::countr_zero(rule.survival);
  const int most = 31 - std::countl_zero(rule.survival);
  if (rule != Rule{counts(birth), counts(fewest, most)}) return;
  values.update({{"x1", std::to_string(birth)}, {"x2", std::to_string(fewest)}, {"x3", std::to_string(most)}});
}

Json form_values(const Scenario& scenario) {
  const Sites& sites = scenario.sites;
  const auto& jump = sites.jump;
  Json values{{"edges", kEdgeKeys.at(static_cast<std::size_t>(scenario.edges))},
              {"rule", to_string(scenario.rule, scenario.shape)},
              {"ruleIsFlat", scenario.shape.flat() ? "yes" : "no"},
              {"seed", std::to_string(scenario.seed)},
              {"inheritance", kInheritanceKeys.at(static_cast<std::size_t>(scenario.inheritance))},
              {"mutation", std::to_string(scenario.mutation)},
              {"selection", std::to_string(scenario.selection)},
              {"density", percent(scenario.start.density.value_or(0.25))},
              {"count", std::to_string(scenario.start.count.value_or(50))},
              {"sites.redraw", sites.redraw == Redraw::turn ? "turn" : "game"},
              {"sites.fertile_birth", listed(sites.fertile_birth.value_or(0))},
              {"sites.jump", jump ? fmt::format("{},{},{}", jump->row, jump->column, jump->plane) : ""}};
  for (const SiteKey& kind : kSiteKeys) values[std::string("sites.") + kind.key] = percent(sites.*kind.chance);
  add_rule_numbers(scenario.rule, values);
  return values;
}

}  // namespace

Json catalogue_report() {
  Json report{{"presets", Json::array()}, {"patterns", Json::array()}};
  for (const Preset& preset : presets()) report["presets"].push_back(preset_report(preset));
  for (const std::string& name : builtin_pattern_names()) {
    SetupRequest request;
    request.file = name;
    report["patterns"].push_back({{"name", name}, {"flat", read_setup(request).scenario.shape.flat()}});
  }
  return report;
}

Json palette_report(const Palette& palette) {
  return {{"page", palette.page},   {"dead", palette.dead},        {"live", palette.live},
          {"inert", palette.inert}, {"fading", palette.embers[1]}, {"outline", palette.outline},
          {"copy", palette.copy},   {"newborn", palette.newborn},  {"died", palette.died},
          {"line", palette.line},   {"text", palette.text},        {"sites", palette.sites}};
}

Json game_report(const Session& session) {
  const Setup& setup = session.setup();
  const Scenario& scenario = setup.scenario;
  const std::optional<Preset> preset = find_preset(session.preset());
  Json sites = Json::array();
  for (const Site site : possible_sites(scenario)) {
    const char* key = kSiteKeys.at(static_cast<std::size_t>(site) - 1).key;
    sites.push_back({{"number", site}, {"key", key}, {"label", site_label(site)}});
  }
  return {{"preset", preset ? preset_report(*preset) : Json()},
          {"shape", scenario.shape},
          {"endless", scenario.edges == Edges::none},
          {"genes", scenario.has_genes()},
          {"fades", scenario.rule.states > 2},
          {"inert", scenario.start.inert},
          {"sites", sites},
          {"values", form_values(scenario)},
          {"seedDrawn", setup.seed_drawn},
          {"rule", rule_in_words(scenario)},
          {"notes", setup.warnings}};
}

Json status_report(const Session& session) {
  const Game& game = session.game();
  const Scenario& scenario = game.scenario();
  const Figures& figures = game.figures();
  const std::optional<GeneFigures> genes = game.gene_figures();
  const std::optional<Box> bounds = game.bounds();
  const auto text = [](std::uint64_t count) { return std::to_string(count); };
  return {{"turn", text(figures.turn)},
          {"alive", game.exact_alive()},
          {"born", text(figures.born)},
          {"died", text(figures.died)},
          {"meanBorn", figures.mean_born()},
          {"meanDied", figures.mean_died()},
          {"frozen", figures.frozen()},
          {"sites",
           {{"copies", text(figures.sites.copies)},
            {"mutations", text(figures.sites.mutations)},
            {"poisoned", text(figures.sites.poisoned)},
            {"blocked", text(figures.sites.blocked)},
            {"helped", text(figures.sites.helped)}}},
          {"jump", shortest_jump(scenario, figures.turn)},
          {"genes", genes ? Json(genes->mean) : Json()},
          {"bounds", bounds ? Json(*bounds) : Json()},
          {"edits", session.edits()}};
}

Json explanation_report(Session& session, Position at) {
  const Game* before = session.previous();
  const Explanation why = explain_cell(before, session.game(), at);
  const auto places = [](const CellTurn& turn) {
    Json list = Json::array();
    for (const LiveNeighbour& neighbour : turn.neighbours) list.push_back(neighbour.at);
    return list;
  };
  Json parents = why.last && why.last->outcome == Outcome::born ? places(*why.last) : Json::array();
  if (why.last && why.last->outcome == Outcome::copied) parents.push_back(why.last->origin.value_or(at));
  return {
      {"sentences", in_words(why, session.game().scenario())}, {"neighbours", places(why.next)}, {"parents", parents}};
}

}  // namespace vida::web
