#include "engine/open/open_stepper.h"

#include <algorithm>
#include <utility>

#include "engine/dense/random_cells.h"
#include "engine/open/tile_reading.h"
#include "model/geometry.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::int64_t kTilesPerJob = 32;
/// A few tiles take less time than the bookkeeping of a pass, so a pass goes on until it has played so many words.
constexpr std::uint64_t kWordsPerPass = 1 << 16;
constexpr std::uint64_t kMostTurnsInPass = 64;
/// Empty tiles are kept until there are this many more than twice the others, as a pattern often comes back to them.
constexpr std::size_t kSpareTiles = 32;
/// The system is asked how much memory is left each time that the tiles have grown by an eighth and by this much.
constexpr std::size_t kBytesBetweenChecks = 16 << 20;

constexpr std::uint64_t kFewestWalledWords = 1 << 13;
/// Moving to a walled board and back takes about as long as so many turns gain there.
constexpr std::uint64_t kFewestWalledTurns = 8;
constexpr int kTurnsBetweenMeasures = 32;

/// The tiles, this one included, that a cell at that place in a tile is in or next to.
Directions reach_of_cell(Position at, Shape tile) {
  const auto spread = [](Directions middle, std::int64_t place, std::int64_t side, int step) {
    return middle | (place == 0 && side > 1 ? middle >> step : 0) |
           (place == side - 1 && side > 1 ? middle << step : 0);
  };
  return spread(spread(spread(1 << kHere, at.column, tile.columns, 1), at.row, tile.rows, 3), at.plane, tile.planes, 9);
}

}  // namespace

OpenStepper::OpenStepper(Scenario game_scenario, GameOptions game_options)
    : TurnStepper(std::move(game_scenario), game_options),
      map_(scenario(), options()),
      plan_(scenario(), TileMap::tile_layout(scenario().shape.flat()), kernels_.strips.lanes),
      tile_kernels_(tile_kernels(plan_)),
      oscillators_sleep_(plan_.only_rule && scenario().start.inert.empty()),
      written_(map_.blank_grid()),
      tiles_with_room_(kBytesBetweenChecks / TileMap::bytes_per_tile(scenario(), options())) {}

double OpenStepper::bytes_needed(const Scenario& scenario, const GameOptions& options, Shape box, double cells) {
  const Shape tile = tile_shape(scenario.shape.flat());
  const auto along = [](std::int64_t side, std::int64_t tile_side) {
    const std::int64_t tiles = (side - 1) / tile_side + 1;
    return static_cast<double>(tiles);
  };
  const double covering =
      along(box.rows, tile.rows) * along(box.columns, tile.columns) * along(box.planes, tile.planes);
  return std::min(covering, cells) * static_cast<double>(TileMap::bytes_per_tile(scenario, options));
}

std::unique_ptr<Stepper> OpenStepper::clone() const {
  auto copy = std::make_unique<OpenStepper>(scenario(), options());
  if (!walled_) {
    copy->map_.copy_from(map_);
    for (TileNumber number = 1; number < copy->map_.end(); ++number) {
      if (copy->map_.is_used(number)) copy->note_edited(number);
    }
  } else if (const std::optional<Box> cells = bounds()) {
    copy->walled_ = std::make_unique<WalledBoard>(*this, kernels_, *cells, figures().alive);
    copy->walled_->take_cells(*walled_);
    copy->walled_words_ = walled_words_;
  }
  copy->set_figures(figures());
  return copy;
}

void OpenStepper::erase_cells() {
  walled_.reset();
  erase_tiles();
}

void OpenStepper::place_random_cells() {
  const Box box = random_box(scenario());
  const std::uint64_t words = box.shape.cells() / 64;
  const auto alive = static_cast<std::uint64_t>(expected_random_cells(scenario()));
  if (alive < words || words < kFewestWalledWords || !WalledBoard::suits(plan_) ||
      !WalledBoard::pays(*this, box, words)) {
    return TurnStepper::place_random_cells();
  }
  walled_ = std::make_unique<WalledBoard>(*this, kernels_, box, alive);
  walled_->draw_random_cells(scenario());
  note_edit(walled_->count_alive());
  expect_awake(walled_words_ = words);
}

void OpenStepper::erase_tiles() {
  map_.clear();
  awake_count_ = 0;
  is_awake_.clear();
  edited_.clear();
  repeats_ = {};
  repeats_before_edits_ = {};
}

