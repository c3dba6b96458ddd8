// How a sweep's tiles are shared among threads.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/dense/layout.h"

namespace vida {

/// With the lines before and after it, a patch's lines fit in the bits of a word.
constexpr std::int64_t kMostPatchLines = 62;

/// Cuts the lines from `first_line` up to `end_line` into patches, and calls `work(patch, worker)` once for each, as
/// parallel_for does. With `keep_apart`, two patches that touch, even at a corner or across the wrap, are never worked
/// on at once.
void for_each_patch(const Layout& layout, std::int64_t first_line, std::int64_t end_line, int threads, bool keep_apart,
                    const std::function<void(const Patch& patch, int worker)>& work);

}  // namespace vida
