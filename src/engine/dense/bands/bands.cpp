#include "engine/dense/bands/bands.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/dense/bands/copy_exchange.h"
#include "system/parallel.h"

namespace vida {
namespace {

/// After so many turns in passes of several, a single one looks whether any of the board can sleep.
constexpr int kTurnsWhenAllBusy = 255;
/// Packing takes about a turn's time.
constexpr std::uint64_t kFewestPackedTurns = 4;
/// A smaller board comes quickly enough from the caches.
constexpr std::int64_t kFewestLeapWords = 1 << 18;
constexpr std::int64_t kFewestLeapWordsWithGenes = 1 << 14;
/// With more turns, the rows that lag would outweigh the window.
constexpr std::uint64_t kLongestSolidLeap = 8;
/// A leap's block takes about 256 kB in its two buffers. It sums two planes again each time that it moves on.
constexpr std::int64_t kBlockPlanes = 16;
constexpr std::int64_t kBlockWordsPerPlane = 1024;

/// The flags of a band whose words were `old` and are `next`.
TileFlags compare_band(const Word* old, const Word* next, const Band& band, std::int64_t words) {
  const auto differ = [&](std::int64_t first_row, std::int64_t rows) {
    return !std::equal(old + first_row * words, old + (first_row + rows) * words, next + first_row * words);
  };
  if (!differ(0, band.rows)) return 0;
  return kTileChanged | (differ(0, 1) ? kTileTop : 0) | (differ(band.rows - 1, 1) ? kTileBottom : 0);
}

/// Kernels write whole vectors, so a block starts on one. The thinner a flat board's layers, the fewer rows lag.
Leap leap_for(const Layout& layout, const Tiles& tiles) {
  const std::int64_t layer_rows = kWidestVector / std::gcd(tiles.words, kWidestVector);
  if (tiles.flat) return {layout, tiles.band_rows / layer_rows, layer_rows};
  return {layout, kBlockPlanes,
          round_up(std::max<std::int64_t>(kBlockWordsPerPlane / tiles.words, 32), tiles.band_rows)};
}

bool leaps_pay(const Plan& plan, const Grid& grid) {
  const std::int64_t words = grid.layout.planes * grid.layout.plane_pitch;
  if (plan.only_rule) return words >= kFewestLeapWords;
  // The other forms write whole vectors of genes, which may reach into another thread's rows.
  return copies_genes(plan.scenario) && grid.layout.shape.flat() && !plan.has_sites && grid.states == 2 &&
         words >= kFewestLeapWordsWithGenes;
}

}  // namespace

Bands::Bands(Storage& storage, const Kernels& kernels, Peers* peers, const Plan& plan, bool tall)
    : Tiling({storage.layout, band_rows(storage.layout, tall), storage.layout.words}, storage, kernels, peers),
      leap_(leap_for(storage.layout, tiles_)),
      leaps_(peers == nullptr && leaps_pay(plan, storage)) {
  if (plan.only_rule) sleep_ = {tiles_.slices * tiles_.per_slice, 0};
  if (storage.has_genes() && storage.marks == nullptr) genes_ = {tiles_.slices * tiles_.per_slice, 0};
  if (peers == nullptr && PackedBoard::suits(plan.scenario)) packed_.emplace(plan);
  if (peers == nullptr && Lineages::suits(plan)) lineages_.emplace(plan, kernels, storage.layout);
}

double Bands::bytes_needed(const Layout& layout, int threads) {
  const Tiles tiles(layout, band_rows(layout, false), layout.words);
  return tiles.count() * (2 + sizeof(BandGenes)) + 3 * static_cast<double>(tiles.slices) +
         std::min<double>(threads, tiles.count()) * Worker::bytes_needed(layout);
}

void Bands::reset() {
  for (Tile tile; tile.slice < tiles_.slices; ++tile.slice) {
    if (!in_use(tile.slice)) continue;
    for (tile.index = 0; tile.index < tiles_.per_slice; ++tile.index) {
      if (sleep_) sleep_[number_of(tile)] = {};
      if (genes_) genes_[number_of(tile)] = {};
    }
  }
  repeats_ = {};
  busy_turns_ = 0;
  Tiling::reset();
}

void Bands::add_gene_sums(std::int64_t slice, GeneSums& sums) const {
  for (Tile tile{slice, 0}; tile.index < tiles_.per_slice; ++tile.index) {
    if (!genes_ || !genes_[number_of(tile)].known || (changed_.flags(tile) & kTileEdited) != 0) {
      kernels_.genes.add_gene_sums(storage_, storage_.alive, tiles_.band_of(tile), sums);
      continue;
    }
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += genes_[number_of(tile)].sums[i];
  }
}

[[gnu::always_inline]] inline BandOutcome Bands::decide(const Turn& turn, const Band& band, bool follows,
                                                        Worker& worker) const {
  const Changes by_rule = kernels_.bands.apply_rule(turn, band, follows, worker);
  const bool rule_decides = storage_.inert == nullptr && storage_.states == 2 && !turn.plan.has_sites;
  if (!rule_decides) return decide_band(turn, kernels_, band, worker);
  return {kernels_.bands.rule_counts ? by_rule : kernels_.bands.count_changes(turn, band)};
}

int Bands::turns_in_pass(std::uint64_t most, int threads) const {
  most = std::min<std::uint64_t>(most, busy_turns_);
  if (packed_) return most < kFewestPackedTurns ? 1 : static_cast<int>(most);
  if (lineages_ && lineages_->pays(most, threads)) return static_cast<int>(std::min<std::uint64_t>(most, kPlotMargin));
  return leaps_ ? leap_.turns_that_fit(tiles_.flat ? most : std::min(most, kLongestSolidLeap), threads) : 1;
}

std::uint64_t Bands::turns_in_time_of(std::uint64_t single_turns, int threads) const {
  const bool traces = busy_turns_ > 0 && lineages_ && lineages_->pays(single_turns, threads);
  return traces ? Lineages::turns_in_time_of(single_turns) : single_turns;
}

std::span<const Tally> Bands::play(const Turn& turn, const Pass& pass) {
  const int threads = static_cast<int>(std::min<double>(pass.threads, tiles_.count()));
  while (std::ssize(threads_) < threads) {
    Worker worker(storage_.layout, turn.plan);
    Pages<Word> replaced(worker.band_words, 0);
    threads_.push_back({std::move(worker), std::move(replaced), std::vector<Word>(tiles_.per_slice + 2), {}});
  }
  const int turns = turns_in_pass(pass.most_turns, threads);
  if (turns == 1) return play_one_turn(turn, pass, threads);
  const std::span<const Tally> tallies = packed_ ? packed_->play(turn, turns) : leap(turn, pass.alive, turns, threads);
  const Tally& last = tallies.back();
  busy_turns_ = last.changes.born + last.changes.died > last.words / 4 ? busy_turns_ - turns : 0;
  wake_all();
  return tallies;
}

std::span<const Tally> Bands::leap(const Turn& turn, std::uint64_t alive, int turns, int threads) {
  if (turns > kLongestLeap) {
    const std::span<Tally> tallies = lineages_->play(turn, storage_, turns, threads);
    complete_deaths(tallies, alive);
    return tallies;
  }
  const bool counts_births = !tiles_.flat && !kernels_.bands.rule_counts && storage_.inert == nullptr;
  const auto play_band = [&](const Turn& own, const Band& band, bool follows, int step, Worker& worker) {
    if (!counts_births) return decide(own, band, follows, worker).changes;
    kernels_.bands.apply_rule(own, band, follows, worker);
    return kernels_.bands.count_births(own, band, needs_population(step, turns));
  };
  const auto play_block = [&](const Turn& own, const LeapBlock& block, int thread) {
    Worker& worker = threads_[thread].worker;
    if (tiles_.flat) {
      const std::int64_t row = block.first_layer * block.rows;
      const Band band{0, row, std::min(block.layers * block.rows, tiles_.rows - row)};
      const Changes changes = decide(own, band, false, worker).changes;
      if (storage_.has_genes()) kernels_.genes.inherit(own, band, 1, worker);
      return changes;
    }
    Changes changes;
    for (std::int64_t row = 0; row < block.rows; row += tiles_.band_rows) {
      for (std::int64_t plane = 0; plane < block.layers; ++plane) {
        const Band band{block.first_layer + plane, block.first_row + row, std::min(tiles_.band_rows, block.rows - row)};
        changes = changes + play_band(own, band, plane > 0, block.step, worker);
      }
    }
    return changes;
  };
  const std::span<Tally> tallies = leap_.play(turn, storage_, turns, threads, std::cref(play_block));
  if (counts_births) complete_deaths(tallies, alive);
  return tallies;
}

std::span<const Tally> Bands::play_one_turn(const Turn& turn, const Pass& pass, int threads) {
  summing_genes_ = pass.sums_genes;
  const auto play_slices = [&](std::int64_t first, std::int64_t end, Peers* waiting) {
    const auto play_one = [&](const Patch& patch, int thread) {
      play_patch(turn, patch, threads_[thread]);
      if (waiting != nullptr && thread == 0) waiting->progress();
    };
    // Genes are written in place by whole vectors, which a neighbouring patch reads.
    for_each_patch(tiles_, first, end, threads, storage_.has_genes(), std::cref(play_one));
  };
  play_slab(std::cref(play_slices));
  if (storage_.marks != nullptr) {
    const Marks marks(turn, kernels_, tiles_, changing_, pass.remember_copies);
    const auto settle = [&](std::int64_t slice, int thread) {
      marks.settle_slice(slice, threads_[thread].marks, threads_[thread].worker.tally);
    };
    parallel_for(tiles_.slices, threads, std::cref(settle));
    if (peers_ != nullptr && turn.plan.has_portals) exchange_copies(marks, *peers_, threads_.front().worker.tally);
  }
  end_turn();
  tally_ = {};
  std::int64_t busy_bands = 0;
  for (Thread& thread : threads_) {
    tally_ += std::exchange(thread.worker.tally, {});
    busy_bands += std::exchange(thread.busy_bands, 0);
  }
  busy_turns_ = static_cast<double>(busy_bands) >= (packed_ ? 0.25 : 0.875) * tiles_.count() ? kTurnsWhenAllBusy : 0;
  if (turn.plan.only_rule) tally_.changes = repeats_.end_turn(tally_.changes);
  return {&tally_, 1};
}

// Takes each column of the patch's tiles in turn, so that in 3D a band moves on through the planes. A column is a word,
// with a bit for each slice from the one before the patch to the one after it:
//
//   slice         -1  0  1  2  3  4  5    the patch has slices 0 to 4
//   reached        .  .  .  1  .  .  1    the tile changed, or the facing edge of the one above or below it
//   reached        .  .  .  1  .  .  1
//   reached >> 1   .  .  1  .  .  1  .
//   reached >> 2   .  1  .  .  1  .  .
//   or-ed          .  1  1  1  1          bit k is now slice k, so 1, 2, 3 and 4 are awake
void Bands::play_patch(const Turn& turn, const Patch& patch, Thread& thread) {
  const std::int64_t width = patch.end_index - patch.first_index;
  Word* reached = thread.reached.data() + 1;  // With a spare at each side.
  bool any_changed = false;
  for (std::int64_t slice = patch.first_slice - 1; slice <= patch.end_slice; ++slice) {
    if (!changed_.any_in(slice)) continue;
    if (!std::exchange(any_changed, true)) std::fill_n(reached, width, 0);
    const Word bit = Word{1} << (slice - patch.first_slice + 1);
    const TileFlags* flags = changed_.in_slice(slice);
    if ((flags[tiles_.wrapped_index(patch.first_index - 1)] & kTileBottom) != 0) reached[0] |= bit;
    if ((flags[tiles_.wrapped_index(patch.end_index)] & kTileTop) != 0) reached[width - 1] |= bit;
    flags += patch.first_index;
    for (std::int64_t i = 0; (i = first_flagged(i, width, flags)) < width; ++i) {
      reached[i - 1] |= (flags[i] & kTileTop) != 0 ? bit : 0;
      reached[i] |= bit;
      reached[i + 1] |= (flags[i] & kTileBottom) != 0 ? bit : 0;
    }
  }
  const Word own_slices = (Word{1} << (patch.end_slice - patch.first_slice)) - 1;
  for (std::int64_t i = 0; i < width && any_changed; ++i) {
    const Word awake = (reached[i] | reached[i] >> 1 | reached[i] >> 2) & own_slices;
    for_each_bit(awake, 0, [&](std::int64_t place) {
      const bool follows = (awake << 1 >> place & 1) != 0;
      const bool followed = (awake >> place & 2) != 0;
      const Tile tile{patch.first_slice + place, patch.first_index + i};
      const Band band = tiles_.band_of(tile);
      changing_.raise(tile, turn.plan.only_rule ? play_only_rule(turn, tile, follows, thread)
                                                : play_every_stage(turn, tile, follows, followed, thread));
      thread.worker.tally.words += band.rows * tiles_.words;
    });
  }
}

TileFlags Bands::play_every_stage(const Turn& turn, Tile tile, bool follows, bool followed, Thread& thread) {
  const Band band = tiles_.band_of(tile);
  Worker& worker = thread.worker;
  const auto [changes, restless, marked] = decide(turn, band, follows, worker);
  worker.tally.changes = worker.tally.changes + changes;
  if (storage_.has_genes()) give_genes(turn, tile, changes.born != 0, followed, thread);
  const TileFlags flags = (restless ? kTileChanged : 0) | (marked ? kTileMarked : 0);
  const BandWords words(turn, band);
  thread.busy_bands += changes.born + changes.died > static_cast<std::uint64_t>(words.count / 4) ? 1 : 0;
  return changes == Changes{} ? flags : flags | compare_band(words.alive, words.next, band, words.row);
}

void Bands::give_genes(const Turn& turn, Tile tile, bool has_newborns, bool followed, Thread& thread) {
  const int waiting = thread.band_waits ? 1 : 0;
  thread.band_waits = turn.plan.inherits_in_pairs && has_newborns && followed && waiting == 0;
  if (thread.band_waits) return;
  const Tile first{tile.slice - waiting, tile.index};
  const int planes = waiting + (has_newborns ? 1 : 0);
  if (planes > 0) kernels_.genes.inherit(turn, tiles_.band_of(first), planes, thread.worker);
  if (has_newborns) afflict_newborns(turn, kernels_, tiles_.band_of(tile), thread.worker);
  for (Tile done = first; genes_ && done.slice <= tile.slice; ++done.slice) {
    BandGenes& genes = genes_[number_of(done)];
    if (summing_genes_ || genes.known) genes = {{}, summing_genes_};
    if (summing_genes_) kernels_.genes.add_gene_sums(storage_, storage_.next, tiles_.band_of(done), genes.sums);
  }
}

// Keeping the cells of two turns ago to compare with takes time, so it is done only if few of them change or their
// counts repeat.
TileFlags Bands::play_only_rule(const Turn& turn, Tile tile, bool follows, Thread& thread) {
  const Band band = tiles_.band_of(tile);
  const BandWords words(turn, band);
  BandSleep& sleep = sleep_[number_of(tile)];
  const Changes expected = repeats_.expected(sleep.only_in);
  const bool compare = !sleep.busy && (changed_.flags(tile) & kTileEdited) == 0;
  const bool was_still = expected == Changes{};
  if (compare && !was_still) std::copy_n(words.next, words.count, thread.replaced.data());
  const Changes found = decide(turn, band, follows, thread.worker).changes;
  thread.worker.tally.changes = thread.worker.tally.changes + repeats_.record(sleep.only_in, found);
  sleep.busy = found.born + found.died > static_cast<std::uint64_t>(words.count) && found != expected;
  thread.busy_bands += sleep.busy ? 1 : 0;
  if (!compare) return kTileAllChanged;
  if (was_still && found == expected) return 0;
  return compare_band(was_still ? words.alive : thread.replaced.data(), words.next, band, words.row);
}

}  // namespace vida