void OpenStepper::choose_board(const Pass& pass) {
  const std::uint64_t words = walled_ ? walled_words_ : awake_words();
  if (walled_ ? walled_->has_room()
              : words < kFewestWalledWords || !WalledBoard::suits(plan_) ||
                    ++unedited_turns_ + pass.most_turns <= kFewestWalledTurns || --turns_to_wait_ > 0) {
    return;
  }
  const std::optional<Box> cells = bounds();
  if (!cells || words < kFewestWalledWords || !WalledBoard::pays(*this, *cells, words)) {
    turns_to_wait_ = kTurnsBetweenMeasures;
    return move_to_tiles();
  }
  auto board = std::make_unique<WalledBoard>(*this, kernels_, *cells, pass.alive);
  walled_ ? board->take_cells(*walled_) : board->take_cells(map_);
  walled_ = std::move(board);
  map_ = TileMap(scenario(), options());
  erase_tiles();
}

void OpenStepper::move_to_tiles() {
  if (!walled_) return;
  erase_tiles();  // An earlier try may have run out of memory.
  walled_->give_cells(map_.shape(), [&](Position corner) -> const Grid& {
    check_room();
    const TileNumber number = map_.find_or_add(corner);
    note_edited(number);
    map_.point_at(number, written_);
    return written_;
  });
  walled_.reset();
}

/// Before anything changes, so that the game is whole if it throws.
void OpenStepper::check_room() {
  if (map_.size() <= tiles_with_room_) return;
  const std::size_t tile_bytes = TileMap::bytes_per_tile(scenario(), options());
  const std::size_t more = map_.size() / 8 + kBytesBetweenChecks / tile_bytes;
  if (usable_memory() / tile_bytes < 2 * more) {
    throw Error(tr("the cells have spread over {} of memory, which is nearly all there is",
                   byte_size(static_cast<double>(map_.size()) * static_cast<double>(tile_bytes))));
  }
  tiles_with_room_ = map_.size() + more;
}

std::span<const Tally> OpenStepper::play(const Pass& pass) {
  choose_board(pass);
  if (walled_) {
    const std::span<const Tally> tallies = walled_->play_in_room(pass);
    walled_words_ = tallies.back().words;
    return tallies;
  }
  check_room();
  while (std::ssize(players_) < pass.threads) players_.emplace_back(map_, plan_, kernels_, tile_kernels_);
  make_lists_room();
  tallies_.clear();
  const std::uint64_t most_turns = oscillators_sleep_ ? std::min(pass.most_turns, kMostTurnsInPass) : 1;
  const auto still_few = [&] { return awake_words() < kFewestWalledWords && map_.size() <= tiles_with_room_; };
  std::uint64_t words = 0;
  do {
    play_tiles(pass, tallies_.emplace_back());
    words += tallies_.back().words;
  } while (tallies_.size() < most_turns && words < kWordsPerPass && awake_count_ != 0 && still_few());
  if (map_.size() > 2 * tiles_after_removal_ + kSpareTiles) remove_empty_tiles();
  return tallies_;
}

void OpenStepper::play_tiles(const Pass& pass, Tally& tally) {
  if (!edited_.empty()) {
    wake_around_edited();
    for (const TileNumber number : edited_) tally.changes = tally.changes + repeats_of(number);
    tally.changes = tally.changes - std::exchange(repeats_before_edits_, {});
  }
  list_tiles_to_play();
  reaches_.resize(playing_.size());
  tally.words = playing_.size() * map_.tile_words();
  if (oscillators_sleep_) {
    for_each_tile_run(pass, [](const TileRun& run, TilePlayer& player) { player.play_only_rule(run); });
    for (TilePlayer& player : players_) tally.changes = tally.changes + std::exchange(player.tally().changes, {});
    tally.changes = repeats_.end_turn(tally.changes);
  } else {
    play_every_stage(pass);
    for (TilePlayer& player : players_) tally += std::exchange(player.tally(), {});
    if (plan_.has_portals || plan_.has_poison) settle_marks(pass, tally);
  }
  map_.swap_buffers();

  wake_around_played();
  if (edited_.empty()) return;
  // An edited tile was not what the turn before gave, so having the same cells as two turns ago tells nothing.
  wake_around_edited();
  for (const TileNumber number : edited_) map_[number].edited = false;
  edited_.clear();
}

/// Calls `work(run, player)` for runs that together are the tiles being played.
template <class Work>
void OpenStepper::for_each_tile_run(const Pass& pass, const Work& work) {
  const std::int64_t tiles = std::ssize(playing_);
  const auto play_run = [&](std::int64_t first, std::int64_t end, int thread) {
    work({map_, repeats_, playing_, reaches_.data(), first, end}, players_[thread]);
  };
  if (pass.threads == 1) return play_run(0, tiles, 0);
  const auto job = [&](std::int64_t number, int thread) {
    play_run(number * kTilesPerJob, std::min((number + 1) * kTilesPerJob, tiles), thread);
  };
  parallel_for(ceil_div(tiles, kTilesPerJob), pass.threads, std::cref(job));
}

