// A board's cells for a screen, at a cost that a budget bounds however large the board is.
#pragma once

#include <cstdint>

#include "render/cube/cube.h"
#include "terminal/screen.h"
#include "terminal/screen_viewport.h"
#include "vida/game.h"

namespace vida {

struct PlaneStyle {
  bool blocks = true;  ///< Half blocks; otherwise plain characters, which also need no colours.
  bool sites = true;

  friend bool operator==(const PlaneStyle&, const PlaneStyle&) = default;
};

/// A budget is about how many bytes of the board may be read. Beyond it, evenly spaced rows stand for the others.
constexpr std::uint64_t kWholeBoardBudget = UINT64_MAX;

/// Zoomed out, a pixel has the mean colour of its live cells and is as bright as they are dense; one is enough to show.
Screen plane_screen(const BoardView& board, const Viewport& viewport, PlaneStyle style, std::uint64_t budget);
/// Whether plane_screen would skip rows.
bool plane_is_sampled(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget);

/// The board's voxels for a cube about `side` pixels wide.
Voxels screen_voxels(const BoardView& board, Cut cut, int side, std::uint64_t budget);
/// Whether screen_voxels would skip cells.
bool voxels_are_sampled(const Scenario& scenario, std::uint64_t budget);

/// A cell's colour, made lighter if its genes are too dark to tell from a dead cell.
Colour screen_colour(const Scenario& scenario, Cell cell);

/// The character for a site or a cell. A capital stands for a live cell on the site.
char32_t screen_symbol(Site site, bool alive = false);
char32_t screen_symbol(State state);

}  // namespace vida
