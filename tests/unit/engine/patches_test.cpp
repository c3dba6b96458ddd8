// Patches cover a turn's tiles, and those that are kept apart are never worked on side by side.
#include "engine/dense/patches.h"

#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <thread>

namespace vida::test {
namespace {

/// Whether two ranges on a ring of that size overlap or meet.
bool touch(std::int64_t first, std::int64_t end, std::int64_t other_first, std::int64_t other_end, std::int64_t size) {
  const auto meet = [&](std::int64_t shift) { return first <= other_end + shift && other_first + shift <= end; };
  return meet(-size) || meet(0) || meet(size);
}

TEST(Threads, TakeEveryTileOnceAndKeepNeighboursApart) {
  for (const Shape shape : {Shape{1000, 2000, 1}, {17, 2000, 1}, {41, 2000, 50}, {300, 2000, 2}, {9, 9, 200}}) {
    const Layout layout(shape, Edges::wrap, slab_of(shape, 0, 1));
    const Tiles tiles(layout, shape.flat() ? 16 : 8, layout.words);
    for (const int threads : {2, 3, 7}) {
      std::mutex lock;
      std::map<int, Patch> running;
      std::vector<int> visits(tiles.slices * tiles.per_slice);
      for_each_patch(tiles, 0, tiles.slices, threads, true, [&](const Patch& patch, int worker) {
        std::unique_lock held(lock);
        EXPECT_LE(patch.end_slice - patch.first_slice, kMostPatchSlices);
        for (const auto& [other_worker, other] : running) {
          EXPECT_FALSE(touch(patch.first_slice, patch.end_slice, other.first_slice, other.end_slice, tiles.slices) &&
                       touch(patch.first_index, patch.end_index, other.first_index, other.end_index, tiles.per_slice));
        }
        running[worker] = patch;
        for (std::int64_t slice = patch.first_slice; slice < patch.end_slice; ++slice) {
          for (std::int64_t i = patch.first_index; i < patch.end_index; ++i) ++visits[slice * tiles.per_slice + i];
        }
        held.unlock();
        std::this_thread::sleep_for(std::chrono::microseconds(200));  // Lets the others start theirs meanwhile.
        held.lock();
        running.erase(worker);
      });
      EXPECT_EQ(visits, std::vector<int>(visits.size(), 1));
    }
  }
}

}  // namespace
}  // namespace vida::test
