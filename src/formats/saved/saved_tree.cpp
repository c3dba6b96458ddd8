#include "formats/saved/saved_tree.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "formats/io/little_endian.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// The numbers, the tree that is made of them and the game's own copy.
constexpr std::size_t kMemoryPerLeaf = 48;
constexpr std::size_t kMemoryPerPart = 24;

// Most parts of a chaotic board are met once, in order, and this makes each of those the same byte.
constexpr std::uint64_t kNextNewPart = 1;

Position tree_centre(Shape home) { return {home.rows / 2, home.columns / 2, home.planes / 2}; }

void put_level(const std::vector<std::uint32_t>& parts, ChunkCutter& out) {
  out.add(little_endian(parts.size(), 8));
  std::uint64_t newest = 0;
  for (const std::uint64_t part : parts) {
    out.add_varying(part == 0 ? 0 : part == newest + 1 ? kNextNewPart : part + 1);
    newest = std::max(newest, part);
  }
}

std::vector<std::uint32_t> take_level(ChunkStream& in) {
  std::vector<std::uint32_t> parts;
  std::uint64_t newest = 0;
  for (std::size_t left = in.length(kMemoryPerPart); left > 0; --left) {
    const std::uint64_t code = in.varying();
    const std::uint64_t part = code == 0 ? 0 : code == kNextNewPart ? newest + 1 : code - 1;
    if (part > UINT32_MAX) in.file().refuse_damaged(tr("its board is wrong"));
    parts.push_back(static_cast<std::uint32_t>(part));
    newest = std::max(newest, part);
  }
  return parts;
}

}  // namespace

void encode_tree(const Game& game, ChunkCutter& out) {
  const TreeNodes nodes = Tree(game).nodes(tree_centre(game.scenario().shape));
  out.add(little_endian(nodes.leaves.size(), 8));
  for (const std::uint64_t leaf : nodes.leaves) out.add(little_endian(leaf, 8));
  out.add_byte(static_cast<std::uint8_t>(nodes.levels.size()));
  for (const std::vector<std::uint32_t>& parts : nodes.levels) put_level(parts, out);
}

Tree decode_tree(ChunkStream& in, Shape home) {
  TreeNodes nodes;
  nodes.flat = home.flat();
  nodes.centre = tree_centre(home);
  for (std::size_t left = in.length(kMemoryPerLeaf); left > 0; --left) nodes.leaves.push_back(in.number(8));
  for (int left = in.byte(); left > 0; --left) nodes.levels.push_back(take_level(in));
  try {
    return Tree(nodes);
  } catch (const InputError& error) {
    in.file().refuse_damaged(error.what());
  }
}

}  // namespace vida
