#include "engine/open/brick_stepper.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/open/brick_reading.h"
#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

/// So many stay in the cache.
constexpr std::size_t kFewBricks = 2048;

void make_room(std::vector<Brick*>& list, std::size_t size) {
  if (list.size() < size) list.resize(size);
}

/// Links can be followed only once they have been fetched. Unless it is inlined, g++ drops it for having no effect.
[[gnu::always_inline]] inline void prefetch(std::span<Brick* const> run, std::span<Brick* const> next_run, int phase) {
  for (const Brick* brick : next_run) {
    __builtin_prefetch(&brick->rows);
    __builtin_prefetch(&brick->beside);
  }
  for (const Brick* brick : run) {
    __builtin_prefetch(&brick->beside[phase]->rows);
    __builtin_prefetch(&brick->beside[phase]->beside);
    __builtin_prefetch(&brick->under[phase]->rows);
  }
  for (const Brick* brick : run) __builtin_prefetch(&brick->beside[phase]->under[phase]->rows);
}

}  // namespace

BrickStepper::BrickStepper(Scenario game_scenario, GameOptions game_options)
    : OpenStepper(std::move(game_scenario), game_options), brick_kernels_(brick_kernels(plan())) {}

bool BrickStepper::suits(const Scenario& scenario) { return scenario.shape.flat() && oscillators_sleep(scenario); }

void BrickStepper::play_turn(const Pass& pass, Tally& tally) {
  tally.words = awake_words();
  make_room(reached_, kMostReached * (pass.threads == 1 ? kBricksPerRun : awake_count_));
  std::swap(awake_, playing_);
  const std::span bricks(playing_.data(), std::exchange(awake_count_, 0));
  phase_ = 1 - phase_;
  if (pass.threads == 1) {
    for (std::size_t first = 0; first < bricks.size(); first += kBricksPerRun) {
      make_room(awake_, awake_count_ + kBricksPerRun);
      end_run(play_run(bricks, first, &awake_[awake_count_], reached_.data()), reached_.data());
    }
  } else {
    play_on_threads(bricks, pass.threads);
  }
  const Sums& sums = sums_[phase_];
  tally.changes = {sums.born, pass.alive + sums.born - sums.alive};

  if (edited_.empty()) return;
  // Their cells were not what a turn gave, so the next one must write them even if it repeats.
  wake(edited_);
  for (Brick* brick : edited_) brick->edited = false;
  edited_.clear();
}

inline BrickRun BrickStepper::play_run(std::span<Brick* const> bricks, std::size_t first, Brick** awake,
                                       Brick** reached) const {
  const auto run_from = [&](std::size_t start) {
    return bricks.subspan(start, std::min(kBricksPerRun, bricks.size() - start));
  };
  const std::span run = run_from(first);
  if (bricks.size() > kFewBricks) prefetch(run, run_from(first + run.size()), 1 - phase_);
  return brick_kernels_[1 - phase_](plan(), run, awake, reached);
}

void BrickStepper::play_on_threads(std::span<Brick* const> bricks, int threads) {
  make_room(woken_, bricks.size());
  runs_.resize(ceil_div(std::ssize(bricks), kBricksPerRun));
  const auto job = [&](std::int64_t run, int /*thread*/) {
    const std::size_t first = run * kBricksPerRun;
    runs_[run] = play_run(bricks, first, &woken_[first], &reached_[kMostReached * first]);
  };
  parallel_for(std::ssize(runs_), threads, std::cref(job));
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    const std::size_t first = run * kBricksPerRun;
    make_room(awake_, awake_count_ + kBricksPerRun);
    std::copy_n(&woken_[first], runs_[run].awake, awake_.data() + awake_count_);
    end_run(runs_[run], &reached_[kMostReached * first]);
  }
}

inline void BrickStepper::end_run(const BrickRun& run, Brick** reached) {
  sums_[phase_].born += run.born;
  sums_[phase_].alive += run.alive;
  awake_count_ += run.awake;
  wake({reached, run.reached});
}

inline void BrickStepper::wake(std::span<Brick* const> bricks) {
  const int phase = phase_;
  make_room(awake_, awake_count_ + bricks.size());
  Brick** end = awake_.data() + awake_count_;
  for (Brick* brick : bricks) {
    map_.link(*brick);
    *end = brick;
    end += std::exchange(brick->awake[phase], true) ? 0 : 1;
  }
  awake_count_ = end - awake_.data();
}

