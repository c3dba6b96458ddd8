// What the tiles of a map hold, taken together.
#pragma once

#include <optional>

#include "engine/dense/kernels/kernels.h"
#include "engine/open/tile_map.h"
#include "engine/stepper.h"

namespace vida {

/// As Stepper::for_each_stretch. With `only_alive`, a tile's row without live cells is left out.
void for_each_stretch_of(const TileMap& map, const Box& box, bool only_alive, const StretchVisitor& visit);
std::optional<Box> bounds_of(const TileMap& map);
GeneSums gene_sums_of(const TileMap& map, const GeneKernels& kernels);

}  // namespace vida
