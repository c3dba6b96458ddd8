// A game that can go back: by playing again from a snapshot, and drawing again what was drawn on the way.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "vida/game.h"

#pragma GCC visibility push(default)
namespace vida {

struct PopulationSample {
  std::uint64_t turn = 0;
  std::uint64_t alive = 0;
};

struct SnapshotPolicy {
  /// How many are kept; by default, snapshot_capacity for the board as it grows.
  std::optional<std::size_t> capacity;
  /// A snapshot is taken once the turns since the last have taken this long, and `cost_ratio` times as long as it.
  std::chrono::nanoseconds spacing = std::chrono::milliseconds(20);
  int cost_ratio = 4;
};

/// How many snapshots of a board of so many bytes to keep, with so many bytes of memory free.
std::size_t snapshot_capacity(double board_bytes, double free_bytes);

/// Going back to a turn gives that turn as it was left, drawing included, and forgets everything after it.
class History {
 public:
  /// Gives the same game on every call. It is called again when no snapshot is early enough.
  using Opening = std::function<Game()>;
  /// Writes cells into a game. It is called again whenever its turn is played again.
  using Drawing = std::function<void(Game&)>;

  explicit History(Opening opening, SnapshotPolicy policy = {});

  std::uint64_t first_turn() const { return first_turn_; }
  std::uint64_t turn() const { return turn_; }
  std::size_t snapshots() const { return snapshots_.size(); }
  /// The latest populations, one for each call of advance.
  const std::deque<PopulationSample>& population() const { return population_; }

  // These three cost nothing, and leave the game behind until catch_up.

  /// Throws InputError unless `turn` is from first_turn() to turn().
  void go_back_to(std::uint64_t turn);
  /// Goes back to the first turn of another game on the same board, and keeps what was drawn on that turn.
  void reopen(Opening opening);
  /// Takes back the latest stroke of this turn, if there is one.
  bool undo_stroke();

  /// Whether anything drawn on that turn or later is in no saved game.
  bool unsaved_from(std::uint64_t turn) const;
  void note_saved();

  /// Whether the game has yet to reach turn().
  bool behind() const { return !now_ || now_->turn() != turn_; }
  /// The turn that catch_up has come to. It must have been called.
  std::uint64_t turn_reached() const { return now_->turn(); }
  /// Plays toward turn() until it is there or `stop` says so, and returns how many turns that took.
  std::uint64_t catch_up(const std::function<bool()>& stop = {});

  // The rest must not be called while behind.

  const Game& game() const { return now_->game; }
  /// The game one turn earlier, until the next call of a member that is not const. Null on the first turn, without the
  /// memory for a second board, or if `stop` says so while that turn is played again.
  const Game* previous(const std::function<bool()>& stop = {});
  /// As Game::advance_until.
  std::uint64_t advance(std::uint64_t turns = 1, const Stop& stop = {});

  /// What is drawn from now on is undone together.
  void begin_stroke() { in_stroke_ = false; }
  /// As Game::set_cell.
  void draw(Position at, Cell cell);
  /// A drawing that throws must have changed nothing. It is not kept.
  void draw(Drawing drawing);

 private:
  using Clock = std::chrono::steady_clock;

  struct Edit {
    std::uint64_t turn;
    Drawing drawing;
    bool begins_stroke;
    bool unsaved = true;
  };
  struct Moment {
    Game game;
    std::size_t edits;  ///< How many of edits_ it holds.

    std::uint64_t turn() const { return game.figures().turn; }
  };

  void forget_later_moments();
  Moment restored(std::uint64_t latest_turn) const;
  bool replay(Moment& moment, std::uint64_t turn, const std::function<bool()>& stop) const;
  std::size_t capacity() const;
  void take_snapshot();
  void drop_least_useful_snapshot();
  void note_population();

  Opening opening_;
  SnapshotPolicy policy_;
  std::optional<Moment> now_;
  std::optional<Moment> previous_;  // Kept, as the next turn's is then only one turn away.
  std::vector<Moment> snapshots_;   // By turn.
  std::uint64_t first_turn_;
  std::uint64_t turn_;
  double opening_bytes_;
  double free_bytes_;
  std::vector<Edit> edits_;
  bool in_stroke_ = false;
  Clock::duration played_since_snapshot_{};
  Clock::duration snapshot_cost_{};
  std::deque<PopulationSample> population_;
};

}  // namespace vida
#pragma GCC visibility pop