void BrickStepper::remove_empty_parts() {
  map_.remove_empty();
  for (std::size_t i = 0; i < awake_count_; ++i) map_.link(*awake_[i]);
}

void BrickStepper::erase_parts(bool keep_memory) {
  if (keep_memory) {
    map_.clear();
  } else {
    map_ = {};
  }
  sums_ = {};
  awake_count_ = 0;
  edited_.clear();
}

/// Before its cells change. The bricks that read them are those that it read in the turn before.
void BrickStepper::note_edited(Brick& brick) {
  if (brick.edited) return;
  const int before = 1 - phase_;
  map_.link(brick);
  wake(std::array{&brick, brick.beside[before], brick.under[before], brick.beside[before]->under[before]});
  edited_.push_back(&brick);
  brick.edited = true;
  expect_awake(awake_words());
}

void BrickStepper::add_brick(Position corner, const BrickRows& rows) {
  if (overlay_of(rows) == 0) return;
  check_room();
  Brick& brick = map_.find_or_add(corner);
  note_edited(brick);
  brick.rows[phase_] = rows;
}

/// `cells_at(column)` gives the cells from that column of the row on. Those that are off the row do not matter.
template <class CellsAt>
void BrickStepper::write_row(Position first, std::int64_t columns, const CellsAt& cells_at) {
  begin_edit();
  const std::int64_t row = (first.row - phase_) & (kBrickSide - 1);
  for (Position corner = brick_corner_of(first, phase_); corner.column + phase_ - first.column < columns;
       corner.column += kBrickSide) {
    const std::int64_t column = corner.column + phase_ - first.column;
    const auto mask = static_cast<std::uint16_t>(bit_range(-column, columns - column));
    const auto cells = static_cast<std::uint16_t>(cells_at(column) & mask);
    Brick* brick = cells != 0 ? &map_.find_or_add(corner) : map_.find(corner);
    const auto old = static_cast<std::uint16_t>(brick == nullptr ? 0 : brick->rows[phase_][row] & mask);
    if (brick == nullptr || old == cells) continue;
    check_room();
    note_edited(*brick);
    brick->rows[phase_][row] ^= old ^ cells;
    note_edit(std::popcount(cells) - std::popcount(old));
  }
}

void BrickStepper::write_run(Position first, std::int64_t length, Cell cell) {
  write_row(first, length, [&](std::int64_t /*column*/) { return cell.state == State::alive ? ~Word{0} : 0; });
}

void BrickStepper::write_part(Position first, std::int64_t columns, const Row& cells) {
  write_row(first, columns, [&](std::int64_t column) { return bits_from(cells.alive, column); });
}

std::unique_ptr<OpenStepper> BrickStepper::clone_parts() const {
  auto copy = std::make_unique<BrickStepper>(scenario(), options());
  copy->phase_ = phase_;
  for (const Brick* brick : map_.all()) copy->add_brick(brick->corner(0), brick->rows[phase_]);
  return copy;
}

void BrickStepper::copy_parts_to(const Grid& board) const {
  for (const Brick* brick : map_.all()) {
    for_each_word_of(*brick, phase_, [&](Position first, Word cells) {
      board.alive[board.layout.word_index(first - board.origin)] |= cells;
    });
  }
}

void BrickStepper::copy_parts_from(const Grid& board) {
  phase_ = 0;  // So that no brick is in two words.
  const Box box = board.box();
  for (Position corner = brick_corner_of(box.corner, 0); corner.row <= box.last().row; corner.row += kBrickSide) {
    const Box band = box.overlap({{corner.row, box.corner.column, 0}, {kBrickSide, box.shape.columns, 1}});
    for (corner.column = box.corner.column; corner.column <= box.last().column; corner.column += kBrickSide) {
      BrickRows rows{};
      for (Position at{band.corner.row, corner.column, 0}; at.row <= band.last().row; ++at.row) {
        const Word word = board.alive[board.layout.word_index(at - board.origin)];
        rows[at.row - corner.row] = static_cast<std::uint16_t>(word >> (at.column & 63));
      }
      add_brick(corner, rows);
    }
  }
}

void BrickStepper::for_each_stretch_of_parts(const Box& box, const StretchVisitor& visit) const {
  for_each_stretch_of(map_, phase_, box, visit);
}

std::optional<Box> BrickStepper::bounds_of_parts() const { return bounds_of(map_, phase_); }

}  // namespace vida
