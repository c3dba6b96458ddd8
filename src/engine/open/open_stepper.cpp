#include "engine/open/open_stepper.h"

#include <algorithm>
#include <utility>

#include "engine/dense/random_cells.h"
#include "engine/open/brick_stepper.h"
#include "engine/open/tile_stepper.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// A few parts take less time than the bookkeeping of a pass, so a pass goes on until it has played so many words.
constexpr std::uint64_t kWordsPerPass = 1 << 16;
constexpr std::uint64_t kMostTurnsInPass = 64;
/// Empty parts are kept until there are this many more than twice the others, as a pattern often comes back to them.
constexpr std::size_t kSpareParts = 32;
/// The system is asked how much memory is left each time that the parts have grown by an eighth and by this much.
constexpr std::size_t kBytesBetweenChecks = 16 << 20;

constexpr std::uint64_t kFewestWalledWords = 1 << 13;
/// Tiles pay more for their halos with genes.
constexpr std::uint64_t kFewestWalledWordsWithGenes = 1 << 9;
/// Moving to a walled board and back takes about as long as so many turns gain there.
constexpr std::uint64_t kFewestWalledTurns = 8;
constexpr int kTurnsBetweenMeasures = 32;

/// The tiles of a few gliders do not count.
bool is_enough_for_walls(const Scenario& scenario, std::uint64_t awake_words, std::uint64_t alive) {
  const bool crowded_genes = scenario.has_genes() && alive >= awake_words / 2;
  return awake_words >= (crowded_genes ? kFewestWalledWordsWithGenes : kFewestWalledWords);
}

std::size_t bytes_per_part(const Scenario& scenario, const GameOptions& options) {
  return BrickStepper::suits(scenario) ? BrickMap::kBytesPerBrick : TileMap::bytes_per_tile(scenario, options);
}

}  // namespace

std::unique_ptr<OpenStepper> OpenStepper::make(Scenario scenario, GameOptions options) {
  if (BrickStepper::suits(scenario)) return std::make_unique<BrickStepper>(std::move(scenario), options);
  return std::make_unique<TileStepper>(std::move(scenario), options);
}

OpenStepper::OpenStepper(Scenario game_scenario, GameOptions game_options)
    : TurnStepper(std::move(game_scenario), game_options),
      plan_(scenario(), TileMap::tile_layout(scenario().shape.flat()), kernels_.strips.lanes),
      most_turns_in_pass_(oscillators_sleep(scenario()) ? kMostTurnsInPass : 1),
      part_bytes_(bytes_per_part(scenario(), options())),
      parts_with_room_(kBytesBetweenChecks / part_bytes_) {}

Shape OpenStepper::part_shape(const Scenario& scenario) {
  return BrickStepper::suits(scenario) ? kBrick : tile_shape(scenario.shape.flat());
}

double OpenStepper::bytes_needed(const Scenario& scenario, const GameOptions& options, Shape box, double cells) {
  const Shape part = part_shape(scenario);
  const auto along = [](std::int64_t side, std::int64_t part_side) {
    const std::int64_t parts = (side - 1) / part_side + 1;
    return static_cast<double>(parts);
  };
  const double covering =
      along(box.rows, part.rows) * along(box.columns, part.columns) * along(box.planes, part.planes);
  return std::min(covering, cells) * static_cast<double>(bytes_per_part(scenario, options));
}

std::unique_ptr<Stepper> OpenStepper::clone() const {
  std::unique_ptr<OpenStepper> copy = clone_parts();
  if (const std::optional<Box> cells = walled_ ? bounds() : std::nullopt) {
    const std::uint64_t alive = figures().alive;
    copy->walled_ = std::make_unique<WalledBoard>(*this, kernels_, *cells, alive, walled_->busy_words(alive));
    copy_cells(walled_->grid(), copy->walled_->grid());
  }
  copy->set_figures(figures());
  return copy;
}

void OpenStepper::erase_cells() {
  walled_.reset();
  erase_parts(true);
}

