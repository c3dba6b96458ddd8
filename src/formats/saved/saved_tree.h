// The cells of a saved game of two states without edges or genes, as HashLife's tree.
#pragma once

#include "formats/saved/saved_chunks.h"
#include "vida/game.h"
#include "vida/tree.h"

namespace vida {

void encode_tree(const Game& game, ChunkCutter& out);

Tree decode_tree(ChunkStream& in, Shape home);

}  // namespace vida
