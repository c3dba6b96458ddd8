#include "engine/open/tile_stepper.h"

#include <algorithm>
#include <utility>

#include "engine/open/tile_reading.h"
#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

constexpr std::int64_t kTilesPerJob = 32;

/// The tiles, this one included, that a cell at that place in a tile is in or next to.
Directions reach_of_cell(Position at, Shape tile) {
  const auto spread = [](Directions middle, std::int64_t place, std::int64_t side, int step) {
    return middle | (place == 0 && side > 1 ? middle >> step : 0) |
           (place == side - 1 && side > 1 ? middle << step : 0);
  };
  return spread(spread(spread(1 << kHere, at.column, tile.columns, 1), at.row, tile.rows, 3), at.plane, tile.planes, 9);
}

}  // namespace

TileStepper::TileStepper(Scenario game_scenario, GameOptions game_options)
    : OpenStepper(std::move(game_scenario), game_options),
      map_(scenario(), options()),
      tile_kernels_(tile_kernels(plan())),
      oscillators_sleep_(oscillators_sleep(scenario())),
      written_(map_.blank_grid()) {}

std::unique_ptr<OpenStepper> TileStepper::clone_parts() const {
  auto copy = std::make_unique<TileStepper>(scenario(), options());
  copy->map_.copy_from(map_);
  for (TileNumber number = 1; number < copy->map_.end(); ++number) {
    if (copy->map_.is_used(number)) copy->note_edited(number);
  }
  return copy;
}

void TileStepper::erase_parts(bool keep_memory) {
  if (keep_memory) {
    map_.clear();
  } else {
    map_ = TileMap(scenario(), options());
  }
  awake_count_ = 0;
  is_awake_.clear();
  edited_.clear();
  repeats_ = {};
}

void TileStepper::copy_parts_to(const Grid& board) const {
  Grid tile = map_.blank_grid();
  for (TileNumber number = 1; number < map_.end(); ++number) {
    if (!map_.is_used(number)) continue;
    map_.point_at(number, tile);
    copy_cells(tile, board);
  }
}

void TileStepper::copy_parts_from(const Grid& board) {
  const Shape tile = map_.shape();
  const Position first = map_.corner_of(board.origin);
  const Position last = board.box().last();
  for (Position at = first; at.plane <= last.plane; at.plane += tile.planes) {
    for (at.row = first.row; at.row <= last.row; at.row += tile.rows) {
      for (at.column = first.column; at.column <= last.column; at.column += tile.columns) {
        if (!has_cells_in(board, {at, tile})) continue;
        check_room();
        const TileNumber number = map_.find_or_add(at);
        note_edited(number);
        map_.point_at(number, written_);
        copy_cells(board, written_);
      }
    }
  }
}