void OpenStepper::place_random_cells() {
  const Box box = random_box(scenario());
  const std::uint64_t words = box.shape.cells() / 64;
  const auto alive = static_cast<std::uint64_t>(expected_random_cells(scenario()));
  if (alive < words || !is_enough_for_walls(scenario(), words, alive) || !WalledBoard::suits(plan_) ||
      !WalledBoard::pays(*this, box, words)) {
    return TurnStepper::place_random_cells();
  }
  walled_ = std::make_unique<WalledBoard>(*this, kernels_, box, alive, words);
  walled_->draw_random_cells(scenario());
  note_edit(walled_->count_alive());
  expect_awake(words);
}

bool OpenStepper::considers_walls(const Pass& pass) {
  return is_enough_for_walls(scenario(), awake_words(), pass.alive) && WalledBoard::suits(plan_) &&
         ++unedited_turns_ + pass.most_turns > kFewestWalledTurns && --turns_to_wait_ <= 0;
}

void OpenStepper::choose_board(const Pass& pass) {
  if (walled_ ? walled_->has_room() : !considers_walls(pass)) return;
  const std::uint64_t words = walled_ ? walled_->busy_words(pass.alive) : awake_words();
  const std::optional<Box> cells = bounds();
  if (!cells || !is_enough_for_walls(scenario(), words, pass.alive) || !WalledBoard::pays(*this, *cells, words)) {
    turns_to_wait_ = kTurnsBetweenMeasures;
    return move_to_parts();
  }
  auto board = std::make_unique<WalledBoard>(*this, kernels_, *cells, pass.alive, words);
  walled_ ? copy_cells(walled_->grid(), board->grid()) : copy_parts_to(board->grid());
  walled_ = std::move(board);
  erase_parts(false);
}

void OpenStepper::move_to_parts() {
  if (!walled_) return;
  erase_parts(true);  // An earlier try may have run out of memory.
  copy_parts_from(walled_->grid());
  walled_.reset();
}

void OpenStepper::begin_edit() {
  move_to_parts();
  unedited_turns_ = 0;
}

void OpenStepper::check_room() {
  if (parts() <= parts_with_room_) return;
  const std::size_t more = parts() / 8 + kBytesBetweenChecks / part_bytes_;
  if (usable_memory() / part_bytes_ < 2 * more) {
    throw Error(tr("the cells have spread over {} of memory, which is nearly all there is",
                   byte_size(static_cast<double>(parts()) * static_cast<double>(part_bytes_))));
  }
  parts_with_room_ = parts() + more;
}

std::span<const Tally> OpenStepper::play(const Pass& pass) {
  choose_board(pass);
  if (walled_) return walled_->play_in_room(pass);
  check_room();
  tallies_.clear();
  Pass rest = pass;
  rest.most_turns = std::min(pass.most_turns, most_turns_in_pass_);
  std::uint64_t words = 0;
  std::uint64_t awake = 0;
  do {
    Tally& tally = tallies_.emplace_back();
    play_turn(rest, tally);
    ++rest.first_turn;
    rest.alive += tally.changes.born - tally.changes.died;
    words += tally.words;
    awake = awake_words();
  } while (--rest.most_turns > 0 && words < kWordsPerPass && awake != 0 && awake < kFewestWalledWords &&
           parts() <= parts_with_room_);
  if (parts() > 2 * parts_after_removal_ + kSpareParts) {
    remove_empty_parts();
    parts_after_removal_ = parts();
  }
  return tallies_;
}

void OpenStepper::for_each_stretch(const Box& box, const StretchVisitor& visit) const {
  walled_ ? walled_->for_each_stretch(box, visit) : for_each_stretch_of_parts(box, visit);
}

std::optional<Box> OpenStepper::bounds() const { return walled_ ? walled_->bounds() : bounds_of_parts(); }

GeneSums OpenStepper::gene_sums() const { return walled_ ? walled_->gene_sums() : gene_sums_of_parts(); }

}  // namespace vida
