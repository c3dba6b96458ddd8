// Plays the game on a thread of its own, so that no turn, however long, keeps a key waiting.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "app/watch/frame.h"
#include "app/watch/pace.h"
#include "app/watch/tasks.h"
#include "vida/history.h"

namespace vida {

struct CellReading {
  Position at;
  Cell cell;
  Site site = Site::plain;
  std::vector<std::string> why;
};

struct GameStatus {
  std::shared_ptr<const Frame> frame;  ///< Null until the first is ready.
  std::optional<CellReading> reading;  ///< Where the cursor was when the game thread last looked.
  bool playing = false;
  bool pausing = false;  ///< Paused, but the turns under way have yet to be shown.
  bool delayed = false;  ///< Something that was asked for has been waiting noticeably.
  int saves_pending = 0;
  double rate = 0;  ///< Turns a second, as measured.
};

struct GameThreadHooks {
  std::function<void()> changed;            ///< Called on the game thread when there is a new status.
  std::optional<std::uint64_t> pause_turn;  ///< Play pauses whenever it reaches this turn.
};

/// No member waits for the game, save for those that stop it.
class GameThread {
 public:
  /// It starts paused. Nothing else may use the history until it has stopped.
  GameThread(History& history, GameThreadHooks hooks);
  ~GameThread();

  void look(const FrameRequest& wanted, Position cursor);
  void set_speed(std::uint64_t turns_per_second);
  void set_playing(bool playing);
  bool playing() const;
  void queue(Task task);
  void call_off_steps();
  /// Whether a drawing will be unsaved once the tasks so far are carried out.
  bool unsaved_drawing() const;

  /// Throws whatever has stopped the game thread.
  GameStatus status() const;
  /// Each is returned once.
  std::vector<Notice> take_notices();

  /// Drops the waiting tasks and waits for a save under way. Returns false if a turn then outlasts `patience`.
  bool stop(std::chrono::milliseconds patience);

 private:
  template <class Change>
  void request(const Change& change);

  // On the game thread.
  void run();
  bool await_work();
  void carry_out_tasks();
  std::optional<Task> next_task();
  bool has_new_tasks() const;
  void play();
  void pause(Notice notice);
  CellReading read_cell(Position at, const Game* before, bool why) const;
  void publish();
  void refine();

  // Only the game thread touches these.
  History& history_;
  GameThreadHooks hooks_;
  Pacer pacer_;
  WatchClock::duration frame_cost_{};
  std::shared_ptr<const Frame> frame_;
  bool board_changed_ = true;

  // The mutex guards these.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::optional<FrameRequest> wanted_;
  Position cursor_;
  std::uint64_t speed_ = kFullSpeed;
  bool new_pace_ = false;
  bool mid_play_ = false;
  bool mid_save_ = false;
  bool unsaved_drawing_ = false;
  bool stopping_ = false;
  bool stopped_ = false;
  std::optional<WatchClock::time_point> asked_since_;
  GameStatus status_;
  std::vector<Notice> notices_;
  std::exception_ptr failure_;
  std::atomic<bool> asked_ = false;  // Since the game thread last read the requests. Long work also reads it bare.

  std::thread thread_;
};

}  // namespace vida