void TileStepper::play_turn(const Pass& pass, Tally& tally) {
  while (std::ssize(players_) < pass.threads) players_.emplace_back(map_, plan(), kernels(), tile_kernels_);
  make_lists_room();
  wake_around_edited();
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
    if (plan().has_portals || plan().has_poison) settle_marks(pass, tally);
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
void TileStepper::for_each_tile_run(const Pass& pass, const Work& work) {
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

void TileStepper::play_every_stage(const Pass& pass) {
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

void TileStepper::settle_marks(const Pass& pass, Tally& tally) {
  Grid from = map_.blank_grid();
  Grid to = from;
  const Turn at_exit{plan(), to, sites(), pass.first_turn};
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

void TileStepper::wake_around_played() {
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
  for (std::size_t i = 0; i < at_edges; ++i) wake(playing_[i], reaches_[i]);
}

void TileStepper::wake_around_edited() {
  for (const TileNumber number : edited_) wake(number, existing_around(number) | players_[0].reach_of_cells(number));
}

void TileStepper::wake(TileNumber from, Directions directions) {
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
    awake_[awake_count_] = number;
    awake_count_ += 1 - std::exchange(is_awake_[number], 1);
  });
}

void TileStepper::make_lists_room() {
  is_awake_.resize(map_.end());
  awake_.resize(map_.end() + 1);
}

/// Next to their neighbours, if that costs little beside playing them.
void TileStepper::list_tiles_to_play() {
  if (awake_count_ >= 256 && 16 * awake_count_ >= is_awake_.size()) {
    std::size_t listed = 0;
    for (const TileNumber number : map_.nearly_in_order()) {
      awake_[listed] = number;
      listed += is_awake_[number];
    }
  }
  playing_.assign(awake_.data(), awake_.data() + std::exchange(awake_count_, 0));
}

void TileStepper::remove_empty_parts() {
  for (TileNumber number = 1; number < map_.end(); ++number) {
    if (map_.is_used(number) && is_awake_[number] == 0 && map_.is_empty(number)) map_.remove(number);
  }
}

Directions TileStepper::existing_around(TileNumber number) const {
  Directions found = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    found |= Directions{map_[number].around[direction] != 0} << direction;
  }
  return found;
}

void TileStepper::forget_copies() {
  for (const auto numbers : {std::span(awake_.data(), awake_count_), std::span(edited_.data(), edited_.size())}) {
    for (const TileNumber number : numbers) {
      map_.point_at(number, written_);
      std::fill_n(written_.copies, map_.tile_words(), 0);
    }
  }
}

void TileStepper::note_edited(TileNumber number) {
  if (std::exchange(map_[number].edited, true)) return;
  edited_.push_back(number);
  expect_awake(awake_words());
}

/// Calls `write(first, columns, skipped)` for the part of a row in each tile, with written_ at that tile. A tile is
/// added only if `has_cells(skipped, columns)`.
template <class HasCells, class Write>
void TileStepper::write_tiles(Position first, std::int64_t columns, const HasCells& has_cells, const Write& write) {
  begin_edit();
  for (std::int64_t skipped = 0, here = 0; skipped < columns; skipped += here) {
    const Position at = first + Position{0, skipped, 0};
    const Position corner = map_.corner_of(at);
    here = std::min(columns - skipped, corner.column + 64 - at.column);
    const TileNumber number = has_cells(skipped, here) ? map_.find_or_add(corner) : map_.find(corner);
    if (number == 0) continue;
    check_room();
    map_.point_at(number, written_);
    const Edit edit = write(at - corner, here, skipped);
    if (!edit.changed) continue;
    note_edited(number);
    note_edit(edit.gained);
  }
}

void TileStepper::write_run(Position first, std::int64_t length, Cell cell) {
  write_tiles(
      first, length, [&](std::int64_t /*skipped*/, std::int64_t /*columns*/) { return cell.state != State::dead; },
      [&](Position at, std::int64_t here, std::int64_t /*skipped*/) { return written_.write_run(at, here, cell); });
}

void TileStepper::write_part(Position first, std::int64_t columns, const Row& cells) {
  const auto has_cells = [&](std::int64_t skipped, std::int64_t here) {
    const auto fades = [](std::uint8_t age) { return age != 0; };
    return (bits_from(cells.alive, skipped) & bit_range(0, here)) != 0 ||
           (!cells.ages.empty() && std::any_of(&cells.ages[skipped], &cells.ages[skipped] + here, fades));
  };
  write_tiles(first, columns, has_cells, [&](Position at, std::int64_t here, std::int64_t skipped) {
    return written_.write_part(at, here, cells, skipped);
  });
}

void TileStepper::for_each_stretch_of_parts(const Box& box, const StretchVisitor& visit) const {
  for_each_stretch_of(map_, box, scenario().rule.states == 2 && scenario().start.inert.empty(), visit);
}

std::optional<Box> TileStepper::bounds_of_parts() const { return bounds_of(map_); }

GeneSums TileStepper::gene_sums_of_parts() const { return gene_sums_of(map_, kernels().genes); }

}  // namespace vida
