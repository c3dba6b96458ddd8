#include "app/run/turn_loop.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "analysis/cycle.h"
#include "app/console.h"
#include "app/destinations.h"
#include "app/progress.h"
#include "app/run/edge_watch.h"
#include "app/signals.h"
#include "text/numbers.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr double kBatchSeconds = 0.05;
constexpr double kBatchGrowth = 4;
constexpr double kLargestBatch = 1e15;

/// A later one outranks an earlier one.
constexpr std::array<int, 4> kRunSignals{SIGPIPE, SIGINT, SIGHUP, SIGTERM};

/// What the processes must agree on between batches. Clocks differ, and a signal may reach only one of them.
struct Agreement {
  std::uint64_t batch = 0;
  bool checkpoint_due = false;
  int signal = 0;
};

/// The leader's batch and checkpoint, and anyone's signal.
Agreement agree(const Team& team, const Agreement& own) {
  std::array<std::uint64_t, 2 + kRunSignals.size()> votes{};
  if (team.leads()) votes = {own.batch, own.checkpoint_due ? 1U : 0U};
  for (std::size_t i = 0; i < kRunSignals.size(); ++i) votes[2 + i] = own.signal == kRunSignals[i] ? 1 : 0;
  team.sum(votes);
  Agreement agreed{votes[0], votes[1] != 0, 0};
  for (std::size_t i = 0; i < kRunSignals.size(); ++i) {
    if (votes[2 + i] != 0) agreed.signal = kRunSignals[i];
  }
  return agreed;
}

bool wants_progress_bar(const RunPlan& plan, const Options& options, const Team& team) {
  const bool figures_on_screen = is_terminal(Channel::out) && is_standard_output(plan.stats);
  return team.leads() && !options.quiet && !figures_on_screen;
}

class TurnLoop {
 public:
  TurnLoop(Game& game, const Setup& setup, const RunPlan& plan, const Options& options, RunOutputs& outputs,
           const Team& team)
      : game_(game),
        setup_(setup),
        plan_(plan),
        options_(options),
        outputs_(outputs),
        team_(team),
        edge_(setup.ample_room && plan.last_turn > plan.first_turn),
        bar_(wants_progress_bar(plan, options, team), plan.first_turn, plan.last_turn),
        batch_start_(plan.first_turn),
        batch_end_(plan.first_turn + 1) {
    if (options.until == Until::cycle) cycles_.emplace(game);
  }

  RunResult play() {
    after_turns();
    while (!ended()) {
      advance();
      after_turns();
    }
    result_.seconds = seconds();
    if (cycles_) result_.suspected_period = cycles_->suspected_period();
    if (result_.reason != StopReason::signal) result_.signal = 0;
    outputs_.finish(result_.signal == 0);
    // A signal that comes at the very end may have cut a final board short, and belongs in the exit status.
    if (result_.signal == 0) result_.signal = agree(team_, {0, false, own_signal()}).signal;
    return result_;
  }

 private:
  std::uint64_t turn() const { return game_.figures().turn; }
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  int own_signal() const { return outputs_.reader_has_gone() ? SIGPIPE : pending_signal(); }

  /// Sets the reason if it has.
  bool ended() {
    if (result_.period != 0) {
      result_.reason = StopReason::cycle;
    } else if (options_.until == Until::frozen && game_.figures().frozen()) {
      result_.reason = StopReason::frozen;
    } else if (turn() == plan_.last_turn) {
      result_.reason = StopReason::turns;
    } else if (result_.signal != 0) {
      result_.reason = StopReason::signal;
    } else {
      return false;
    }
    return true;
  }

  void advance() {
    const std::uint64_t turns = std::min({outputs_.next_due(), edge_.next_due(), batch_end_}) - turn();
    if (cycles_) {
      game_.advance(1);
      result_.period = cycles_->after_turn(game_).value_or(0);
    } else if (options_.until == Until::frozen) {
      game_.advance_until_frozen(turns);
    } else {
      game_.advance(turns);
    }
  }

  void after_turns() {
    if (edge_.reached(game_, team_) && team_.leads()) {
      bar_.erase();
      warn(edge_warning(setup_, turn()));
    }
    const bool slow = write_outputs();
    const bool hurried = team_.size() == 1 && own_signal() != 0;  // A team hears of it at the end of the batch.
    if (turn() == batch_end_ || slow || hurried) end_batch();
  }

  bool write_outputs() {
    try {
      return outputs_.after_turn();
    } catch (const Error&) {
      save_what_was_played();
      throw;
    }
  }

  void save_what_was_played() {
    try {
      outputs_.save_checkpoint();
    } catch (const Error&) {
      return;  // The first error is the one to report, and the last good checkpoint is still there.
    }
  }

  void end_batch() {
    outputs_.flush();
    const double now = seconds();
    const Agreement agreed = agree(team_, {next_batch(turn() - batch_start_, now - batch_start_seconds_),
                                           now - checkpoint_seconds_ >= options_.checkpoint_seconds, own_signal()});
    result_.signal = agreed.signal;
    bar_.update(turn());
    if (agreed.checkpoint_due) {
      outputs_.save_checkpoint();
      checkpoint_seconds_ = seconds();
    }
    batch_start_ = turn();
    batch_start_seconds_ = seconds();
    batch_end_ = turn() + agreed.batch;
  }

  Game& game_;
  const Setup& setup_;
  const RunPlan& plan_;
  const Options& options_;
  RunOutputs& outputs_;
  const Team& team_;
  EdgeWatch edge_;
  ProgressBar bar_;
  std::optional<CycleFinder> cycles_;
  RunResult result_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t batch_start_;
  std::uint64_t batch_end_;
  double batch_start_seconds_ = 0;
  double checkpoint_seconds_ = 0;  // When the last one was finished, so that slow saves still leave time to play.
};

}  // namespace

std::uint64_t next_batch(std::uint64_t turns, double seconds) {
  const double growth = seconds * kBatchGrowth < kBatchSeconds ? kBatchGrowth : kBatchSeconds / seconds;
  return static_cast<std::uint64_t>(std::clamp(static_cast<double>(turns) * growth, 1.0, kLargestBatch));
}

RunResult play_turns(Game& game, const Setup& setup, const RunPlan& plan, const Options& options, RunOutputs& outputs,
                     const Team& team) {
  const SignalGuard guard(SignalGuard::Repeat::ends_process);
  return TurnLoop(game, setup, plan, options, outputs, team).play();
}

}  // namespace vida
