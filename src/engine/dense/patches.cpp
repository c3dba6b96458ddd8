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

/// Its patches are numbered row by row.
struct Grid {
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
  /// In rising order, each with the number of the patch whose first corner it is. A narrow grid repeats them.
  std::array<std::int64_t, 4> corners(std::int64_t number) const {
    std::array<std::int64_t, 4> found{};
    for (int i = 0; i < 4; ++i) {
      found[i] = (row(number) + i / 2) % along.parts * across.parts + (column(number) + i % 2) % across.parts;
    }
    std::ranges::sort(found);
    return found;
  }
};

Grid cut_up(const Layout& layout, std::int64_t first_line, std::int64_t end_line, int threads, bool keep_apart) {
  const bool flat = layout.shape.flat();
  const bool thin_end = keep_apart && layout.ends_thin();
  // Cutting between planes sums two of them twice, and cutting between bands costs nothing, so that comes first.
  const std::int64_t wanted = threads == 1 ? 1 : threads * kPatchesPerThread;
  const std::int64_t fewest_line_parts = ceil_div(end_line - first_line, kMostPatchLines);
  const Cut across(0, layout.tiles_per_line, flat ? 1 : ceil_div(wanted, fewest_line_parts), thin_end);
  const std::int64_t line_parts = flat ? wanted : ceil_div(wanted / (keep_apart ? 1 : 4), across.parts);
  return {{first_line, end_line, std::max(fewest_line_parts, line_parts), thin_end && flat}, across};
}

/// Each thread takes its own run of patches a colour at a time, so that one who comes to help it seldom has to wait.
std::vector<std::int64_t> scattered_order(const Grid& grid, int threads) {
  std::vector<std::int64_t> order(grid.size());
  std::iota(order.begin(), order.end(), 0);
  // Runs lie one after another along the axis with more parts, where they touch least.
  if (grid.across.parts > grid.along.parts) {
    std::ranges::stable_sort(order, {}, [&](std::int64_t number) { return grid.column(number); });
  }
  const auto run = [&](int worker) { return order.begin() + grid.size() * worker / threads; };
  for (int worker = 0; worker < threads; ++worker) {
    std::ranges::stable_sort(run(worker), run(worker + 1), {},
                             [&](std::int64_t number) { return grid.colour(number); });
  }
  return order;
}

}  // namespace

void for_each_patch(const Layout& layout, std::int64_t first_line, std::int64_t end_line, int threads, bool keep_apart,
                    const std::function<void(const Patch& patch, int worker)>& work) {
  keep_apart = keep_apart && threads > 1;
  const Grid grid = cut_up(layout, first_line, end_line, threads, keep_apart);
  if (!keep_apart) {
    const auto take = [&](std::int64_t job, int worker) { work(grid.patch(job), worker); };
    return parallel_for(grid.size(), threads, std::cref(take));
  }
  const std::vector<std::int64_t> order = scattered_order(grid, threads);
  // Patches that touch share a corner. All take theirs in rising order, so none can wait for another in a circle.
  std::vector<std::mutex> locks(grid.size());
  parallel_for(grid.size(), threads, [&](std::int64_t job, int worker) {
    const auto corners = grid.corners(order[job]);
    std::array<std::unique_lock<std::mutex>, 4> held;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (i == 0 || corners[i] != corners[i - 1]) held[i] = lock_briefly_held(locks[corners[i]]);
    }
    work(grid.patch(order[job]), worker);
  });
}

}  // namespace vida
