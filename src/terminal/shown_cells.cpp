#include "terminal/shown_cells.h"

#include <algorithm>

#include "model/sites.h"

namespace vida {

std::vector<ShownCell> shown_cells(const Game& game, const Game* before, Position first, std::int64_t columns) {
  Row row;
  Row earlier;
  std::vector<Site> sites(static_cast<std::size_t>(columns));
  game.read_part(first, columns, row);
  game.read_sites(first, sites);
  if (before != nullptr) before->read_part(first, columns, earlier);
  std::vector<ShownCell> cells;
  cells.reserve(sites.size());
  for (const Site site : sites) {
    const std::int64_t column = std::ssize(cells);
    const bool alive = Row::has(row.alive, column);
    const bool changed = before != nullptr && alive != Row::has(earlier.alive, column);
    const Change change = alive ? Change::born : Change::died;
    cells.push_back({row.cell(column), site, Row::has(row.copies, column), changed ? change : Change::none});
  }
  return cells;
}

char cell_symbol(const ShownCell& shown) {
  const State state = shown.cell.state;
  if (shown.copy) return '@';
  if (shown.change != Change::none) return shown.change == Change::born ? '+' : '-';
  if (state == State::inert) return 'X';
  if (state == State::fading) return '~';
  return (state == State::alive ? "#CVFPR" : ".cvfpr")[static_cast<std::size_t>(shown.site)];
}

Colour site_ink(const Scenario& scenario, Site site) {
  constexpr double kCommonChance = 0.03;
  if (site == Site::plain) return kLineColour;
  const bool common = scenario.sites.*kSiteKinds[kind_index(site)].chance > kCommonChance;
  return mix(kLineColour, site_colour(site), common ? 0.4F : 1.0F);
}

Colour screen_colour(const Scenario& scenario, Cell cell) {
  constexpr int kDimmest = 64;
  const Colour colour = cell_colour(scenario, cell);
  if (cell.state != State::alive) return colour;
  const int brightness = std::max(luminance(colour), std::max({colour.red, colour.green, colour.blue}) / 2);
  const auto lifted = [&](int part) { return static_cast<std::uint8_t>(part + std::max(kDimmest - brightness, 0)); };
  return {lifted(colour.red), lifted(colour.green), lifted(colour.blue)};
}

}  // namespace vida
