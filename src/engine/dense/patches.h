// How a turn's tiles are shared among threads.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/dense/tiles.h"

namespace vida {

/// A rectangle of tiles.
struct Patch {
  std::int64_t first_slice = 0;
  std::int64_t end_slice = 0;
  std::int64_t first_index = 0;
  std::int64_t end_index = 0;
};

/// With the slices before and after it, a patch's slices fit in the bits of a word.
constexpr std::int64_t kMostPatchSlices = 62;

/// Cuts the slices from `first_slice` up to `end_slice` into patches, and calls `work(patch, worker)` once for each, as
/// parallel_for does. With `keep_apart`, two patches that touch, even at a corner or across the wrap, are never worked
/// on at once.
void for_each_patch(const Tiles& tiles, std::int64_t first_slice, std::int64_t end_slice, int threads, bool keep_apart,
                    const std::function<void(const Patch& patch, int worker)>& work);

}  // namespace vida
