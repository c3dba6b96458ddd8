// Writes a run's files as their turns come.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/run/plan.h"
#include "cluster/team.h"
#include "formats/images/gif.h"
#include "formats/images/plot.h"
#include "formats/stats_csv.h"

namespace vida {

/// The constructor and every member that is not const are collective, and throw the same error in every process.
class RunOutputs {
 public:
  /// Opens the figures' file. Everything given must outlive this object.
  RunOutputs(const RunPlan& plan, const Options& options, const Game& game, const Team& team);

  /// The next turn at which after_turn has work; the run's last if there is none.
  std::uint64_t next_due() const;
  /// Writes what falls on the game's turn, the first included. Returns whether it wrote a board, which takes a while.
  bool after_turn();
  /// Hands the rows so far to whoever follows the figures.
  void flush();
  /// Does nothing without --checkpoint.
  void save_checkpoint();
  /// Completes every file that it can, and then throws the first error, if there was one. Unless `with_boards`, it
  /// writes no more boards: an earlier result is then not replaced by that of an unfinished run.
  void finish(bool with_boards);

  /// Whether the figures went to a pipe that has lost its reader. Only the leader knows.
  bool reader_has_gone() const { return reader_has_gone_; }
  /// For the summary.
  std::vector<std::string> written() const;
  std::vector<std::string> unwritten() const;

 private:
  struct Board {
    const BoardOutput* output;
    std::unique_ptr<GifWriter> animation;
    std::uint64_t count = 0;  // Files or frames written.
    std::optional<std::uint64_t> last_turn;
  };

  std::uint64_t turn() const { return game_.figures().turn; }
  const std::optional<GeneFigures>& genes();
  void with_stats(const std::function<void()>& work);
  void write_row();
  PictureOptions picture_for(const BoardOutput& output);
  void write_board(Board& board);
  void write_plot();

  const RunPlan& plan_;
  const Options& options_;
  const Game& game_;
  const Team& team_;

  std::vector<Board> boards_;
  std::optional<PictureOptions> series_picture_;  // Settled at the first frame, and the same for all.
  std::optional<StatsFile> stats_;
  std::optional<Plot> plot_;
  std::optional<GeneFigures> genes_;
  std::optional<std::uint64_t> genes_turn_;
  std::optional<std::uint64_t> checkpoint_turn_;
  bool reader_has_gone_ = false;
};

}  // namespace vida
