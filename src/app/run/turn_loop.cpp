#include "app/run/turn_loop.h"

#include <algorithm>
#include <array>
#include <optional>

#include "app/console.h"
#include "app/progress.h"
#include "app/run/outputs.h"
#include "app/signals.h"
#include "vida/identify.h"

namespace vida {
namespace {

/// How long a row of figures may wait for whoever follows the file.
constexpr double kFlushSeconds = 0.05;

/// A later one outranks an earlier one.
constexpr std::array<int, 3> kRunSignals{SIGINT, SIGHUP, SIGTERM};

/// What calls for a pause between turns.
struct Calls {
  bool flush = false;
  bool checkpoint = false;
  int signal = 0;

  bool any() const { return flush || checkpoint || signal != 0; }
};

/// The leader's clock and anyone's signal: clocks differ, and a signal may reach only one process.
Calls agree(const Team& team, const Calls& own) {
  std::array<std::uint64_t, 2 + kRunSignals.size()> votes{own.flush ? 1U : 0U, own.checkpoint ? 1U : 0U};
  for (std::size_t i = 0; i < kRunSignals.size(); ++i) votes[2 + i] = own.signal == kRunSignals[i] ? 1 : 0;
  team.sum(votes);
  Calls agreed{votes[0] != 0, votes[1] != 0, 0};
  for (std::size_t i = 0; i < kRunSignals.size(); ++i) {
    if (votes[2 + i] != 0) agreed.signal = kRunSignals[i];
  }
  return agreed;
}

bool wants_progress_bar(const RunPlan& plan, const Options& options) {
  const auto on_screen = [](const OutputName& name) { return is_standard_output(name.shown()); };
  const bool rows_on_screen =
      is_terminal(Channel::out) &&
      ((plan.stats && on_screen(*plan.stats)) || std::any_of(plan.genotypes.begin(), plan.genotypes.end(), on_screen));
  return options.team.leads() && !options.quiet && !rows_on_screen;
}

class TurnLoop {
 public:
  TurnLoop(Game& game, const RunPlan& plan, const Options& options)
      : game_(game),
        plan_(plan),
        options_(options),
        team_(options.team),
        bar_(wants_progress_bar(plan, options), plan.turns.first, plan.turns.last),
        outputs_(plan, options, game, [this] { bar_.erase(); }),
        saved_turn_(plan.turns.first),
        stop_{options.until == Until::frozen, [this](std::uint64_t played) { return pauses_at(start_ + played); }} {
    if (options.until == Until::cycle) cycles_.emplace(game, [this](bool here) { return !team_.any(!here); });
  }

  RunResult play() {
    const PipeWatch pipes([this] { return gives_up_on_pipe(); });
    after_turns();
    while (!ended()) {
      advance();
      after_turns();
    }
    result_.seconds = clock_.seconds();
    if (cycles_) result_.suspected_period = cycles_->suspected_period();
    outputs_.finish(result_.reason != StopReason::signal && result_.reason != StopReason::failure);

    // A signal that comes at the very end may have cut a final board short, and belongs in the exit status.
    if (const int signal = agree(team_, {false, false, pending_signal()}).signal; signal != 0) result_.signal = signal;
    // It may also be why an output gave up on its pipe.
    if (result_.signal != 0 && result_.reason == StopReason::failure) result_.reason = StopReason::signal;
    if (result_.signal == 0 && outputs_.attempts().output_closed()) result_.signal = SIGPIPE;
    const bool stopped = result_.signal != 0 && result_.signal != SIGPIPE;
    result_.status = stopped ? signal_status(result_.signal) : outputs_.attempts().status();
    result_.written = outputs_.written();
    result_.unwritten = outputs_.unwritten();
    return result_;
  }

 private:
  std::uint64_t turn() const { return game_.figures().turn; }

  /// Sets the reason if it has.
  bool ended() {
    if (result_.period != 0) {
      result_.reason = StopReason::cycle;
    } else if (options_.until == Until::frozen && game_.figures().frozen()) {
      result_.reason = StopReason::frozen;
    } else if (turn() == plan_.turns.last) {
      result_.reason = StopReason::turns;
    } else if (result_.signal != 0 || outputs_.attempts().output_closed()) {
      result_.reason = StopReason::signal;
    } else if (outputs_.are_spent()) {
      result_.reason = StopReason::failure;
    } else {
      return false;
    }
    return true;
  }

  void advance() {
    outputs_.before_turns();
    start_ = turn();
    try {
      const std::uint64_t played = game_.advance_until(cycles_ ? 1 : outputs_.next_due() - start_, stop_);
      if (cycles_ && played != 0) result_.period = cycles_->after_turn(game_).value_or(0);
    } catch (...) {
      if (team_.size() == 1) outputs_.salvage();
      throw;
    }
  }

  bool pauses_at(std::uint64_t reached) {
    bar_.update(reached);
    return own_calls(reached).any();
  }

  Calls own_calls(std::uint64_t reached) const {
    const bool minds_the_clock = team_.leads() && (outputs_.holds_rows() || plan_.checkpoint);
    if (!minds_the_clock) return {false, false, pending_signal()};
    const double now = clock_.seconds();
    // A checkpoint waits for something new to save, or it could keep a huge step from ever ending.
    return {outputs_.holds_rows() && now - flushed_seconds_ >= kFlushSeconds,
            plan_.checkpoint && reached != saved_turn_ && now - saved_seconds_ >= options_.checkpoint_seconds,
            pending_signal()};
  }

  void after_turns() {
    outputs_.after_turn();
    bar_.update(turn());
    const Calls calls = agree(team_, own_calls(turn()));
    result_.signal = calls.signal;
    if (calls.flush) {
      outputs_.flush();
      flushed_seconds_ = clock_.seconds();
    }
    if (calls.checkpoint) {
      outputs_.save_checkpoint();
      note_checkpoint();
    }
  }

  void note_checkpoint() {
    saved_turn_ = turn();
    saved_seconds_ = clock_.seconds();
  }

  /// A reader may never come back, so the checkpoint does not wait for it, unless a team would have to be told.
  bool gives_up_on_pipe() {
    if (team_.size() == 1 && own_calls(turn()).checkpoint) {
      note_checkpoint();
      outputs_.save_checkpoint_alone();
    }
    return out_of_patience();
  }

  Game& game_;
  const RunPlan& plan_;
  const Options& options_;
  const Team& team_;
  ProgressBar bar_;
  RunOutputs outputs_;
  std::optional<CycleFinder> cycles_;
  RunResult result_;
  Stopwatch clock_;
  double flushed_seconds_ = 0;
  double saved_seconds_ = 0;  // When the last checkpoint was finished, so that slow saves still leave time to play.
  std::uint64_t saved_turn_;
  std::uint64_t start_ = 0;  // The turn at which the advance under way began.
  Stop stop_;
};

}  // namespace

RunResult play_turns(Game& game, const RunPlan& plan, const Options& options) {
  return TurnLoop(game, plan, options).play();
}

}  // namespace vida