void OpenStepper::play_every_stage(const Pass& pass) {
  const auto for_each_tile = [&](const auto& work) {
    for_each_tile_run(pass, [&](const TileRun& run, TilePlayer& player) {
      for (std::int64_t i = run.first; i < run.end; ++i) work(i, player);
    });
  };
  const bool alone = pass.threads == 1;
  if (!alone && scenario().has_genes()) {
    for_each_tile([&](std::int64_t i, TilePlayer& player) { player.fetch_halo_genes(playing_[i]); });
  }
  for_each_tile([&](std::int64_t i, TilePlayer& player) {
    reaches_[i] = player.play_every_stage(playing_[i], sites(), pass.first_turn, alone);
  });
}

void OpenStepper::settle_marks(const Pass& pass, Tally& tally) {
  Grid from = map_.blank_grid();
  Grid to = from;
  const Turn at_exit{plan_, to, sites(), pass.first_turn};
  const Draws effects = at_exit.draws(Stream::effect);
  const Position jump = portal_jump(scenario(), pass.first_turn);
  const Shape shape = map_.shape();
  TileNumber exit_tile = 0;
  const auto send_copy = [&](Position portal) {
    const Position exit = portal_exit(Edges::none, scenario().shape, from.origin + portal, jump);
    if (exit_tile == 0 || to.origin != map_.corner_of(exit)) {
      exit_tile = map_.find_or_add(map_.corner_of(exit));
      map_.point_at(exit_tile, to);
      playing_.push_back(exit_tile);
      reaches_.push_back(0);
    }
    if (land_copy(at_exit, exit - to.origin, from.genes_at(portal), pass.remember_copies, tally)) {
      reaches_.back() |= reach_of_cell(exit - to.origin, shape);
    }
  };
  for (std::size_t i = 0, played = playing_.size(); i < played; ++i) {
    if ((reaches_[i] & kHasMarks) == 0) continue;
    map_.point_at(playing_[i], from);
    for (Position at; at.plane < shape.planes; ++at.plane) {
      for (at.row = 0; at.row < shape.rows; ++at.row) {
        const std::int64_t word = from.layout.word_index(at);
        const Word marks = std::exchange(from.marks[word], 0);
        for_each_bit(marks & from.alive[word], 0, [&](std::int64_t column) {
          const Position survivor{at.row, column, at.plane};
          tally.sites.poisoned += from.poison(survivor, effects.at(from.origin + survivor));
        });
        for_each_bit(marks & ~from.alive[word], 0, [&](std::int64_t column) { send_copy({at.row, column, at.plane}); });
      }
    }
  }
  make_lists_room();
}

Changes OpenStepper::repeats_of(TileNumber number) {
  if (!oscillators_sleep_ || !map_.shape().flat()) return {};
  map_.point_at(number, written_);
  return kernels_.bands.count_changes({plan_, written_, sites(), 0}, {0, 0, kFlatTile.rows});
}

void OpenStepper::wake_around_played() {
  // A byte's store may change any member, as far as the compiler knows.
  const std::span played(playing_.data(), playing_.size());
  Directions* reaches = reaches_.data();
  std::uint8_t* is_awake = is_awake_.data();
  TileNumber* awake = awake_.data();
  std::size_t at_edges = 0;
  for (const TileNumber number : played) is_awake[number] = 0;
  for (std::size_t i = 0; i < played.size(); ++i) {
    const TileNumber number = played[i];
    const Directions here = reaches[i] >> kHere & 1;
    const Directions others = reaches[i] & ~(kHasMarks | 1 << kHere);
    *awake = number;
    awake += here & ~std::exchange(is_awake[number], is_awake[number] | here);
    // Which changes reach another tile is hard to predict, so those are first moved to the front.
    played[at_edges] = number;
    reaches[at_edges] = others;
    at_edges += others != 0 ? 1 : 0;
  }
  awake_count_ = awake - awake_.data();
  for (std::size_t i = 0; i < at_edges; ++i) wake(playing_[i], reaches_[i], map_[playing_[i]].reached_rows);
}

void OpenStepper::wake_around_edited() {
  for (const TileNumber number : edited_)
    wake(number, existing_around(number) | players_[0].reach_of_cells(number), ~Word{0});
}

void OpenStepper::wake(TileNumber from, Directions directions, Word rows) {
  // Most of a busy tile's neighbours are awake already, and a branch on each would be mispredicted.
  if (!map_.shape().flat() && directions != 0) {
    Directions awake = 0;
#pragma GCC unroll 27
    for (int direction = 0; direction < kDirections; ++direction) {
      awake |= Directions{is_awake_[map_[from].around[direction]]} << direction;
    }
    directions &= ~awake;
  }
  for_each_bit(directions, 0, [&](std::int64_t direction) {
    TileNumber number = map_[from].around[direction];
    if (number == 0) {
      number = map_.add_towards(from, static_cast<int>(direction));
      make_lists_room();
    }
    map_[number].awake_rows |= direction < 12 ? bit_of(63) : (direction < 15 ? rows : 1);
    awake_[awake_count_] = number;
    awake_count_ += 1 - std::exchange(is_awake_[number], 1);
  });
}

