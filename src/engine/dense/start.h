// The board at turn 0.
#pragma once

#include "engine/dense/engine.h"

namespace vida {

/// The random cells, the pattern and the listed live cells, on an empty board.
void place_live_cells(Engine& engine);
void place_inert_cells(Engine& engine);

}  // namespace vida
