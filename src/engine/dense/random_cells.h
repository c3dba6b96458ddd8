// The random cells of the start, by density or by exact count.
#pragma once

#include "engine/dense/engine.h"

namespace vida {

/// On an empty board.
void place_random_cells(Engine& engine);

}  // namespace vida