void OpenStepper::make_lists_room() {
  is_awake_.resize(map_.end());
  awake_.resize(map_.end() + 1);
}

/// Next to their neighbours, if that costs little beside playing them.
void OpenStepper::list_tiles_to_play() {
  if (awake_count_ >= 256 && 16 * awake_count_ >= is_awake_.size()) {
    std::size_t listed = 0;
    for (const TileNumber number : map_.nearly_in_order()) {
      awake_[listed] = number;
      listed += is_awake_[number];
    }
  }
  playing_.assign(awake_.data(), awake_.data() + std::exchange(awake_count_, 0));
}

void OpenStepper::remove_empty_tiles() {
  for (TileNumber number = 1; number < map_.end(); ++number) {
    if (map_.is_used(number) && is_awake_[number] == 0 && map_.is_empty(number)) map_.remove(number);
  }
  tiles_after_removal_ = map_.size();
}

Directions OpenStepper::existing_around(TileNumber number) const {
  Directions found = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    found |= Directions{map_[number].around[direction] != 0} << direction;
  }
  return found;
}

void OpenStepper::forget_copies() {
  for (const auto numbers : {std::span(awake_.data(), awake_count_), std::span(edited_.data(), edited_.size())}) {
    for (const TileNumber number : numbers) {
      map_.point_at(number, written_);
      std::fill_n(written_.copies, map_.tile_words(), 0);
    }
  }
}

void OpenStepper::note_edited(TileNumber number) {
  if (std::exchange(map_[number].edited, true)) return;
  edited_.push_back(number);
  expect_awake(awake_words());
}

/// Calls `write(first, columns, skipped)` for the part of a row in each tile, with written_ at that tile. A tile is
/// added only if `has_cells(skipped, columns)`.
template <class HasCells, class Write>
void OpenStepper::write_tiles(Position first, std::int64_t columns, const HasCells& has_cells, const Write& write) {
  move_to_tiles();
  unedited_turns_ = 0;
  for (std::int64_t skipped = 0, here = 0; skipped < columns; skipped += here) {
    const Position at = first + Position{0, skipped, 0};
    const Position corner = map_.corner_of(at);
    here = std::min(columns - skipped, corner.column + 64 - at.column);
    const TileNumber number = has_cells(skipped, here) ? map_.find_or_add(corner) : map_.find(corner);
    if (number == 0) continue;
    check_room();
    map_.point_at(number, written_);
    const Changes repeated = map_[number].edited ? Changes{} : repeats_of(number);
    const Edit edit = write(at - corner, here, skipped);
    if (!edit.changed) continue;
    repeats_before_edits_ = repeats_before_edits_ + repeated;
    note_edited(number);
    note_edit(edit.gained);
  }
}

void OpenStepper::write_run(Position first, std::int64_t length, Cell cell) {
  write_tiles(
      first, length, [&](std::int64_t /*skipped*/, std::int64_t /*columns*/) { return cell.state != State::dead; },
      [&](Position at, std::int64_t here, std::int64_t /*skipped*/) { return written_.write_run(at, here, cell); });
}

void OpenStepper::write_part(Position first, std::int64_t columns, const Row& cells) {
  const auto has_cells = [&](std::int64_t skipped, std::int64_t here) {
    const auto fades = [](std::uint8_t age) { return age != 0; };
    return (bits_from(cells.alive, skipped) & bit_range(0, here)) != 0 ||
           (!cells.ages.empty() && std::any_of(&cells.ages[skipped], &cells.ages[skipped] + here, fades));
  };
  write_tiles(first, columns, has_cells, [&](Position at, std::int64_t here, std::int64_t skipped) {
    return written_.write_part(at, here, cells, skipped);
  });
}

void OpenStepper::for_each_stretch(const Box& box, const StretchVisitor& visit) const {
  if (walled_) return walled_->for_each_stretch(box, visit);
  for_each_stretch_of(map_, box, scenario().rule.states == 2 && scenario().start.inert.empty(), visit);
}

std::optional<Box> OpenStepper::bounds() const { return walled_ ? walled_->bounds() : bounds_of(map_); }

GeneSums OpenStepper::gene_sums() const { return walled_ ? walled_->gene_sums() : gene_sums_of(map_, kernels_.genes); }

}  // namespace vida
