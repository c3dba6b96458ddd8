#include "engine/hashlife/player.h"

#include <algorithm>

#include "engine/hashlife/hashlife.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida::hashlife {
namespace {

constexpr std::uint64_t kLeastMemory = 1 << 20;
/// Up to this, the default memory is surely enough, which spares small games the cost of asking the system.
constexpr std::uint64_t kSmallStore = 16 << 20;
/// Finding this much of reused results takes a collection about half a second, in which nobody can stop the game.
constexpr std::uint64_t kMostKept = 256 << 20;
/// A step is given up at this many eighths of the memory. The rest is for saving what it reached.
constexpr int kCrowded = 6;
/// How many times the solver may ask, while it plays a stopped step again, before that is given up too.
constexpr int kPatience = 1000;
/// Fewer turns than this are not worth the extra steps that get back on the beat.
constexpr std::uint64_t kWorthTheBeat = 4096;

/// What calls of fewer turns add is mostly garbage, so it is collected long before the memory is full.
constexpr std::uint64_t kShortCall = 64;
constexpr std::uint64_t kMostShortLived = 32 << 20;

void add_saturating(std::uint64_t& total, const Count& count) { total = (Count(total) + count).saturated(); }

}  // namespace

/// One call of advance, and whether it was asked to stop.
template <int kAxes>
class Player<kAxes>::Call {
 public:
  Call(const Figures& figures, const Stop& stop) : figures_(figures), stop_(stop), first_turn_(figures.turn) {}

  bool stopping() const { return stopping_; }
  bool has_played() const { return figures_.turn > first_turn_; }

  /// `ahead` is how far a step under way has come.
  bool ask(std::uint64_t ahead) {
    if (stopping_ || !stop_.asked) return stopping_;
    played_ = std::max(played_, figures_.turn - first_turn_ + ahead);
    stopping_ = stop_.asked(played_);
    return stopping_;
  }
  /// For the solver, which comes by several times in a millisecond.
  bool ask_now_and_then(std::uint64_t ahead) { return ++visits_ % 4 == 0 ? ask(ahead) : stopping_; }

 private:
  const Figures& figures_;
  const Stop& stop_;
  std::uint64_t first_turn_;
  std::uint64_t played_ = 0;
  unsigned visits_ = 0;
  bool stopping_ = false;
};

template <int kAxes>
Player<kAxes>::Player(Space<kAxes>& space, const Scenario& scenario, const GameOptions& options)
    : space_(space),
      solver_(space.store(), scenario, options.threads),
      memory_(options.memory == 0 ? 0 : std::clamp(options.memory, kLeastMemory, Store<kAxes>::kMostBytes)) {}

template <int kAxes>
void Player<kAxes>::advance(Figures& figures, std::uint64_t turns, const Stop& stop) {
  if (turns >= kShortCall) return play(figures, turns, stop);
  if (short_lived_ > std::max(kMostShortLived, space_.store().bytes() / 4 * 3)) collect();
  const std::uint64_t before = space_.store().bytes();
  play(figures, turns, stop);
  short_lived_ += std::max(space_.store().bytes(), before) - before;
}

template <int kAxes>
void Player<kAxes>::play(Figures& figures, std::uint64_t turns, const Stop& stop) {
  Call call(figures, stop);
  const std::uint64_t last = figures.turn + turns;
  // The figures tell of the last turn and, if that changed nothing, of the one before. So a step is followed by single
  // turns, however the call ends: two, or one that is known to change something.
  int owed = 0;
  std::uint64_t step_limit = last - 1;
  // A step must not pass the turn at which the game freezes. At this one it stands still, so halving finds the first.
  std::uint64_t still = UINT64_MAX;
  while (figures.turn < last && !figures.frozen()) {
    if (call.has_played() && call.ask(0) && owed == 0) return;
    make_room();
    if (figures.turn > still) still = UINT64_MAX;
    const std::uint64_t most = std::min(step_limit - std::min(step_limit, figures.turn), (still - figures.turn) / 2);
    std::optional<Outcome> step;
    if (most > 1 && !call.stopping()) step = try_step(call, next_step(figures.turn, most));
    if (!step) {
      play_turn(call, figures);
      owed = std::max(owed - 1, 0);
      continue;
    }
    const std::uint64_t reached = figures.turn + step->turns;
    const bool looks_ahead = stop.when_frozen || reached == last - 1;
    if (looks_ahead && !changes_next(call, step->root)) {
      if (stop.when_frozen) {
        still = reached;
      } else {
        step_limit = last - 2;
      }
      continue;
    }
    if (!beat_ && step->turns < most) beat_ = figures.turn;
    commit(*step, figures);
    figures.quiet_turns = 0;
    owed = looks_ahead ? 1 : 2;
  }
  if (!stop.when_frozen) figures.turn = last;
  if (!call.stopping()) beat_.reset();
}

