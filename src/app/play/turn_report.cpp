#include "app/play/turn_report.h"

#include <fmt/format.h>

#include <utility>

#include "app/console.h"
#include "app/play/page.h"
#include "model/inheritance.h"
#include "model/seed.h"
#include "model/sites.h"
#include "render/caption.h"
#include "render/palette.h"
#include "terminal/paint.h"
#include "terminal/shown_cells.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/explain.h"
#include "vida/presets.h"

namespace vida {
namespace {

constexpr std::string_view kFigureGap = "   ";

std::string jump_text(const Scenario& scenario, std::uint64_t turn) {
  const Position jump = shortest_jump(scenario, turn);
  const auto part = [](std::int64_t ahead) { return ahead == 0 ? "0" : fmt::format("{:+}", ahead); };
  return '(' + part(jump.row) + ", " + part(jump.column) + (scenario.shape.flat() ? "" : ", " + part(jump.plane)) + ')';
}

void say_site_figures(const Scenario& scenario, const Figures& figures) {
  const SiteFigures& sites = figures.sites;
  std::vector<std::string> items;
  const auto add = [&](Site site, std::string text) {
    if (can_appear(scenario.sites, site)) items.push_back(std::move(text));
  };
  add(Site::portal, tr("Portals' jump: {}", jump_text(scenario, figures.turn)));
  add(Site::portal, tr("Copies: {}", grouped(sites.copies)));
  add(Site::radioactive, tr("Mutations: {}", grouped(sites.mutations)));
  add(Site::poisoned, tr("Genes poisoned: {}", grouped(sites.poisoned)));
  add(Site::contaminated, tr("Births blocked: {}", grouped(sites.blocked)));
  add(Site::fertile, tr("Births helped: {}", grouped(sites.helped)));
  if (!items.empty()) say_items(items, kFigureGap);
}

std::string state_in_words(const Game& game, Position at) {
  const Cell cell = game.cell(at);
  switch (cell.state) {
    case State::dead: return tr("dead");
    case State::inert: return tr("inert");
    case State::fading: return tr("fading, {} of {}", int{cell.age}, game.scenario().rule.states - 2);
    case State::alive: break;
  }
  return shown_cells(game, nullptr, at, 1).front().copy ? tr("alive, a portal's copy") : tr("alive");
}

}  // namespace

void say_rules(const Match& match) {
  const Scenario& scenario = match.setup.scenario;
  std::vector<std::string> items{tr("Board: {}", board_text(scenario)),
                                 tr("Rule: {}", to_string(scenario.rule, scenario.shape))};
  if (scenario.has_genes()) {
    // Files and flags know a form by its key alone.
    const std::string name = inheritance_name(scenario.inheritance);
    const std::string_view key = key_of(scenario.inheritance);
    items.push_back(tr("Inheritance: {}", name == key ? name : fmt::format("{} ({})", name, key)));
  }
  if (depends_on_seed(scenario)) items.push_back(tr("Seed: {}", scenario.seed));
  const std::optional<Preset> preset = find_preset(match.preset);
  preset ? say_heading(preset->title + ": " + preset->summary) : say("");
  say_items(items, kFigureGap);
  for (const std::string& paragraph : rule_in_words(scenario)) say(paragraph);
}

void say_what_to_look_for(const Match& match) {
  if (const std::optional<Preset> preset = find_preset(match.preset); preset && preset->is_story()) {
    say_emphasised(preset->look_for);
  }
}

void introduce(Match& match) {
  if (std::exchange(match.introduced, true)) return;
  say_rules(match);
  say(tr("On any turn, type a cell's position to ask why it lives or dies."));
  for (const std::string& note : match.setup.notes) say(note);
  for (const std::string& warning : match.setup.warnings) warn(warning);
}

void say_figures(const Game& game) {
  const Figures& figures = game.figures();
  const std::string alive =
      tr("Live cells: {}", figures.alive < UINT64_MAX ? grouped(figures.alive) : game.exact_alive());
  if (figures.turn == 0) return say(alive);
  say_items({alive, tr("Births: {}", grouped(figures.born)), tr("Deaths: {}", grouped(figures.died)),
             figures.frozen() ? tr("Frozen: yes") : tr("Frozen: no")},
            kFigureGap);
  say_items(
      {tr("Mean births: {}", decimal(figures.mean_born(), 2)), tr("Mean deaths: {}", decimal(figures.mean_died(), 2))},
      kFigureGap);
  say_site_figures(game.scenario(), figures);
  if (figures.alive == 0 && figures.died > 0) say_emphasised(tr("Extinction: the last live cells died in this turn."));
}

void say_cell(const Game* before, const Game& game, Position at) {
  const Explanation explanation = explain_cell(before, game, at);
  const Cell cell = game.cell(at);
  std::vector<std::string> items{tr("Cell {}: {}", position_text(at, game.scenario().shape), state_in_words(game, at))};
  if (cell.state == State::alive && game.scenario().has_genes()) {
    const bool colours = colours_of() != ColourDepth::none;
    items.push_back(tr("Genes: {}, {}, {}", int{cell.genes[0]}, int{cell.genes[1]}, int{cell.genes[2]}) +
                    (colours ? ' ' + painted("  ", {}, gene_colour(cell.genes), colours_of()) : ""));
  }
  const Site site = game.site(at);
  items.push_back(site == Site::plain ? tr("Site: plain") : tr("Site: {}", site_label(site)));
  items.push_back(tr("Live neighbours: {}", explanation.next.neighbours.size()));
  say_items(items, kFigureGap);
  for (const std::string& paragraph : in_words(explanation, game.scenario())) say(paragraph);
}

}  // namespace vida
