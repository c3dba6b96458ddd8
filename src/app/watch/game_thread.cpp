#include "app/watch/game_thread.h"

#include <algorithm>
#include <utility>

#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/explain.h"

namespace vida {
namespace {

constexpr std::chrono::milliseconds kNoticeableDelay{300};

}  // namespace

GameThread::GameThread(History& history, GameThreadHooks hooks)
    : history_(history), hooks_(std::move(hooks)), thread_([this] { run(); }) {}

GameThread::~GameThread() {
  request([this] { stopping_ = true; });
  thread_.join();
}

template <class Change>
void GameThread::request(const Change& change) {
  const std::lock_guard lock(mutex_);
  change();
  asked_ = true;
  if (!asked_since_) asked_since_ = WatchClock::now();
  changed_.notify_all();
}

void GameThread::look(const FrameRequest& wanted, Position cursor) {
  if (const std::lock_guard lock(mutex_); wanted_ == wanted && cursor_ == cursor) return;
  request([&] {
    wanted_ = wanted;
    cursor_ = cursor;
  });
}

void GameThread::set_speed(std::uint64_t turns_per_second) {
  request([&] {
    speed_ = turns_per_second;
    status_.rate = 0;
    new_pace_ = true;
  });
}

void GameThread::set_playing(bool playing) {
  request([&] {
    status_.playing = playing;
    status_.rate = 0;
    new_pace_ = true;
  });
}

bool GameThread::playing() const {
  const std::lock_guard lock(mutex_);
  return status_.playing;
}

void GameThread::queue(Task task) {
  request([&] {
    if (task.kind == Task::Kind::save) ++status_.saves_pending;
    tasks_.push_back(std::move(task));
  });
}

void GameThread::call_off_steps() {
  request([this] {
    while (!tasks_.empty() && tasks_.back().kind == Task::Kind::step) tasks_.pop_back();
  });
}

bool GameThread::unsaved_drawing() const {
  const std::lock_guard lock(mutex_);
  bool unsaved = unsaved_drawing_;
  for (const Task& task : tasks_) unsaved = task.leaves_unsaved.value_or(unsaved);
  return unsaved;
}

GameStatus GameThread::status() const {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  GameStatus status = status_;
  status.pausing = mid_play_ && !status.playing;
  status.delayed = asked_since_ && WatchClock::now() - *asked_since_ > kNoticeableDelay;
  return status;
}

std::vector<Notice> GameThread::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

bool GameThread::stop(std::chrono::milliseconds patience) {
  request([this] { stopping_ = true; });
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return stopped_ || !mid_save_; });
  return changed_.wait_for(lock, patience, [this] { return stopped_; });
}

