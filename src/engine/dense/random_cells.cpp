#include "engine/dense/random_cells.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

constexpr std::uint64_t kAllDraws = std::uint64_t{1} << 32;
/// Fewer are drawn sooner than a thread starts.
constexpr std::uint64_t kCellsPerThread = 1 << 17;

}  // namespace

Box random_box(const Scenario& scenario) {
  const Shape shape = scenario.start.box.value_or(scenario.shape);
  return {box_corner(scenario.shape, shape), shape};
}

double expected_random_cells(const Scenario& scenario) {
  const Start& start = scenario.start;
  if (!start.density) return static_cast<double>(start.count.value_or(0));
  const Shape box = random_box(scenario).shape;
  return *start.density * static_cast<double>(box.rows) * static_cast<double>(box.columns) *
         static_cast<double>(box.planes);
}

RandomCells::RandomCells(const Scenario& scenario, const ChanceKernels& kernels, const Box& held, int threads,
                         Peers* peers)
    : scenario_(scenario),
      kernels_(kernels),
      peers_(peers),
      box_(held.overlap(random_box(scenario))),
      first_column_(box_.corner.column - ((box_.corner.column - held.corner.column) & 63)),
      draws_(scenario.seed, Stream::fill, 0),
      founders_(scenario.seed, Stream::founder, 0) {
  if (scenario.start.density) limit_ = std::uint64_t{quota(*scenario.start.density)} << 8;
  if (const std::uint64_t count = scenario.start.count.value_or(0); count != 0) {
    choose_count(count, static_cast<int>(std::clamp<std::uint64_t>(box_.shape.cells() / kCellsPerThread, 1, threads)));
  }
  if (limit_ == 0 && more_.empty()) box_ = {};
}

bool RandomCells::draw(std::int64_t plane, std::int64_t row, Word* alive, std::array<std::uint8_t*, 3> genes) const {
  draw_below(plane, row, limit_, alive);
  for (auto at = std::lower_bound(more_.begin(), more_.end(), Position{row, 0, plane}, comes_before);
       at != more_.end() && at->row == row && at->plane == plane; ++at) {
    alive[(at->column - first_column()) / 64] |= bit_of(at->column - first_column());
  }
  if (std::all_of(alive, alive + words(), [](Word word) { return word == 0; })) return false;
  if (scenario_.has_genes()) {
    kernels_.draw_founders(founders_.row(plane, row).from(first_column()), alive,
                           box_.last().column + 1 - first_column(), genes);
  }
  return true;
}

void RandomCells::draw_below(std::int64_t plane, std::int64_t row, std::uint64_t limit, Word* out) const {
  if (limit == 0) {
    std::fill_n(out, words(), 0);
    return;
  }
  kernels_.draw_at_most(draws_.row(plane, row).from(first_column()), static_cast<std::uint32_t>(limit - 1), words(),
                        out);
  out[0] &= bit_range(box_.corner.column - first_column(), 64);
  out[words() - 1] &= bit_range(0, (box_.last().column - first_column()) % 64 + 1);
}

/// The count's last draw is almost surely close to where its share of the box puts it. So one pass counts the cells
/// below that window and lists the few within it; if the window missed, a wider one is tried.
void RandomCells::choose_count(std::uint64_t count, int threads) {
  const double per_cell = static_cast<double>(kAllDraws) / static_cast<double>(random_box(scenario_).shape.cells());
  const double expected = static_cast<double>(count) * per_cell;
  double margin = 2 * (std::sqrt(static_cast<double>(count)) + 1) * per_cell + 1;
  while (!choose_in_window(count, static_cast<std::uint64_t>(std::max(expected - margin, 0.0)),
                           std::min(static_cast<std::uint64_t>(expected + margin), kAllDraws), threads)) {
    margin *= 4;
  }
}

bool RandomCells::choose_in_window(std::uint64_t count, std::uint64_t low, std::uint64_t high, int threads) {
  struct alignas(64) Found {
    std::uint64_t below = 0;
    std::vector<Word> rows;
    std::vector<Drawn> within;
  };
  std::vector<Found> found(threads);
  parallel_for(box_.empty() ? 0 : box_.shape.planes * box_.shape.rows, threads, [&](std::int64_t job, int worker) {
    const Position first{box_.corner.row + job % box_.shape.rows, first_column(),
                         box_.corner.plane + job / box_.shape.rows};
    Found& own = found[worker];
    own.rows.resize(2 * words());
    draw_below(first.plane, first.row, low, own.rows.data());
    draw_below(first.plane, first.row, high, own.rows.data() + words());
    for (std::int64_t word = 0; word < words(); ++word) {
      own.below += std::popcount(own.rows[word]);
      for_each_bit(own.rows[words() + word] & ~own.rows[word], word, [&](std::int64_t column) {
        const Position at = first + Position{0, column, 0};
        own.within.push_back({draws_.at(at), at});
      });
    }
  });
  std::vector<Drawn> within;
  std::uint64_t below = 0;
  for (const Found& own : found) {
    below += own.below;
    within.insert(within.end(), own.within.begin(), own.within.end());
  }
  below = total(below);
  if (below > count || below + total(within.size()) < count) return false;
  std::sort(within.begin(), within.end(), [](const Drawn& a, const Drawn& b) {
    return a.draw != b.draw ? a.draw < b.draw : comes_before(a.at, b.at);
  });
  within.resize(own_share(within, count - below, low, high));
  limit_ = low;
  for (const Drawn& cell : within) more_.push_back(cell.at);
  std::sort(more_.begin(), more_.end(), comes_before);
  return true;
}

/// How many of this process's sorted cells are among the `wanted` first of all processes'.
std::uint64_t RandomCells::own_share(const std::vector<Drawn>& cells, std::uint64_t wanted, std::uint64_t low,
                                     std::uint64_t high) const {
  if (peers_ == nullptr) return wanted;
  const auto own_below = [&](std::uint64_t limit) -> std::uint64_t {
    return std::partition_point(cells.begin(), cells.end(), [&](const Drawn& cell) { return cell.draw < limit; }) -
           cells.begin();
  };
  while (high - low > 1) {
    const std::uint64_t middle = (low + high) / 2;
    (total(own_below(middle)) <= wanted ? low : high) = middle;
  }
  // The cells that drew `low` are tied, and a lower rank's come first.
  const std::uint64_t sure = own_below(low);
  std::vector<std::uint64_t> ties(peers_->size());
  ties[peers_->rank()] = own_below(high) - sure;
  peers_->sum(ties);
  const std::uint64_t ahead = std::accumulate(ties.begin(), ties.begin() + peers_->rank(), total(sure));
  return sure + std::min(ties[peers_->rank()], wanted - std::min(wanted, ahead));
}

std::uint64_t RandomCells::total(std::uint64_t own) const {
  if (peers_ != nullptr) peers_->sum({&own, 1});
  return own;
}

}  // namespace vida
