// What a run's outputs have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/run/plan.h"

namespace vida {

/// A run in progress, as its outputs see it. What it refers to must outlive it.
class RunState {
 public:
  RunState(const RunPlan& run_plan, const Options& run_options, const Game& played)
      : plan(run_plan), options(run_options), team(run_options.team), game(played) {}

  std::uint64_t turn() const { return game.figures().turn; }
  /// Collective. They take a pass over the board, once a turn however many ask.
  const std::optional<GeneFigures>& genes();
  /// Keeps a copy of the game, which before() gives after one more turn.
  void keep_board();
  /// Null unless it was kept.
  const Game* before() const { return kept_ && kept_->figures().turn + 1 == turn() ? &*kept_ : nullptr; }

  const RunPlan& plan;
  const Options& options;
  const Team& team;
  const Game& game;

 private:
  std::optional<GeneFigures> genes_;
  std::optional<std::uint64_t> genes_turn_;
  std::optional<Game> kept_;
};

/// Every member that is not const is collective, and throws the same Error in every process. An output that has thrown
/// is not used again.
class RunOutput {
 public:
  /// Outputs are finished in this order, so that the most precious is safe first.
  enum class Kind : std::uint8_t { saved_game, history, final_board };

  RunOutput(Kind kind, std::string name) : kind_(kind), name_(std::move(name)) {}
  RunOutput(const RunOutput&) = delete;
  RunOutput& operator=(const RunOutput&) = delete;
  virtual ~RunOutput() = default;

  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }

  /// The first turn after this one at which it has work; the run's last if there is none.
  virtual std::uint64_t next_due() const = 0;
  /// Whether it wants RunState::before() then.
  virtual bool marks_changes() const { return false; }
  /// Called on the first turn, on those that are due, and perhaps on others.
  virtual void after_turn() {}
  /// Hands the rows so far to whoever follows the file. With `to_disk` they outlast a crash, as a checkpoint does.
  virtual void flush([[maybe_unused]] bool to_disk) {}
  /// Unless the run is `complete`, no more boards are written, so that it replaces no earlier result.
  virtual void finish(bool complete) = 0;
  /// The same without a look at the game, which is not whole. Only a process on its own calls it.
  virtual void salvage() {}
  /// For the summary: its name, with the number of its files or frames. Empty if nothing was written.
  virtual std::string written() const { return name_; }

 private:
  Kind kind_;
  std::string name_;
};

/// The first two open a file that grows, and throw InputError if it cannot be continued.
std::unique_ptr<RunOutput> stats_output(RunState& run, const std::string& path);
std::unique_ptr<RunOutput> genotypes_output(RunState& run, const std::string& path);
std::unique_ptr<RunOutput> plot_output(RunState& run, const std::string& path);
std::unique_ptr<RunOutput> board_output(RunState& run, const BoardOutput& planned);

}  // namespace vida