void GameThread::run() {
  std::exception_ptr failure;
  try {
    while (await_work()) {
      carry_out_tasks();
      if (history_.behind()) {
        history_.catch_up([this] { return asked_.load(); });
        continue;
      }
      // What was asked for is shown before another long turn begins.
      if (!board_changed_) play();
      publish();
      refine();
    }
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  failure_ = failure;
  stopped_ = true;
  changed_.notify_all();
  hooks_.changed();
}

bool GameThread::await_work() {
  std::unique_lock lock(mutex_);
  const auto has_work = [this] { return stopping_ || asked_ || !tasks_.empty() || (wanted_ && board_changed_); };
  if (status_.playing) {
    changed_.wait_until(lock, pacer_.next_due(), has_work);
  } else {
    changed_.wait(lock, has_work);
  }
  asked_ = false;
  if (std::exchange(new_pace_, false)) pacer_ = Pacer(speed_, WatchClock::now());
  return !stopping_;
}

void GameThread::carry_out_tasks() {
  const WatchClock::time_point end = WatchClock::now() + std::max<WatchClock::duration>(kFrameInterval, frame_cost_);
  while (WatchClock::now() < end) {
    const std::optional<Task> task = next_task();
    if (!task) return;
    Notice notice;
    try {
      notice = task->carry_out(history_);
    } catch (const InputError& error) {
      notice = {error.what(), Notice::Kind::warning};
    }
    board_changed_ = true;
    const bool unsaved = history_.unsaved_from(0);
    const std::lock_guard lock(mutex_);
    unsaved_drawing_ = unsaved;
    if (!notice.text.empty()) notices_.push_back(std::move(notice));
    if (std::exchange(mid_save_, false)) --status_.saves_pending;
    changed_.notify_all();
  }
}

std::optional<Task> GameThread::next_task() {
  const std::lock_guard lock(mutex_);
  if (stopping_ || tasks_.empty()) return std::nullopt;
  if (history_.behind() && tasks_.front().kind != Task::Kind::rewind) return std::nullopt;
  Task task = std::move(tasks_.front());
  tasks_.pop_front();
  mid_save_ = task.kind == Task::Kind::save;
  unsaved_drawing_ = task.leaves_unsaved.value_or(unsaved_drawing_);
  return task;
}

bool GameThread::has_new_tasks() const {
  const std::lock_guard lock(mutex_);
  return stopping_ || !tasks_.empty();
}

void GameThread::play() {
  const WatchClock::time_point start = WatchClock::now();
  {
    const std::lock_guard lock(mutex_);
    if (!status_.playing || new_pace_ || !tasks_.empty() || start < pacer_.next_due()) return;
    mid_play_ = true;
  }
  const std::uint64_t first = history_.turn();
  const bool pause_ahead = hooks_.pause_turn && *hooks_.pause_turn > first;
  const std::uint64_t last = pause_ahead ? *hooks_.pause_turn : std::uint64_t{kFarthest};
  // Dear frames get as much time for turns between them, so that they never take most of it.
  const WatchClock::time_point end = start + std::max<WatchClock::duration>(kFrameInterval, frame_cost_);
  // HashLife plays no turn until a whole step is done, so only a request cuts that short.
  const auto is_late = [&](std::uint64_t played) { return (played > 0 || asked_) && WatchClock::now() >= end; };
  board_changed_ = true;
  try {
    pacer_.count(history_.advance(std::min(pacer_.take_turns(start), last - first), {false, is_late}),
                 WatchClock::now());
  } catch (const InputError& error) {
    return pause({error.what(), Notice::Kind::warning});
  }
  if (history_.turn() < last) return;
  pause({pause_ahead ? tr("Paused at turn {}, as --turns asked; Space goes on", grouped(last))
                     : tr("This is the last turn that vida can count")});
}

void GameThread::pause(Notice notice) {
  const std::lock_guard lock(mutex_);
  notices_.push_back(std::move(notice));
  status_.playing = false;
}

CellReading GameThread::read_cell(Position at, const Game* before, bool why) const {
  const Game& game = history_.game();
  CellReading reading{at, game.cell(at), game.site(at), {}};
  if (why) reading.why = in_words(explain_cell(before, game, at), game.scenario());
  return reading;
}

void GameThread::publish() {
  std::unique_lock lock(mutex_);
  if (!wanted_ || stopping_) return;
  const FrameRequest wanted = *wanted_;
  const Position cursor = cursor_;
  lock.unlock();

  const WatchClock::time_point start = WatchClock::now();
  const bool looks_back = wanted.why || (wanted.plane && wanted.plane->style.changes);
  const Game* before = looks_back ? history_.previous([this] { return has_new_tasks(); }) : nullptr;
  if (board_changed_ || frame_->wanted != wanted) {
    frame_ = std::make_shared<Frame>(quick_frame(history_, before, wanted, frame_.get(), !board_changed_));
    frame_cost_ = WatchClock::now() - start;
    board_changed_ = false;
  }
  CellReading reading = read_cell(cursor, before, wanted.why);

  lock.lock();
  status_.frame = frame_;
  status_.reading = std::move(reading);
  status_.rate = new_pace_ ? 0 : pacer_.rate();
  mid_play_ = false;
  if (tasks_.empty()) asked_since_ = asked_ ? std::optional(WatchClock::now()) : std::nullopt;
  hooks_.changed();
}

void GameThread::refine() {
  if (const std::lock_guard lock(mutex_); !frame_ || !frame_->sampled || status_.playing || !tasks_.empty()) return;
  std::optional<Frame> exact = exact_frame(history_.game(), *frame_, [this] { return asked_.load(); });
  if (!exact) return;
  frame_ = std::make_shared<Frame>(std::move(*exact));
  const std::lock_guard lock(mutex_);
  status_.frame = frame_;
  hooks_.changed();
}

}  // namespace vida
