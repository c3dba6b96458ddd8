// A cell as a terminal shows it: with its site, and what the last turn did to it.
#pragma once

#include <cstdint>
#include <vector>

#include "render/palette.h"
#include "vida/game.h"

namespace vida {

enum class Change : std::uint8_t { none, born, died };

constexpr Colour kBornColour = kDarkPalette.newborn;
constexpr Colour kDiedColour = kDarkPalette.died;

struct ShownCell {
  Cell cell;
  Site site = Site::plain;
  bool copy = false;
  Change change = Change::none;
};

/// That many cells of a row, from `first` on. Changes are marked if there is `before`, the game one turn earlier.
std::vector<ShownCell> shown_cells(const Game& game, const Game* before, Position first, std::int64_t columns);

/// The one ASCII character that tells most about it. A site's letter is a capital if a live cell is on it.
char cell_symbol(const ShownCell& shown);

/// The colour of an empty site's letter. Where sites are many, they recede behind the cells.
Colour site_ink(const Scenario& scenario, Site site);

/// A cell's colour, made lighter if its genes are too dark to tell from a dead cell.
Colour screen_colour(const Scenario& scenario, Cell cell);

}  // namespace vida
