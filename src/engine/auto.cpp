#include "engine/auto.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>
#include <utility>

#include "engine/auto_account.h"
#include "engine/steppers.h"
#include "system/machine.h"

namespace vida {
namespace {

/// A tree with no more cells than this is as quickly unfolded.
constexpr std::uint64_t kSmallTree = 2000;

/// Roughly what the dense stepper takes for each square or cube with cells.
struct TileCost {
  int level;
  double seconds;  // To fill it.
  double bytes;
};
constexpr TileCost kFlatTileCost{6, 3e-6, 4096};
constexpr TileCost kSolidTileCost{4, 6e-6, 8192};
/// To put a live cell into a tree.
constexpr double kSecondsForCell = 2e-8;
/// To lay out HashLife's tables and fill them with the first results.
constexpr double kSecondsToStart = 1e-3;

/// The seconds that this thread has run, so that a busy machine misleads no choice. Asking the system for that is slow,
/// so short spans come from the ordinary clock.
double thread_seconds() {
  const double now = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
#if defined(CLOCK_THREAD_CPUTIME_ID) && !defined(__EMSCRIPTEN__)
  thread_local double asked_at = 0;
  thread_local double run = 0;
  if (timespec time{}; now - asked_at > 1e-4 && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
    asked_at = now;
    run = static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }
  return run + (now - asked_at);
#else
  return now;
#endif
}

class LapTimer {
 public:
  /// The seconds since the last lap.
  double elapsed() const { return thread_seconds() - start_; }
  double lap() {
    const double last = std::exchange(start_, thread_seconds());
    return std::max(start_ - last, 0.0);
  }

 private:
  double start_ = thread_seconds();
};

class Automatic final : public Stepper {
 public:
  Automatic(Scenario game, GameOptions chosen) : Stepper(std::move(game), chosen), dense_(new_dense()) {}
  Automatic(const Automatic& other) : Stepper(other), account_(other.account_) {
    if (other.dense_) {
      dense_ = other.dense_->clone();
    } else {
      hashlife_.reset(static_cast<HashLife*>(other.hashlife_->clone().release()));
    }
  }
  Automatic& operator=(const Automatic&) = delete;
  ~Automatic() override = default;

  const Stepper& current() const { return dense_ ? *dense_ : *hashlife_; }

  Stepping stepping() const override { return current().stepping(); }
  std::unique_ptr<Stepper> clone() const override { return std::make_unique<Automatic>(*this); }
  void set_figures(const Figures& figures) override {
    change([&](Stepper& stepper) { stepper.set_figures(figures); });
  }

  void advance(std::uint64_t turns, const Stop& stop) override {
    Call call{stop, figures().turn, figures().turn + turns};
    do {
      if (dense_ && hashlife_fits_ && account_.try_hashlife(left(call), time_to_fold())) {
        change_to_hashlife();
        account_.note_hashlife(0, call.timer.lap());
      } else if (!dense_ && account_.overdrawn() && account_.give_up_hashlife(left(call), time_to_unfold())) {
        change_to_dense();
        call.timer.lap();
      }
      change([&](Stepper&) { dense_ ? play_dense(call) : play_hashlife(call); });
    } while (left(call) > 0 && !(stop.when_frozen && figures().frozen()) && !ask(call, 0));
  }

  void place_random_cells() override {
    change([](Stepper& stepper) { stepper.place_random_cells(); });
  }
  void write_run(Position first, std::int64_t length, Cell cell) override {
    change([&](Stepper& stepper) { stepper.write_run(first, length, cell); });
  }
  void write(const Pattern& pattern, Position corner, std::optional<Genes> genes) override {
    if (const auto* tree = dynamic_cast<const Tree*>(&pattern);
        dense_ && tree != nullptr && tree->alive() > kSmallTree) {
      change_to_hashlife();
      account_.start_with_hashlife();
    }
    change([&](Stepper& stepper) { stepper.write(pattern, corner, genes); });
  }
  void write_part(Position first, std::int64_t columns, const Row& cells) override {
    change([&](Stepper& stepper) { stepper.write_part(first, columns, cells); });
  }
  void clear(const Box& box) override {
    change([&](Stepper& stepper) { stepper.clear(box); });
  }

  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override {
    current().for_each_stretch(box, visit);
  }
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const override {
    current().for_each_block(box, side, visit);
  }
  std::uint64_t count_alive() const override { return current().count_alive(); }
  std::string exact_alive() const override { return current().exact_alive(); }
  std::optional<Box> bounds() const override { return current().bounds(); }
  std::uint64_t hash(bool with_genes) const override { return current().hash(with_genes); }

 private:
  struct Call {
    const Stop& stop;
    std::uint64_t first_turn;
    std::uint64_t last_turn;
    LapTimer timer{};
    std::uint64_t told = 0;
    bool stopping = false;
  };

