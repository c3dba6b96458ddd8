// Writes a run's files as their turns come, and keeps a failed one from taking the others with it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/attempts.h"
#include "app/run/output.h"

namespace vida {

/// The constructor and every member that is not const are collective. A failure is reported when it happens, and ends
/// that output alone.
class RunOutputs {
 public:
  /// Opens the files that grow, and throws InputError for one that cannot be continued. `before_message` is as for
  /// Attempts.
  RunOutputs(const RunPlan& plan, const Options& options, const Game& game, std::function<void()> before_message);

  /// The next turn at which after_turn has work; the run's last if there is none.
  std::uint64_t next_due() const;
  /// Writes what falls on the game's turn, the first included.
  void after_turn();
  /// Call it before each advance.
  void before_turns();
  /// Whether rows may be waiting for flush().
  bool holds_rows() const { return holds_rows_; }
  void flush();
  /// Does nothing without --checkpoint, or if the last one is of this turn. It is tried again after a failure.
  void save_checkpoint();
  /// The same from within a write that waits for a pipe, so that it touches no other output. Not collective.
  void save_checkpoint_alone();
  /// Completes every file that it can, the checkpoint first. See RunOutput::finish.
  void finish(bool complete);
  /// For a game that failed in the middle of a turn: completes what does not need its board.
  void salvage();

  /// Whether a failure leaves no reason to play on. There is one as long as an output is left, unless that would only
  /// take the checkpoint past the turn from which a failed file can be continued.
  bool are_spent() const;
  const Attempts& attempts() const { return attempts_; }
  RunState& state() { return run_; }
  /// For the summary.
  std::vector<std::string> written() const;
  std::vector<std::string> unwritten() const;

 private:
  void open(std::unique_ptr<RunOutput> (*make)(RunState&, const std::string&), const std::string& path);
  /// Drops each output for which the work fails.
  void for_each_output(const std::function<void(RunOutput&)>& work);
  bool wants_board_kept() const;

  RunState run_;
  Attempts attempts_;
  std::vector<std::unique_ptr<RunOutput>> outputs_;
  std::optional<std::uint64_t> checkpoint_turn_;  // Of the last one tried,
  bool checkpoint_saved_ = false;                 // and how that went.
  bool lost_an_output_ = false;
  bool holds_rows_ = false;
};

}  // namespace vida
