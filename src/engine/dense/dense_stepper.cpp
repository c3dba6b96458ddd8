#include "engine/dense/dense_stepper.h"

#include <algorithm>
#include <mutex>

#include "engine/dense/bands/bands.h"
#include "engine/dense/bands/copy_exchange.h"
#include "engine/dense/random_cells.h"
#include "engine/dense/strips/strips.h"
#include "model/geometry.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// With this share of live cells, hardly a tile or a page is empty.
constexpr double kFullDensity = 1.0 / 256;

Layout layout_for(const Scenario& scenario, Slab slab, int lanes) {
  return {scenario.shape, scenario.edges, slab, Strips::row_pitch(scenario, lanes).value_or(0)};
}

void check_processes(const Scenario& scenario, int processes) {
  const Shape shape = scenario.shape;
  if (processes > layer_count(shape)) {
    throw InputError(shape.flat() ? tr("each process needs a row of its own: a {} board can use at most {}, not {}",
                                       shape_text(shape), shape.rows, processes)
                                  : tr("each process needs a plane of its own: a {} board can use at most {}, not {}",
                                       shape_text(shape), shape.planes, processes));
  }
  const bool exits_fit = rows_per_layer(shape) * shape.columns <= std::int64_t{1} << kExitBits;
  if (!exits_fit && can_appear(scenario.sites, Site::portal)) {
    throw InputError(
        tr("with portals and several processes a plane can have at most 2^{} cells: use more planes, and smaller ones",
           kExitBits));
  }
}

}  // namespace

DenseStepper::DenseStepper(Scenario game_scenario, GameOptions game_options, Peers* peers, const Kernels& kernels)
    : TurnStepper(std::move(game_scenario), game_options),
      peers_(peers),
      kernels_(kernels),
      storage_(layout_for(scenario(), slab_of(scenario().shape, peers), kernels.strips.lanes), scenario().rule.states,
               GridNeeds(scenario(), options()), peers != nullptr),
      plan_(scenario(), storage_.layout, kernels.strips.lanes) {
  cut_into_tiles(nullptr);
}

double DenseStepper::bytes_needed(const Scenario& scenario, const GameOptions& options, Slab slab, bool shared) {
  const Layout layout = layout_for(scenario, slab, kWidestVector);
  const int threads = options.threads > 0 ? options.threads : usable_cores();
  return Storage::bytes_needed(layout, GridNeeds(scenario, options), shared) + Seams::bytes_needed(layout) +
         (Strips::row_pitch(scenario, kWidestVector) ? Strips::bytes_needed(layout)
                                                     : Bands::bytes_needed(layout, threads));
}

void DenseStepper::check_sharing(const Scenario& scenario, const GameOptions& options, Peers& peers) {
  const Shape shape = scenario.shape;
  check_processes(scenario, peers.size());
  const double needed = bytes_needed(scenario, options, {0, ceil_div(layer_count(shape), peers.size())}, true);
  std::uint64_t short_of_memory = needed > static_cast<double>(usable_memory(peers.on_this_machine())) ? 1 : 0;
  peers.sum({&short_of_memory, 1});
  if (short_of_memory == 0) return;
  throw InputError(
      tr("a {} board needs {} of memory in each of {} processes, which is more than {} of them can have: use "
         "more machines or a smaller size",
         shape_text(shape), byte_size(needed), peers.size(), short_of_memory));
}

bool DenseStepper::is_full(double alive) const {
  return alive >= kFullDensity * static_cast<double>(scenario().shape.cells());
}

void DenseStepper::cut_into_tiles(const Tiling* old) {
  std::unique_ptr<Tiling> tiling;
  if (Strips::row_pitch(scenario(), kernels_.strips.lanes)) {
    tiling = std::make_unique<Strips>(storage_, kernels_, peers_);
  } else {
    const bool tall = full_ && !scenario().has_genes();
    tiling = std::make_unique<Bands>(storage_, kernels_, peers_, plan_, tall);
  }
  for (std::int64_t slice = 0; old != nullptr && slice < old->tiles().slices; ++slice) {
    if (old->in_use(slice)) tiling->wake_slice(slice);
  }
  tiling_ = std::move(tiling);
  wake_if_born_from_nothing();
}

void DenseStepper::wake_if_born_from_nothing() {
  expect_awake(all_words());
  if ((plan_.birth_counts & counts(0)) != 0) tiling_->wake_all();
}

void DenseStepper::expect_cells(Position corner, const Box& box, std::uint64_t alive) {
  storage_.origin = corner;
  plan_.seams.are_dead = true;
  storage_.expect_full(is_full(static_cast<double>(alive)));
  note_edit(alive);
  const std::int64_t last = tiling_->tiles().tile_of(box.last() - corner).slice;
  for (std::int64_t slice = tiling_->tiles().tile_of(box.corner - corner).slice; slice <= last; ++slice) {
    tiling_->wake_slice(slice);
  }
}

std::unique_ptr<Stepper> DenseStepper::clone() const {
  auto copy = std::make_unique<DenseStepper>(scenario(), options(), peers_, kernels_);
  copy->storage_.expect_full(full_);
  for (std::int64_t slice = 0; slice < tiling_->tiles().slices; ++slice) {
    if (!tiling_->in_use(slice)) continue;
    copy->storage_.copy_band(storage_, tiling_->tiles().band_of_slice(slice));
    copy->tiling_->wake_slice(slice);
  }
  copy->set_figures(figures());
  return copy;
}