  std::uint64_t left(const Call& call) const { return call.last_turn - figures().turn; }
  std::uint64_t changes() const {
    return std::min(current().figures().born, UINT64_MAX / 2) + std::min(current().figures().died, UINT64_MAX / 2);
  }

  /// `ahead` is how far the current stepper has come in its own call.
  bool ask(Call& call, std::uint64_t ahead) const {
    call.told = std::max(call.told, figures().turn - call.first_turn + ahead);
    call.stopping = call.stopping || (call.stop.asked && call.stop.asked(call.told));
    return call.stopping;
  }

  /// The figures follow those of the current stepper, also if it throws.
  template <class Change>
  void change(const Change& apply) {
    try {
      apply(dense_ ? *dense_ : *hashlife_);
    } catch (...) {
      Stepper::set_figures(current().figures());
      throw;
    }
    Stepper::set_figures(current().figures());
  }

  void play_dense(Call& call) {
    const std::uint64_t turns = std::min(left(call), account_.dense_turns());
    Stop stop{call.stop.when_frozen};
    if (turns > 1) {
      stop.asked = [&](std::uint64_t played) {
        return ask(call, played) || call.timer.elapsed() > 4 * account_.dense_time();
      };
    }
    dense_->advance(turns, stop);
    const std::uint64_t played = dense_->figures().turn - figures().turn;
    account_.note_dense(played, call.timer.lap(), changes(), left(call) - played);
  }

  void play_hashlife(Call& call) {
    std::uint64_t noted = 0;
    const auto note = [&](std::uint64_t played) {
      account_.note_hashlife(played - std::min(played, noted), call.timer.lap());
      noted = std::max(noted, played);
    };
    const auto asked = [&](std::uint64_t played) {
      note(played);
      const bool stopping = ask(call, played);
      call.timer.lap();  // The caller's time is not HashLife's.
      return stopping || account_.overdrawn();
    };
    try {
      hashlife_->advance(left(call), {call.stop.when_frozen, asked});
    } catch (const HashLife::OutOfMemory&) {
      if (time_to_unfold() == kNever) throw;
      change_to_dense();
      hashlife_.reset();
      hashlife_fits_ = false;
    }
    note(current().figures().turn - figures().turn);
    account_.note_changes(changes());
  }

  static constexpr double kNever = std::numeric_limits<double>::infinity();

  double time_to_fold() const {
    return static_cast<double>(figures().alive) * kSecondsForCell + (hashlife_ ? 0 : kSecondsToStart);
  }

  double time_to_unfold() const {
    constexpr double kSurelyFree = 16 << 20;
    const TileCost& cost = scenario().shape.flat() ? kFlatTileCost : kSolidTileCost;
    const double tiles = hashlife_->occupied_nodes(cost.level);
    const double bytes = tiles * cost.bytes;
    return bytes < kSurelyFree || bytes < static_cast<double>(usable_memory()) / 2 ? tiles * cost.seconds : kNever;
  }

  std::unique_ptr<Stepper> new_dense() const {
    GameOptions dense = options();
    dense.stepper = Stepping::dense;
    return make_stepper(scenario(), dense, nullptr);
  }

  void change_to_hashlife() {
    if (!hashlife_) hashlife_ = make_hashlife(scenario(), options());
    hashlife_->take_over(*dense_);
    dense_.reset();
  }

  void change_to_dense() {
    std::unique_ptr<Stepper> dense = new_dense();
    Row row;
    hashlife_->for_each_stretch(scenario().space(), [&](const Stretch& stretch) {
      row.alive.assign(stretch.alive, stretch.alive + stretch.words);
      dense->write_part(stretch.first, 64 * stretch.words, row);
    });
    dense->set_figures(hashlife_->figures());
    dense_ = std::move(dense);
  }

  void erase_cells() override {
    if (!dense_) dense_ = new_dense();
    dense_->erase(scenario().seed);
    account_ = {};
  }

  std::unique_ptr<Stepper> dense_;      // Null while HashLife has the game.
  std::unique_ptr<HashLife> hashlife_;  // Kept once it is made, for what it has learnt.
  bool hashlife_fits_ = true;
  HashLifeAccount account_;
};

}  // namespace

std::unique_ptr<Stepper> make_automatic(Scenario scenario, GameOptions options) {
  return std::make_unique<Automatic>(std::move(scenario), options);
}

const HashLife* hashlife_behind(const BoardView& board) {
  const auto* game = dynamic_cast<const Game*>(&board);
  if (game == nullptr) return nullptr;
  const Stepper* stepper = &GameAccess::stepper_of(*game);
  if (const auto* automatic = dynamic_cast<const Automatic*>(stepper)) stepper = &automatic->current();
  return dynamic_cast<const HashLife*>(stepper);
}

}  // namespace vida
