#include "engine/dense/leap.h"

#include <algorithm>
#include <utility>

#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

constexpr std::int64_t kPartsPerThread = 4;
/// For each turn. A part must be longer than a wedge, so that wedges do not touch.
constexpr std::int64_t kFewestPartLayers = 2 * Leap::kLag;

/// Calls `visit(first, length)` for each piece of a range that goes round a ring.
template <class Visit>
void for_each_piece(std::int64_t first, std::int64_t end, std::int64_t ring, const Visit& visit) {
  while (first < end) {
    const std::int64_t place = (first + ring) % ring;
    const std::int64_t length = std::min(end - first, ring - place);
    visit(place, length);
    first += length;
  }
}

}  // namespace

Leap::Leap(const Layout& layout, std::int64_t block_layers, std::int64_t block_rows)
    : layers_(layout.shape.flat() ? ceil_div(layout.rows, block_rows) : layout.planes),
      rows_(layout.shape.flat() ? block_rows : layout.rows),
      block_layers_(block_layers),
      block_rows_(block_rows),
      row_lag_(layout.shape.flat() ? 0 : kWidestVector) {}

int Leap::turns_that_fit(std::uint64_t most, int threads) const {
  const auto room = static_cast<std::uint64_t>(layers_ / threads / kFewestPartLayers);
  return static_cast<int>(std::clamp<std::uint64_t>(std::min(most, room), 1, kLongestLeap));
}

void Leap::for_each_block(Trapezoid layers, int turns, const std::function<void(const LeapBlock&)>& visit) const {
  const std::int64_t ring = row_lag_ == 0 ? rows_ : round_up(rows_, row_lag_);
  const std::int64_t last = turns - 1;
  for (std::int64_t window = 0; window < ring + 2 * last * row_lag_; window += block_rows_) {
    for (std::int64_t front = layers.first; front < layers.end + last * (kLag - layers.narrowing);
         front += block_layers_) {
      for (int step = 0; step < turns; ++step) {
        const std::int64_t lag = step * row_lag_;
        const auto visit_layers = [&](std::int64_t layer, std::int64_t count) {
          for_each_piece(std::max(window - lag, lag), std::min(window + block_rows_ - lag, ring + lag), ring,
                         [&](std::int64_t row, std::int64_t rows) {
                           visit({step, layer, count, row, std::min(rows, rows_ - row)});
                         });
        };
        for_each_piece(std::max(front - step * kLag, layers.first + step * layers.narrowing),
                       std::min(front + block_layers_ - step * kLag, layers.end - step * layers.narrowing), layers_,
                       visit_layers);
      }
    }
  }
}

std::span<Tally> Leap::play(const Turn& turn, Grid& grid, int turns, int threads, const PlayBlock& play_block) {
  Grid swapped = grid;
  std::swap(swapped.alive, swapped.next);
  sums_.assign(threads, {});
  const std::int64_t parts =
      threads == 1 ? 1 : threads * std::min(layers_ / threads / turns / kFewestPartLayers, kPartsPerThread);
  for (const bool wedges : {false, true}) {
    parallel_for(parts, threads, [&](std::int64_t part, int thread) {
      const std::int64_t border = layers_ * part / parts;
      const Trapezoid layers =
          wedges ? Trapezoid{border, border, -kLag} : Trapezoid{border, layers_ * (part + 1) / parts, kLag};
      for_each_block(layers, turns, [&](const LeapBlock& block) {
        Changes& sum = sums_[thread].by_step[block.step];
        const Turn own{turn.plan, block.step % 2 == 0 ? grid : swapped, turn.sites, turn.number + block.step,
                       block.step > 0};
        sum = sum + play_block(own, block, thread);
      });
    });
  }
  if (turns % 2 != 0) std::swap(grid.alive, grid.next);

  tallies_.assign(turns, {});
  for (int step = 0; step < turns; ++step) {
    for (const ThreadSums& sums : sums_) tallies_[step].changes = tallies_[step].changes + sums.by_step[step];
    tallies_[step].words = grid.layout.planes * grid.layout.rows * grid.layout.words;
  }
  return tallies_;
}

void complete_deaths(std::span<Tally> tallies, std::uint64_t alive) {
  for (Tally& tally : tallies) {
    tally.changes.died += alive;
    alive += tally.changes.born - tally.changes.died;
  }
}

}  // namespace vida