std::span<const Tally> DenseStepper::play(const Pass& pass) {
  if (!std::exchange(played_, true) && full_ != is_full(static_cast<double>(figures().alive))) {
    full_ = !full_;
    storage_.expect_full(full_);
    if (!scenario().shape.flat()) cut_into_tiles(tiling_.get());
  }
  Pass own = pass;
  own.sums_genes =
      pass.most_turns == 1 && genes_were_summed_.load(std::memory_order_relaxed) && genes_were_summed_.exchange(false);
  return tiling_->play({plan_, storage_, sites(), pass.first_turn}, own);
}

void DenseStepper::forget_copies() {
  // A copy changes its tile, so only those slices can have any.
  for (std::int64_t slice = 0; slice < tiling_->tiles().slices; ++slice) {
    if (!tiling_->has_changed(slice)) continue;
    const Band band = tiling_->tiles().band_of_slice(slice);
    std::fill_n(storage_.copies + storage_.layout.word_index(band.plane, band.row), band.rows * storage_.layout.pitch,
                0);
  }
}

void DenseStepper::erase_cells() {
  for (std::int64_t slice = 0; slice < tiling_->tiles().slices; ++slice) {
    if (tiling_->in_use(slice)) storage_.erase_band(tiling_->tiles().band_of_slice(slice));
  }
  tiling_->reset();
  wake_if_born_from_nothing();
}

void DenseStepper::draw_random_cells(const Scenario& game) {
  // Huge pages must be asked for before the cells are written.
  if (!played_ && is_full(expected_random_cells(game))) storage_.expect_full(true);
  const RandomCells random(game, kernels_.chance, storage_.box(), options().threads, peers_);
  const Box& box = random.box();
  const auto fill_slice = [&](std::int64_t slice, int /*worker*/) {
    const Band band = tiling_->tiles().band_of_slice(slice);
    const Box part = box.overlap({storage_.origin + Position{band.row, 0, band.plane}, {band.rows, kMaxSide, 1}});
    for (std::int64_t row = part.corner.row; !part.empty() && row <= part.last().row; ++row) {
      const Position own = Position{row, random.first_column(), part.corner.plane} - storage_.origin;
      std::array<std::uint8_t*, 3> genes{};
      for (int gene = 0; gene < 3 && storage_.has_genes(); ++gene) {
        genes[gene] = storage_.genes[gene] + storage_.layout.gene_index(own);
      }
      if (random.draw(part.corner.plane, row, storage_.alive + storage_.layout.word_index(own), genes)) {
        tiling_->wake(own, box.last().column + 1 - own.column);
      }
    }
  };
  parallel_for(tiling_->tiles().slices, threads_for(box.shape.cells() / 8), std::cref(fill_slice));
}

void DenseStepper::for_each_stretch(const Box& box, const StretchVisitor& visit) const {
  const Box part = box.overlap(storage_.box());
  if (part.empty()) return;
  const Position first = part.corner - storage_.origin;
  const Position last = part.last() - storage_.origin;
  const Tiles& tiles = tiling_->tiles();
  for (std::int64_t slice = tiles.slice_of(first.plane, first.row), end = tiles.slice_of(last.plane, last.row);
       slice <= end; ++slice) {
    if (!tiling_->in_use(slice)) continue;
    const Band band = tiles.band_of_slice(slice);
    for (std::int64_t row = std::max(first.row, band.row); row <= std::min(last.row, band.row + band.rows - 1); ++row) {
      visit(storage_.stretch(band.plane, row));
    }
  }
}

void DenseStepper::after_edit(const Edit& edit, Position first, std::int64_t length) {
  if (!edit.changed) return;
  tiling_->wake(first, length);
  note_edit(edit.gained);
}

void DenseStepper::write_run(Position first, std::int64_t length, Cell cell) {
  const Position own = first - storage_.origin;
  if (storage_.box().contains(first)) after_edit(storage_.write_run(own, length, cell), own, length);
}

void DenseStepper::write_part(Position first, std::int64_t columns, const Row& cells) {
  const Position own = first - storage_.origin;
  if (storage_.box().contains(first)) after_edit(storage_.write_part(own, columns, cells, 0), own, columns);
}

/// Calls `add(slice, sums)` for every slice in use, and returns the total over all processes.
template <class Sums, class Add>
Sums DenseStepper::sum_slices(const Add& add) const {
  Sums total{};
  std::mutex lock;
  const auto sum_slice = [&](std::int64_t slice, int /*worker*/) {
    if (!tiling_->in_use(slice)) return;
    Sums own{};
    add(slice, own);
    const auto locked = lock_briefly_held(lock);
    for (std::size_t i = 0; i < own.size(); ++i) total[i] += own[i];
  };
  parallel_for(tiling_->tiles().slices, threads_for(all_words()), std::cref(sum_slice));
  sum(total);
  return total;
}

std::uint64_t DenseStepper::count_alive() const {
  return sum_slices<std::array<std::uint64_t, 1>>([&](std::int64_t slice, auto& sums) {
    const Band band = tiling_->tiles().band_of_slice(slice);
    const Layout& layout = storage_.layout;
    sums[0] =
        kernels_.bands.count_bits(storage_.alive + layout.word_index(band.plane, band.row), band.rows * layout.pitch);
  })[0];
}

std::uint64_t DenseStepper::hash(bool with_genes) const {
  return sum_slices<std::array<std::uint64_t, 1>>([&](std::int64_t slice, auto& sums) {
    const Band band = tiling_->tiles().band_of_slice(slice);
    for (std::int64_t row = band.row; row < band.row + band.rows; ++row) {
      sums[0] += hash_of(storage_.stretch(band.plane, row), scenario().shape, with_genes);
    }
  })[0];
}

GeneSums DenseStepper::gene_sums() const {
  genes_were_summed_ = true;
  return sum_slices<GeneSums>([&](std::int64_t slice, GeneSums& sums) { tiling_->add_gene_sums(slice, sums); });
}

}  // namespace vida
