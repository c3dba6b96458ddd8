// The cells of a saved game without edges, as runs: each is told from the one before, so that they compress well.
#pragma once

#include "formats/saved/saved_chunks.h"
#include "vida/game.h"

namespace vida {

void encode_runs(const Game& game, ChunkCutter& out);

/// Writes them into a blank game.
void decode_runs(ChunkStream& in, Game& game);

}  // namespace vida
