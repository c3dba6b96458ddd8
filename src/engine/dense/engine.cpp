#include "engine/dense/engine.h"

#include <array>

#include "engine/dense/halo.h"
#include "engine/dense/leap.h"
#include "engine/dense/marks.h"
#include "engine/dense/sweep.h"
#include "system/machine.h"

namespace vida {
namespace {

/// About 30 microseconds of work, ten times the cost of starting and joining a thread's share.
constexpr std::uint64_t kWordsPerThread = 1 << 14;

Slab slab_here(Shape shape, const Peers* peers) {
  return peers == nullptr ? slab_of(shape, 0, 1) : slab_of(shape, peers->rank(), peers->size());
}

GameOptions with_threads(GameOptions options) {
  if (options.threads <= 0) options.threads = usable_cores();
  return options;
}

}  // namespace

Engine::Engine(Scenario scenario, GameOptions options, const Kernels& kernels)
    : scenario_(std::move(scenario)),
      options_(with_threads(options)),
      kernels_(kernels),
      storage_(scenario_, Layout(scenario_, slab_here(scenario_.shape, options.peers), kernels.strips.lanes), options),
      plan_(scenario_, storage_.layout, kernels.strips.lanes),
      sites_(scenario_, 0),
      words_awake_(storage_.layout.planes * storage_.layout.plane_pitch) {
  // Otherwise a tile stays asleep until a cell is put in it or next to it.
  if ((plan_.birth_counts & counts(0)) != 0) {
    for (std::int64_t line = 0; line < storage_.layout.lines; ++line) {
      storage_.stirred.set_line(line, kTileChanged | kTileEdited);
    }
  }
}

Engine::Engine(const Engine& other) : Engine(other.scenario_, other.options_, other.kernels_) {
  storage_.copy_from(other.storage_);
  set_figures(other.figures_);
  words_awake_ = other.words_awake_;
}

double Engine::bytes_needed(const Scenario& scenario, Slab slab, const GameOptions& options) {
  const Layout layout(scenario, slab, kWidestVector);
  const double tiles = static_cast<double>(layout.lines) * static_cast<double>(layout.tiles_per_line);
  const double workers = std::min<double>(with_threads(options).threads, tiles);
  return Storage::bytes_needed(scenario, layout, options) + Seams::bytes_needed(layout) +
         workers * Worker::bytes_needed(layout);
}

void Engine::set_figures(const Figures& figures) {
  figures_ = figures;
  sites_.set_turn(figures.turn);
}

int Engine::threads_for(std::uint64_t words) const {
  return static_cast<int>(std::clamp<std::uint64_t>(words / kWordsPerThread, 1, options_.threads));
}

void Engine::sum(std::span<std::uint64_t> values) const {
  if (options_.peers != nullptr) options_.peers->sum(values);
}

void Engine::advance(std::uint64_t turns) {
  if (turns == 0) return;
  forget_copies();
  Tally all;
  Tally last;
  bool changed_before_last = figures_.quiet_turns == 0;
  std::uint64_t played = 0;
  const auto count_turn = [&](const Tally& tally) {
    if (played++ > 0) changed_before_last = !last.quiet();
    last = tally;
    all += tally;
  };
  while (played < turns) {
    const std::span<Worker> workers = workers_for_turn();
    // Even asking would be much of a turn on a large board with a few cells.
    const bool mostly_awake = 2 * words_awake_ > static_cast<std::uint64_t>(storage_.layout.plane_pitch);
    const int pass = mostly_awake ? turns_to_leap(storage_, turns - played, static_cast<int>(workers.size())) : 1;
    const Tally tally = play_pass(figures_.turn + played + 1, pass, played + 1 == turns && storage_.copies, workers);
    for (int step = 0; step + 1 < pass; ++step) {
      Tally leapt;
      for (Worker& worker : workers) leapt.changes = leapt.changes + std::exchange(worker.leapt[step], {});
      count_turn(leapt);
    }
    count_turn(tally);
  }
  // Processes add up their counts once a call, however many turns it plays.
  const SiteFigures& did = last.sites;
  std::array<std::uint64_t, 11> sums{all.changes.born, all.changes.died,    last.changes.born, last.changes.died,
                                     !last.quiet(),    changed_before_last, did.copies,        did.mutations,
                                     did.poisoned,     did.blocked,         did.helped};
  sum(sums);
  const auto [all_born, all_died, born, died, changed, changed_before, copies, mutations, poisoned, blocked, helped] =
      sums;
  figures_.turn += turns;
  sites_.set_turn(figures_.turn);
  figures_.alive += all_born - all_died;
  figures_.total_born += all_born;
  figures_.total_died += all_died;
  figures_.born = born;
  figures_.died = died;
  figures_.quiet_turns = changed != 0 ? 0 : (changed_before != 0 ? 1 : 2);
  figures_.sites = {copies, mutations, poisoned, blocked, helped};
}

Tally Engine::play_pass(std::uint64_t number, int turns, bool remember_copies, std::span<Worker> workers) {
  if (plan_.has_sites) sites_.set_turn(number);
  const Turn turn{plan_, storage_, sites_, number};
  turns == 1 ? sweep_slab(turn, workers) : leap(turn, kernels_, turns, workers);
  if (storage_.marks) settle_marks(turn, kernels_, remember_copies, workers, options_.peers);
  storage_.end_turn();
  Tally tally;
  for (Worker& worker : workers) tally += std::exchange(worker.tally, {});
  if (storage_.layout.oscillators_sleep) tally.changes = storage_.ledger.end_turn(tally.changes);
  words_awake_ = tally.words;
  return tally;
}

std::span<Worker> Engine::workers_for_turn() {
  const Layout& layout = storage_.layout;
  // Rough costs against a 3D turn with only a rule, in halves.
  const std::uint64_t cost =
      (layout.shape.flat() ? 1 : 2) + (scenario_.has_genes() ? 12 : 0) + (plan_.has_sites ? 12 : 0);
  const auto count = std::min<std::size_t>(threads_for(words_awake_ * cost / 2), layout.lines * layout.tiles_per_line);
  while (workers_.size() < count) workers_.emplace_back(layout);
  return {workers_.data(), count};
}

void Engine::sweep_slab(const Turn& turn, std::span<Worker> workers) {
  const std::int64_t lines = storage_.layout.lines;
  if (options_.peers == nullptr) {
    storage_.stirred.copy_line(lines - 1, -1);
    storage_.stirred.copy_line(0, lines);
    sweep(turn, kernels_, 0, lines, workers);
    return;
  }
  // The last row is being sent, so the line before a flat board's last waits too: see Layout::ends_thin.
  const std::int64_t interior_end = std::max<std::int64_t>(lines - (scenario_.shape.flat() ? 2 : 1), 1);
  HaloExchange halos(storage_, *options_.peers);
  sweep(turn, kernels_, 1, interior_end, workers, options_.peers);
  halos.finish();
  sweep(turn, kernels_, 0, 1, workers);
  sweep(turn, kernels_, interior_end, lines, workers);
}

void Engine::forget_copies() {
  if (!storage_.copies) return;
  // A copy stirs its tile, so only those lines can have any.
  for (std::int64_t line = 0; line < storage_.layout.lines; ++line) {
    if (!storage_.stirred.any_in(line)) continue;
    const Band band = storage_.layout.band_of_line(line);
    std::fill_n(&storage_.copies[storage_.layout.word_index(band.plane, band.row)], band.rows * storage_.layout.pitch,
                0);
  }
}

}  // namespace vida
