// A plane of a board for a screen, at a cost that a budget bounds however large the board is.
#pragma once

#include <cstdint>
#include <functional>

#include "terminal/screen.h"
#include "terminal/screen_viewport.h"
#include "vida/game.h"

namespace vida {

struct PlaneStyle {
  bool blocks = true;  ///< Half blocks; otherwise plain characters, which also need no colours.
  bool sites = true;
  bool changes = false;

  friend bool operator==(const PlaneStyle&, const PlaneStyle&) = default;
};

struct PlaneReading {
  /// About how many bytes of a board with edges may be read. Beyond it, evenly spaced rows stand for the others.
  std::uint64_t budget = UINT64_MAX;
  /// The game one turn earlier, without which no change is marked.
  const Game* before = nullptr;
  /// Asked between rows of pixels. Those that are left stay empty.
  std::function<bool()> stop{};
};

/// Zoomed out, a pixel has the mean colour of its live cells and is as bright as they are dense; one is enough to show.
/// In 3D without edges it then stands for as many planes as rows.
Screen plane_screen(const Game& game, const Viewport& viewport, PlaneStyle style, const PlaneReading& reading = {});
/// Whether plane_screen would skip rows.
bool plane_is_sampled(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget);

}  // namespace vida
