#include "engine/dense/strips/strips.h"

#include <algorithm>
#include <utility>

#include "engine/dense/patches.h"

namespace vida {
namespace {

constexpr std::uint64_t kLargeBoard = 1 << 26;
/// A buffer of fewer words stays in the second-level cache anyway.
constexpr std::int64_t kFewestLeapWords = 1 << 15;

}  // namespace

Strips::Strips(Storage& storage, const Kernels& kernels, Peers* peers)
    : Tiling({storage.layout, kStripRows, kernels.strips.lanes}, storage, kernels, peers),
      sleep_{tiles_,
             changed_,
             changing_,
             std::vector<StripRows>(tiles_.slices * tiles_.per_slice),
             std::vector<StripRows>(tiles_.slices * tiles_.per_slice),
             std::vector<SliceSleep>(tiles_.slices),
             {}},
      leap_(storage.layout, kStripRows, 1) {}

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

/// The few slices that are not busy are played too. They can sleep again when the others' busy turns run out.
bool Strips::stays_busy(int turns) const {
  std::int64_t quiet = 0;
  for (const SliceSleep& slice : sleep_.slices) {
    if (slice.busy_turns <= turns && 8 * ++quiet > tiles_.slices) return false;
  }
  return true;
}

int Strips::turns_in_pass(std::uint64_t most, int threads) const {
  const std::int64_t words = storage_.layout.plane_pitch;
  // With a few cells on a large board, even looking at the slices would be much of a turn.
  if (peers_ != nullptr || words < kFewestLeapWords || words_awake_ <= static_cast<std::uint64_t>(words / 2)) return 1;
  int turns = leap_.turns_that_fit(most, threads);
  while (turns > 1 && !stays_busy(turns)) --turns;
  return turns;
}

std::span<const Tally> Strips::play(const Turn& turn, const Pass& pass) {
  const int threads = static_cast<int>(std::min<std::int64_t>(pass.threads, tiles_.slices));
  const int turns = turns_in_pass(pass.most_turns, threads);
  return turns == 1 ? play_one_turn(turn, threads) : leap(turn, pass.alive, turns, threads);
}

std::span<const Tally> Strips::leap(const Turn& turn, std::uint64_t alive, int turns, int threads) {
  const auto play_block = [&](const Turn& own, const LeapBlock& block, int /*thread*/) {
    const ComingRows coming{block.first_layer + block.layers + block.step * Leap::kLag, block.step, turns};
    return kernels_.strips.play_rows(own, {0, block.first_layer, block.layers}, coming);
  };
  const std::span<Tally> tallies = leap_.play(turn, storage_, turns, threads, std::cref(play_block));
  complete_deaths(tallies, alive);
  // Each slice is played whole at least once more, which brings its counts up to date.
  for (SliceSleep& slice : sleep_.slices) slice.busy_turns = std::max(slice.busy_turns - turns, 1);
  wake_all();
  return tallies;
}

std::span<const Tally> Strips::play_one_turn(const Turn& turn, int threads) {
  while (std::ssize(workers_) < threads) workers_.emplace_back().reached.resize(tiles_.per_slice + 2);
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
  end_turn();
  std::swap(sleep_.changed_rows, sleep_.changing_rows);
  tally_ = {};
  for (StripWorker& worker : workers_) tally_ += std::exchange(worker.tally, {});
  tally_.changes = sleep_.repeats.end_turn(tally_.changes);
  words_awake_ = tally_.words;
  return {&tally_, 1};
}

}  // namespace vida
