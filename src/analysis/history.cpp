#include "vida/history.h"

#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kPopulationSamples = 1024;
/// A generous guess for a game without edges, whose memory follows its live cells.
constexpr double kBytesPerOpenCell = 16;
constexpr double kBytesPerOpenCellWithGenes = 128;

/// Whether there was memory for it. Without, going back is slower but the game goes on.
bool found_memory_for(const std::function<void()>& copy) {
  try {
    copy();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::size_t snapshot_capacity(double board_bytes, double free_bytes) {
  constexpr double kUsualBudget = 128e6;
  constexpr double kLargeBoardSnapshots = 4;
  constexpr double kMostSnapshots = 32;
  const double budget = std::min(std::max(kUsualBudget, kLargeBoardSnapshots * board_bytes), free_bytes / 4);
  return static_cast<std::size_t>(std::min(budget / std::max(board_bytes, 1.0), kMostSnapshots));
}

History::History(Opening opening, SnapshotPolicy policy)
    : opening_(std::move(opening)),
      policy_(policy),
      now_(Moment{opening_(), 0}),
      first_turn_(now_->turn()),
      turn_(first_turn_),
      opening_bytes_(memory_needed(game().scenario())),
      free_bytes_(static_cast<double>(usable_memory())) {
  note_population();
}

void History::go_back_to(std::uint64_t turn) {
  if (turn < first_turn_ || turn > turn_) {
    throw InputError(tr("the game can go back to turns {} to {}", grouped(first_turn_), grouped(turn_)));
  }
  turn_ = turn;
  while (!edits_.empty() && edits_.back().turn > turn) edits_.pop_back();
  while (!population_.empty() && population_.back().turn > turn) population_.pop_back();
  forget_later_moments();
}

void History::reopen(Opening opening) {
  go_back_to(first_turn_);
  opening_ = std::move(opening);
  now_.reset();
  snapshots_.clear();
}

bool History::undo_stroke() {
  if (edits_.empty() || edits_.back().turn != turn_) return false;
  while (!edits_.back().begins_stroke) edits_.pop_back();
  edits_.pop_back();
  forget_later_moments();
  return true;
}

// They are freed before any is made again, so that a large board never exists twice.
void History::forget_later_moments() {
  const auto later = [this](const Moment& moment) { return moment.turn() > turn_ || moment.edits > edits_.size(); };
  while (!snapshots_.empty() && later(snapshots_.back())) snapshots_.pop_back();
  if (now_ && later(*now_)) now_.reset();
  if (previous_ && previous_->turn() >= turn_) previous_.reset();
  in_stroke_ = false;
}

bool History::unsaved_from(std::uint64_t turn) const {
  return !edits_.empty() && edits_.back().unsaved && edits_.back().turn >= turn;
}

void History::note_saved() {
  for (Edit& edit : edits_) edit.unsaved = false;
}

std::uint64_t History::catch_up(const std::function<bool()>& stop) {
  if (!now_) {
    now_ = restored(turn_);
    played_since_snapshot_ = {};
  }
  const std::uint64_t first = now_->turn();
  for (bool going = true; going;) {
    const std::uint64_t base = snapshots_.empty() ? first_turn_ : snapshots_.back().turn();
    // A snapshot each time that the distance halves makes the next steps back cheap.
    const std::uint64_t halfway = turn_ - (turn_ - base) / 2;
    const Clock::time_point start = Clock::now();
    going = replay(*now_, now_->turn() < halfway ? halfway : turn_, stop) && behind();
    played_since_snapshot_ += Clock::now() - start;
    if (going && played_since_snapshot_ >= std::max<Clock::duration>(policy_.spacing, snapshot_cost_)) take_snapshot();
  }
  if (!behind()) note_population();
  return now_->turn() - first;
}

const Game* History::previous(const std::function<bool()>& stop) {
  if (turn_ == first_turn_) return nullptr;
  const bool snapshot_is_nearer = std::any_of(snapshots_.begin(), snapshots_.end(), [this](const Moment& snapshot) {
    return previous_ && snapshot.turn() > previous_->turn() && snapshot.turn() < turn_;
  });
  if (snapshot_is_nearer) previous_.reset();
  if (!previous_ && (opening_bytes_ > free_bytes_ / 2 || !found_memory_for([&] { previous_ = restored(turn_ - 1); }))) {
    return nullptr;
  }
  return replay(*previous_, turn_ - 1, stop) ? &previous_->game : nullptr;
}

std::uint64_t History::advance(std::uint64_t turns, const Stop& stop) {
  const bool due =
      played_since_snapshot_ >= std::max<Clock::duration>(policy_.spacing, policy_.cost_ratio * snapshot_cost_);
  if (due || snapshots_.empty()) take_snapshot();
  const Clock::time_point start = Clock::now();
  const std::uint64_t played = now_->game.advance_until(turns, stop);
  played_since_snapshot_ += Clock::now() - start;
  turn_ = now_->turn();
  in_stroke_ = in_stroke_ && played == 0;
  note_population();
  return played;
}

void History::draw(Position at, Cell cell) {
  if (game().cell(at) != cell) draw([at, cell](Game& game) { game.set_cell(at, cell); });
}

void History::draw(Drawing drawing) {
  drawing(now_->game);
  edits_.push_back({turn_, std::move(drawing), !std::exchange(in_stroke_, true)});
  now_->edits = edits_.size();
  note_population();
}

History::Moment History::restored(std::uint64_t latest_turn) const {
  for (auto snapshot = snapshots_.rbegin(); snapshot != snapshots_.rend(); ++snapshot) {
    if (snapshot->turn() <= latest_turn) return {snapshot->game.clone(), snapshot->edits};
  }
  return {opening_(), 0};
}

/// Returns false if it was stopped short of the turn.
bool History::replay(Moment& moment, std::uint64_t turn, const std::function<bool()>& stop) const {
  bool stopped = false;
  const Stop asked{false, [&](std::uint64_t /*played*/) { return stopped = stopped || (stop && stop()); }};
  while (true) {
    for (; moment.edits < edits_.size() && edits_[moment.edits].turn == moment.turn(); ++moment.edits) {
      edits_[moment.edits].drawing(moment.game);
    }
    if (moment.turn() == turn) return true;
    if (stopped) return false;
    const std::uint64_t next = moment.edits < edits_.size() ? std::min(turn, edits_[moment.edits].turn) : turn;
    moment.game.advance_until(next - moment.turn(), asked);
  }
}

std::size_t History::capacity() const {
  if (policy_.capacity) return *policy_.capacity;
  const Scenario& scenario = game().scenario();
  const bool grows = scenario.edges == Edges::none && game().stepping() == Stepping::dense;
  const double per_cell = scenario.has_genes() ? kBytesPerOpenCellWithGenes : kBytesPerOpenCell;
  const double grown_bytes = grows ? per_cell * static_cast<double>(game().figures().alive) : 0;
  return snapshot_capacity(std::max(opening_bytes_, grown_bytes), free_bytes_);
}

void History::take_snapshot() {
  const std::size_t most = capacity();
  while (!snapshots_.empty() && snapshots_.size() >= most) drop_least_useful_snapshot();
  if (most == 0) return;
  const Clock::time_point start = Clock::now();
  if (!found_memory_for([this] { snapshots_.push_back({game().clone(), now_->edits}); })) {
    policy_.capacity = snapshots_.size();
  }
  snapshot_cost_ = Clock::now() - start;
  played_since_snapshot_ = {};
}

/// It is the one that leaves the smallest gap for its age, so snapshots thin out toward the past.
void History::drop_least_useful_snapshot() {
  const std::uint64_t now = now_->turn();
  const auto turn_of = [&](std::size_t i) { return i < snapshots_.size() ? snapshots_[i].turn() : now; };
  std::size_t least = 0;
  double least_loss = std::numeric_limits<double>::infinity();
  // Given room, the first one stays, for restarts.
  for (std::size_t i = snapshots_.size() > 2 ? 1 : 0; i < snapshots_.size(); ++i) {
    const std::uint64_t gap = turn_of(i + 1) - (i == 0 ? first_turn_ : turn_of(i - 1));
    const double loss = static_cast<double>(gap) / static_cast<double>(now - turn_of(i) + 1);
    if (loss < least_loss) {
      least = i;
      least_loss = loss;
    }
  }
  snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(least));
}

void History::note_population() {
  if (!population_.empty() && population_.back().turn == turn_) population_.pop_back();
  if (population_.size() == kPopulationSamples) population_.pop_front();
  population_.push_back({turn_, game().figures().alive});
}

}  // namespace vida
