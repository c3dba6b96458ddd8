#include "engine/dense/patches.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <vector>

#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

/// Enough that threads finish at nearly the same time.
constexpr std::int64_t kPatchesPerThread = 16;

/// An axis of tiles cut into nearly equal parts.
struct Cut {
  /// A `thin_end` shares its part with the tile before, so that the parts on either side do not touch through it.
  Cut(std::int64_t first_tile, std::int64_t end_tile, std::int64_t wanted, bool thin_end)
      : first(first_tile),
        size(end_tile - first_tile),
        parts(std::min(wanted, thin_end && size > 1 ? size - 1 : size)) {}

  std::int64_t start(std::int64_t part) const { return first + size * part / parts; }

  std::int64_t first;
  std::int64_t size;
  std::int64_t parts;
};

/// They are numbered row by row.
struct Patches {
  Cut along;
  Cut across;

  std::int64_t size() const { return along.parts * across.parts; }
  std::int64_t row(std::int64_t number) const { return number / across.parts; }
  std::int64_t column(std::int64_t number) const { return number % across.parts; }
  Patch patch(std::int64_t number) const {
    return {along.start(row(number)), along.start(row(number) + 1), across.start(column(number)),
            across.start(column(number) + 1)};
  }
  /// One of four, which a patch's neighbours do not have, except across the wrap of an odd number of parts.
  std::int64_t colour(std::int64_t number) const { return row(number) % 2 * 2 + column(number) % 2; }
  /// In rising order, each with the number of the patch whose first corner it is. Few patches across repeat them.
  std::array<std::int64_t, 4> corners(std::int64_t number) const {
    std::array<std::int64_t, 4> found{};
    for (int i = 0; i < 4; ++i) {
      found[i] = (row(number) + i / 2) % along.parts * across.parts + (column(number) + i % 2) % across.parts;
    }
    std::sort(found.begin(), found.end());
    return found;
  }
};

Patches cut_up(const Tiles& tiles, std::int64_t first_slice, std::int64_t end_slice, int threads, bool keep_apart) {
  const bool flat = tiles.flat;
  const bool thin_end = keep_apart && tiles.ends_thin;
  // Cutting between planes sums two of them twice, and cutting between bands costs nothing, so that comes first.
  const std::int64_t wanted = threads == 1 ? 1 : threads * kPatchesPerThread;
  const std::int64_t fewest_slice_parts = ceil_div(end_slice - first_slice, kMostPatchSlices);
  const Cut across(0, tiles.per_slice, flat ? 1 : ceil_div(wanted, fewest_slice_parts), thin_end);
  const std::int64_t slice_parts = flat ? wanted : ceil_div(wanted / (keep_apart ? 1 : 4), across.parts);
  return {{first_slice, end_slice, std::max(fewest_slice_parts, slice_parts), thin_end && flat}, across};
}

/// Each thread takes its own run of patches a colour at a time, so that one who comes to help it seldom has to wait.
std::vector<std::int64_t> scattered_order(const Patches& patches, int threads) {
  std::vector<std::int64_t> order(patches.size());
  std::iota(order.begin(), order.end(), 0);
  // Runs lie one after another along the axis with more parts, where they touch least.
  if (patches.across.parts > patches.along.parts) {
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return patches.column(a) < patches.column(b); });
  }
  const auto run = [&](int worker) { return order.begin() + patches.size() * worker / threads; };
  for (int worker = 0; worker < threads; ++worker) {
    std::stable_sort(run(worker), run(worker + 1),
                     [&](auto a, auto b) { return patches.colour(a) < patches.colour(b); });
  }
  return order;
}

}  // namespace

void for_each_patch(const Tiles& tiles, std::int64_t first_slice, std::int64_t end_slice, int threads, bool keep_apart,
                    const std::function<void(const Patch& patch, int worker)>& work) {
  if (first_slice >= end_slice) return;
  keep_apart = keep_apart && threads > 1;
  const Patches patches = cut_up(tiles, first_slice, end_slice, threads, keep_apart);
  if (!keep_apart) {
    const auto take = [&](std::int64_t job, int worker) { work(patches.patch(job), worker); };
    return parallel_for(patches.size(), threads, std::cref(take));
  }
  const std::vector<std::int64_t> order = scattered_order(patches, threads);
  // Patches that touch share a corner. All take theirs in rising order, so none can wait for another in a circle.
  std::vector<std::mutex> locks(patches.size());
  parallel_for(patches.size(), threads, [&](std::int64_t job, int worker) {
    const auto corners = patches.corners(order[job]);
    std::array<std::unique_lock<std::mutex>, 4> held;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (i == 0 || corners[i] != corners[i - 1]) held[i] = lock_briefly_held(locks[corners[i]]);
    }
    work(patches.patch(order[job]), worker);
  });
}

}  // namespace vida
