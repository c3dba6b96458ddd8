#include "engine/dense/strips/strips.h"

#include <algorithm>
#include <utility>

#include "engine/dense/patches.h"

namespace vida {
namespace {

constexpr std::uint64_t kLargeBoard = 1 << 26;

}  // namespace

Strips::Strips(Storage& storage, const Kernels& kernels, Peers* peers)
    : Tiling({storage.layout, kStripRows, kernels.strips.lanes}, storage, kernels, peers),
      sleep_{tiles_,
             changed_,
             changing_,
             std::vector<StripRows>(tiles_.slices * tiles_.per_slice),
             std::vector<StripRows>(tiles_.slices * tiles_.per_slice),
             std::vector<SliceSleep>(tiles_.slices),
             {}} {}

std::optional<std::int64_t> Strips::row_pitch(const Scenario& scenario, int lanes) {
  if (!scenario.shape.flat() || !has_only_rule(scenario) || !scenario.start.inert.empty()) return std::nullopt;
  const std::int64_t words = ceil_div(scenario.shape.columns, 64);
  const std::int64_t padded = staggered(round_up(words, lanes));
  // Strips are the faster with up to a third of padding, but on a large board that would be too much memory.
  const bool little = scenario.shape.cells() < kLargeBoard ? padded * 3 <= words * 4 : padded * 6 <= words * 7;
  return little ? std::optional(padded) : std::nullopt;
}

double Strips::bytes_needed(const Layout& layout) {
  const Tiles tiles(layout, kStripRows, kWidestVector);
  return tiles.count() * 2 * (1 + sizeof(StripRows)) + static_cast<double>(tiles.slices) * (3 + sizeof(SliceSleep));
}

void Strips::reset() {
  std::fill(sleep_.slices.begin(), sleep_.slices.end(), SliceSleep());
  sleep_.repeats = {};
  Tiling::reset();
}

std::span<const Tally> Strips::play(const Turn& turn, const Pass& pass) {
  const int threads = static_cast<int>(std::min<std::int64_t>(pass.threads, tiles_.slices));
  while (std::ssize(workers_) < threads) workers_.emplace_back().reached.resize(tiles_.per_slice + 2);
  // Even asking would be much of a turn on a large board with a few cells.
  const bool mostly_awake = words_awake_ > static_cast<std::uint64_t>(storage_.layout.plane_pitch / 2);
  const int turns = mostly_awake ? turns_to_leap(pass.most_turns, threads) : 1;
  turns == 1 ? play_one_turn(turn, threads) : leap(turn, turns, threads);
  end_turn();
  std::swap(sleep_.changed_rows, sleep_.changing_rows);

  std::fill_n(tallies_.begin(), turns, Tally());
  Tally& last = tallies_[turns - 1];
  for (StripWorker& worker : workers_) {
    for (int step = 0; step + 1 < turns; ++step) {
      tallies_[step].changes = tallies_[step].changes + std::exchange(worker.leapt[step], {});
    }
    last += std::exchange(worker.tally, {});
  }
  last.changes = sleep_.repeats.end_turn(last.changes);
  words_awake_ = last.words;
  return {tallies_.data(), static_cast<std::size_t>(turns)};
}

void Strips::play_one_turn(const Turn& turn, int threads) {
  const auto play_slices = [&](std::int64_t first, std::int64_t end, Peers* waiting) {
    const auto play_patch = [&](const Patch& patch, int thread) {
      for (std::int64_t slice = patch.first_slice; slice < patch.end_slice; ++slice) {
        slice = std::max(slice, changed_.next_slice(slice - 1, patch.end_slice) - 1);
        if (changed_.any_in(slice) || (changed_.slice_flags(slice - 1) & kTileBottom) != 0 ||
            (changed_.slice_flags(slice + 1) & kTileTop) != 0) {
          kernels_.strips.play_slice(turn, sleep_, slice, workers_[thread]);
        }
      }
      if (waiting != nullptr && thread == 0) waiting->progress();
    };
    for_each_patch(tiles_, first, end, threads, false, std::cref(play_patch));
  };
  play_slab(std::cref(play_slices));
}

}  // namespace vida