template <int kAxes>
std::uint64_t Player<kAxes>::next_step(std::uint64_t turn, std::uint64_t most) const {
  const std::uint64_t since = beat_ && most >= kWorthTheBeat ? turn - *beat_ : 0;
  return std::min({most, longest_step_, since == 0 ? UINT64_MAX : since & -since});
}

template <int kAxes>
std::optional<Outcome> Player<kAxes>::try_step(Call& call, std::uint64_t turns) {
  std::optional<Outcome> step = solver_.play(space_.root(), turns, interval(), [&] {
    return call.ask_now_and_then(solver_.reached()) || fuller_than(kCrowded);
  });
  if (step) {
    if (turns == longest_step_ && !fuller_than(kCrowded / 2)) longest_step_ *= 2;
    return step;
  }
  const std::uint64_t reached = solver_.reached();
  // A result that outlived a collection may have lost those that it was made from, so this too can be long.
  for (turns = reached; turns > 0 && !fuller_than(8); turns = solver_.reached()) {
    int patience = kPatience;
    step = solver_.play(space_.root(), turns, interval(), [&] {
      return (call.ask_now_and_then(0) && --patience < 0 && solver_.reached() < turns - turns / 8) || fuller_than(8);
    });
    if (step) return step;
  }
  if (!call.stopping()) longest_step_ = std::bit_floor(std::max<std::uint64_t>(reached / 2, 1));
  return std::nullopt;
}

template <int kAxes>
std::optional<Outcome> Player<kAxes>::try_turn(Call& call, Root root) {
  return solver_.play(root, 1, interval(), [&] {
    call.ask_now_and_then(0);
    return fuller_than(8);
  });
}

template <int kAxes>
void Player<kAxes>::play_turn(Call& call, Figures& figures) {
  std::optional<Outcome> turn = try_turn(call, space_.root());
  if (!turn) {
    space_.collect(0);
    space_.count_cells();
    turn = try_turn(call, space_.root());
  }
  if (!turn) {
    throw HashLife::OutOfMemory(tr("HashLife needs more than {} of memory for one turn of this board: allow it more",
                                   byte_size(static_cast<double>(memory_))));
  }
  figures.died = commit(*turn, figures).saturated();
  figures.born = turn->births.saturated();
  figures.quiet_turns = figures.born == 0 && figures.died == 0 ? figures.quiet_turns + 1 : 0;
}

template <int kAxes>
bool Player<kAxes>::changes_next(Call& call, Root root) {
  const std::optional<Outcome> turn = try_turn(call, root);
  return turn && turn->root.id != root.id;
}

template <int kAxes>
Count Player<kAxes>::commit(const Outcome& outcome, Figures& figures) {
  const Count before = space_.count_cells();
  space_.set_root(outcome.root);
  const Count alive = space_.count_cells();
  const Count deaths = before + outcome.births - alive;
  figures.turn += outcome.turns;
  figures.alive = alive.saturated();
  add_saturating(figures.total_born, outcome.births);
  add_saturating(figures.total_died, deaths);
  return deaths;
}

template <int kAxes>
void Player<kAxes>::make_room() {
  const std::uint64_t bytes = space_.store().bytes();
  if (fuller_than(kCrowded) && bytes - collected_ >= collected_ / 8) collect();
}

template <int kAxes>
void Player<kAxes>::collect() {
  space_.collect(std::min(memory_ / 4, kMostKept));
  short_lived_ = 0;
  space_.count_cells();
  collected_ = space_.store().bytes();
}

template <int kAxes>
bool Player<kAxes>::fuller_than(int eighths) {
  const std::uint64_t bytes = space_.store().bytes();
  if (memory_ == 0) {
    if (bytes < kSmallStore) return false;
    memory_ = std::clamp(usable_memory() / 2, kSmallStore, Store<kAxes>::kMostBytes);
  }
  return bytes > memory_ / 8 * eighths;
}

template <int kAxes>
std::size_t Player<kAxes>::interval() const {
  // Each job may add some kilobytes, and the memory is checked only this often.
  constexpr std::uint64_t kMost = kAxes == 2 ? 4096 : 2048;
  return static_cast<std::size_t>(memory_ == 0 ? kMost : std::clamp<std::uint64_t>(memory_ >> (11 + kAxes), 32, kMost));
}

template class Player<2>;
template class Player<3>;

}  // namespace vida::hashlife
