#include "engine/dense/leap.h"

#include "system/parallel.h"

namespace vida {
namespace {

/// A buffer of fewer words stays in the second-level cache anyway.
constexpr std::int64_t kFewestLeapWords = 1 << 15;
constexpr std::int64_t kPartsPerThread = 4;

/// The few lines that are not busy are played too. They can sleep again when the others' busy turns run out.
bool stays_busy(const Storage& storage, int turns) {
  std::int64_t quiet = 0;
  for (std::int64_t line = 0; line < storage.layout.lines; ++line) {
    if (storage.ledger.busy_turns({line, 0}) < turns && 8 * ++quiet > storage.layout.lines) return false;
  }
  return true;
}

}  // namespace

int turns_to_leap(const Storage& storage, std::uint64_t most, int threads) {
  const Layout& layout = storage.layout;
  if (layout.strip_words == 0 || storage.halos[0].alive || layout.plane_pitch < kFewestLeapWords) return 1;
  // Every thread needs a part that is longer than a wedge.
  const auto room = static_cast<std::uint64_t>(layout.lines / threads / 2);
  int turns = (static_cast<int>(std::min({most, room, std::uint64_t{kLongestLeap}})) - 1) / 2 * 2 + 1;
  while (turns > 1 && !stays_busy(storage, turns)) turns -= 2;
  return turns;
}

void leap(const Turn& turn, const Kernels& kernels, int turns, std::span<Worker> workers) {
  const std::int64_t lines = turn.storage.layout.lines;
  const int threads = static_cast<int>(workers.size());
  const std::int64_t parts = threads == 1 ? 1 : threads * std::min(lines / threads / turns / 2, kPartsPerThread);
  // No part ends with the last line. That may be a single row, and a vector that reads it then touches the line before.
  const auto border_of = [&](std::int64_t part) { return 1 + lines * part / parts; };
  const auto play = [&](std::int64_t unwrapped, int step, ComingLine coming, Worker& worker) {
    const std::int64_t line = (unwrapped + lines) % lines;
    const Changes found = kernels.strips.play_line(turn, line, step, coming);
    if (step + 1 == turns) return record_whole_line(turn.storage, line, turns, found, worker.tally);
    worker.leapt[step] = worker.leapt[step] + found;
  };
  const auto play_part = [&](std::int64_t part, int worker) {
    const std::int64_t first = border_of(part);
    for (std::int64_t front = first; front < border_of(part + 1); ++front) {
      for (int step = 0; step < turns && front - step >= first + step; ++step)
        play(front - step, step, {front + 1, step, turns}, workers[worker]);
    }
  };
  const auto play_wedge = [&](std::int64_t part, int worker) {
    const std::int64_t border = border_of(part);
    for (int step = 1; step < turns; ++step) {
      for (std::int64_t line = border - step; line < border + step; ++line) {
        const std::int64_t coming = line + 1 < border + step ? line + 1 : border - step - 1;
        play(line, step, {coming}, workers[worker]);
      }
    }
  };
  parallel_for(parts, threads, std::cref(play_part));
  parallel_for(parts, threads, std::cref(play_wedge));
}

void record_whole_line(Storage& storage, std::int64_t line, int turns, Changes last, Tally& tally) {
  int& busy_turns = storage.ledger.busy_turns({line, 0});
  busy_turns = std::max(busy_turns - turns, 0);
  storage.stirring.set_line(line, kTileChanged);
  tally.changes = tally.changes + storage.ledger.record({line, 0}, last);
  tally.words += storage.layout.band_of_line(line).rows * storage.layout.words;
}

}  // namespace vida
