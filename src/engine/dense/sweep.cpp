#include "engine/dense/sweep.h"

#include "engine/dense/patches.h"
#include "engine/dense/scattered.h"

namespace vida {
namespace {

void afflict_newborns(const Turn& turn, const Kernels& kernels, const Band& band, Worker& worker) {
  Storage& storage = turn.storage;
  const std::int64_t words = storage.layout.words;
  const PlaneDraws effects = turn.draws(Stream::effect).plane(storage.layout.origin.plane + band.plane);
  const Word* all_poisoned = worker.sites_up_to(Site::poisoned);  // No newborn is on a contaminated site.
  for_each_band_bit(kernels.chance.words_in_use, band, words, worker.exposed.data(), [&](std::int64_t i, Position at) {
    const std::uint32_t effect = effects.row(storage.layout.origin.row + at.row).at(at.column);
    if ((all_poisoned[i] & bit_of(at.column)) != 0) {
      worker.tally.sites.poisoned += storage.poison(at, effect);
    } else {
      storage.set_genes(at, mutated(storage.genes_at(at), effect, turn.plan.scenario.mutation));
      ++worker.tally.sites.mutations;
    }
  });
}

/// The flags of a band whose words were `old` and are `next`.
TileFlags compare_band(const Word* old, const Word* next, const Band& band, std::int64_t words) {
  const auto differ = [&](std::int64_t first_row, std::int64_t rows) {
    return !std::equal(old + first_row * words, old + (first_row + rows) * words, next + first_row * words);
  };
  if (!differ(0, band.rows)) return 0;
  return kTileStirred | (differ(0, 1) ? kTileTop : 0) | (differ(band.rows - 1, 1) ? kTileBottom : 0);
}

struct Decision {
  Changes changes;
  TileFlags site_flags;
};

/// The stages that decide which cells live.
Decision decide_cells(const Turn& turn, const Kernels& kernels, const Band& band, bool follows, Worker& worker) {
  const Changes by_rule = kernels.bands.apply_rule(turn, band, follows, worker);
  const bool has_states = turn.storage.inert || !turn.storage.fade.empty();
  if (kernels.bands.rule_counts && !has_states && !turn.plan.has_sites) return {by_rule, 0};
  if (has_states) kernels.bands.apply_states(turn, band, worker);
  const TileFlags site_flags = turn.plan.has_sites ? kernels.chance.apply_sites(turn, band, worker) : 0;
  return {kernels.bands.count_changes(turn, band), site_flags};
}

/// Every stage that the game has, while the band is in the cache. Returns the flags for its tile.
TileFlags step_full_band(const Turn& turn, const Kernels& kernels, const Band& band, bool follows, Worker& worker) {
  Storage& storage = turn.storage;
  const std::uint64_t fading_before = worker.tally.fading;
  auto [changes, flags] = decide_cells(turn, kernels, band, follows, worker);
  worker.tally.changes = worker.tally.changes + changes;
  if (changes.born != 0 && storage.genes[0]) kernels.genes.inherit(turn, band, worker);
  if (changes.born != 0 && (turn.plan.has_poison || turn.plan.has_radiation))
    afflict_newborns(turn, kernels, band, worker);
  if (worker.tally.fading != fading_before) flags |= kTileStirred;
  const BandWords words(turn, band);
  return changes == Changes{} ? flags : flags | compare_band(words.alive, words.next, band, words.row);
}

/// The same where oscillators sleep. Keeping the cells of two turns ago to compare with takes time, so it is done only
/// if few of them change or their counts repeat.
TileFlags step_plain_band(const Turn& turn, const Kernels& kernels, Tile tile, bool follows, Worker& worker) {
  Storage& storage = turn.storage;
  const Band band = storage.layout.band_of(tile);
  const BandWords words(turn, band);
  int& busy_turns = storage.ledger.busy_turns(tile);
  const Changes expected = storage.ledger.expected(tile);
  const bool compare = busy_turns == 0 && (storage.stirred.flags(tile) & kTileEdited) == 0;
  const bool was_still = expected == Changes{};
  if (compare && !was_still) std::copy_n(words.next, words.count, worker.replaced.data());
  const Changes found = decide_cells(turn, kernels, band, follows, worker).changes;
  worker.tally.changes = worker.tally.changes + storage.ledger.record(tile, found);
  const bool few = found.born + found.died <= static_cast<std::uint64_t>(words.count);
  busy_turns = few || found == expected ? 0 : 1;
  if (!compare) return kTileChanged;
  if (was_still && found == expected) return 0;
  return compare_band(was_still ? words.alive : worker.replaced.data(), words.next, band, words.row);
}

void step_band(const Turn& turn, const Kernels& kernels, Tile tile, bool follows, Worker& worker) {
  const Layout& layout = turn.storage.layout;
  const Band band = layout.band_of(tile);
  turn.storage.stirring.raise(tile, layout.oscillators_sleep ? step_plain_band(turn, kernels, tile, follows, worker)
                                                             : step_full_band(turn, kernels, band, follows, worker));
  worker.tally.words += band.rows * layout.words;
}

/// Takes each column of the patch's tiles in turn, so that in 3D a band moves on through the planes.
void sweep_bands(const Turn& turn, const Kernels& kernels, const Patch& patch, Worker& worker) {
  const Activity& stirred = turn.storage.stirred;
  const std::int64_t width = patch.end_index - patch.first_index;
  const std::int64_t last_index = turn.storage.layout.tiles_per_line - 1;
  // A word for each column of tiles, with a spare at each side, and in it a bit for each line that a change reached.
  Word* columns = worker.awake.data() + 1;
  bool any_stirred = false;
  for (std::int64_t line = patch.first_line - 1; line <= patch.end_line; ++line) {
    if (!stirred.any_in(line)) continue;
    if (!any_stirred) std::fill_n(columns, width, 0);
    any_stirred = true;
    const Word bit = Word{1} << (line - patch.first_line + 1);
    const TileFlags* flags = stirred.line(line);
    if ((flags[patch.first_index == 0 ? last_index : patch.first_index - 1] & kTileBottom) != 0) columns[0] |= bit;
    if ((flags[patch.end_index > last_index ? 0 : patch.end_index] & kTileTop) != 0) columns[width - 1] |= bit;
    flags += patch.first_index;
    for (std::int64_t i = 0; (i = first_flagged(i, width, flags)) < width; ++i) {
      columns[i - 1] |= (flags[i] & kTileTop) != 0 ? bit : 0;
      columns[i] |= bit;
      columns[i + 1] |= (flags[i] & kTileBottom) != 0 ? bit : 0;
    }
  }
  const Word own_lines = (Word{1} << (patch.end_line - patch.first_line)) - 1;
  for (std::int64_t i = 0; i < width && any_stirred; ++i) {
    const Word awake = (columns[i] | columns[i] >> 1 | columns[i] >> 2) & own_lines;
    for_each_bit(awake, 0, [&](std::int64_t place) {
      const bool follows = (awake << 1 >> place & 1) != 0;
      step_band(turn, kernels, {patch.first_line + place, patch.first_index + i}, follows, worker);
    });
  }
}

void sweep_strips(const Turn& turn, const Kernels& kernels, const Patch& patch, Worker& worker) {
  const Activity& stirred = turn.storage.stirred;
  for (std::int64_t line = patch.first_line; line < patch.end_line; ++line) {
    line = std::max(line, stirred.next_line(line - 1, patch.end_line) - 1);
    if (stirred.any_in(line) || (stirred.line_flags(line - 1) & kTileBottom) != 0 ||
        (stirred.line_flags(line + 1) & kTileTop) != 0) {
      kernels.strips.step_line(turn, line, worker);
    }
  }
}

}  // namespace

void sweep(const Turn& turn, const Kernels& kernels, std::int64_t first_line, std::int64_t end_line,
           std::span<Worker> workers, Peers* peers) {
  if (first_line >= end_line) return;
  const Layout& layout = turn.storage.layout;
  const auto sweep_patch = [&](const Patch& patch, int worker) {
    (layout.strip_words != 0 ? sweep_strips : sweep_bands)(turn, kernels, patch, workers[worker]);
    if (peers != nullptr && worker == 0) peers->progress();
  };
  // Genes are written in place by whole vectors, which a neighbouring patch reads.
  const bool keep_apart = static_cast<bool>(turn.storage.genes[0]);
  for_each_patch(layout, first_line, end_line, static_cast<int>(workers.size()), keep_apart, std::cref(sweep_patch));
}

}  // namespace vida
