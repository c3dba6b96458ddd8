// A board's voxels for a screen, at a cost that a budget bounds however large the board is.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "render/cube/cube.h"
#include "vida/game.h"

namespace vida {

/// The voxels of a box, for a cube about `side` pixels wide. A budget is about how many bytes of a board with edges may
/// be read; beyond it, evenly spaced cells stand for the others. Nothing if `stop`, asked between rows, says so;
/// it is only for a board with edges, whose box is the whole board.
std::optional<Voxels> screen_voxels(const Game& game, const Box& box, Cut cut, int side, std::uint64_t budget,
                                    const std::function<bool()>& stop = {});
/// Whether screen_voxels would skip cells.
bool voxels_are_sampled(const Scenario& scenario, std::uint64_t budget);

}  // namespace vida
