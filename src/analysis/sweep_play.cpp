// A sweep's games, one to a core, with their rows put back in order.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "analysis/sweep_game.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "vida/sweep.h"

namespace vida {
namespace {

constexpr std::chrono::milliseconds kSweepPollTime{5};

/// Worker 0 is the calling thread. It alone takes rows and asks whether to stop, between its own turns.
class SweepWorkers {
 public:
  SweepWorkers(const Sweep& sweep, std::uint64_t first, std::uint64_t end,
               const std::function<void(const SweepRow&)>& take, const std::function<bool()>& stop)
      : sweep_(sweep), take_(take), stop_(stop), end_(end), next_game_(first), next_row_(first) {}

  std::uint64_t play() {
    const auto workers = static_cast<int>(std::min<std::uint64_t>(sweep_.games_at_once(), end_ - next_row_));
    if (workers > 1) {
      options_.threads = 1;
      options_.memory = (options_.memory > 0 ? options_.memory : usable_memory(2)) / static_cast<unsigned>(workers);
    }
    parallel_for(workers, workers, [&](std::int64_t, int worker) { work(worker == 0); });
    if (!taker_failed_) take_rows();
    if (failure_) std::rethrow_exception(failure_);
    return next_row_;
  }

 private:
  void work(bool leads) {
    ++busy_;
    try {
      play_games([&] { return leads ? poll() : stopped_.load(); });
    } catch (...) {
      fail();
    }
    std::unique_lock lock(mutex_);
    --busy_;
    finished_.notify_one();
    while (leads && !finished_.wait_for(lock, kSweepPollTime, [&] { return busy_ == 0; })) {
      lock.unlock();
      poll();
      lock.lock();
    }
  }

  void play_games(const std::function<bool()>& stop) {
    std::optional<Game> game;
    std::uint64_t combination = 0;
    const std::uint64_t seeds = sweep_.options().seeds;
    for (std::uint64_t number = 0; !stop() && (number = next_game_++) < end_;) {
      if (game && combination == number / seeds) {
        game->reset(sweep_.seed(number));
      } else {
        game.reset();
        game.emplace(sweep_.scenario(number), options_);
        combination = number / seeds;
      }
      std::optional<SweepRow> row = play_sweep_game(*game, sweep_.options(), stop);
      if (!row) return;
      row->game = number;
      const std::lock_guard lock(mutex_);
      rows_.emplace(number, std::move(*row));
    }
  }

  /// Whether to stop. What the caller's functions throw must not pass through a game's turn.
  bool poll() {
    const auto now = std::chrono::steady_clock::now();
    if (stopped_ || now < next_poll_) return stopped_;
    next_poll_ = now + kSweepPollTime;
    try {
      take_rows();
      if (stop_ && stop_()) stopped_ = true;
    } catch (...) {
      taker_failed_ = true;
      fail();
    }
    return stopped_;
  }

  void take_rows() {
    for (;; ++next_row_) {
      std::unique_lock lock(mutex_);
      const auto row = rows_.extract(next_row_);
      lock.unlock();
      if (row.empty()) return;
      take_(row.mapped());
    }
  }

  void fail() {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    stopped_ = true;
  }

  const Sweep& sweep_;
  const std::function<void(const SweepRow&)>& take_;
  const std::function<bool()>& stop_;
  GameOptions options_ = sweep_.options().game;
  std::uint64_t end_;
  std::atomic<std::uint64_t> next_game_;
  std::atomic<bool> stopped_{false};
  std::atomic<int> busy_{0};

  std::mutex mutex_;  // For the three below.
  std::condition_variable finished_;
  std::map<std::uint64_t, SweepRow> rows_;
  std::exception_ptr failure_;

  // Worker 0's own.
  std::uint64_t next_row_;
  std::chrono::steady_clock::time_point next_poll_;
  bool taker_failed_ = false;
};

}  // namespace

std::uint64_t Sweep::play(std::uint64_t first, std::uint64_t end, const std::function<void(const SweepRow&)>& take,
                          const std::function<bool()>& stop) const {
  end = std::min(end, games());
  return first >= end ? first : SweepWorkers(*this, first, end, take, stop).play();
}

}  // namespace vida
