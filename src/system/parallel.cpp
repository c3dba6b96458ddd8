// Not OpenMP: its barriers spin for milliseconds and wait for every thread, so on a machine that is also busy with
// other work two threads ran three times slower than one. Here waits soon sleep, and nobody waits for a latecomer.
#include "system/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace vida {
namespace {

/// Longer than the gap between two turns, and about as long as being woken takes.
constexpr std::chrono::microseconds kSpinTime{60};

thread_local bool inside_a_job = false;

/// The jobs of one call.
class Batch {
 public:
  Batch(std::int64_t jobs, int workers, const std::function<void(std::int64_t, int)>& work)
      : queues_(workers), work_(work) {
    for (int worker = 0; worker < workers; ++worker) {
      queues_[worker].next = jobs * worker / workers;
      queues_[worker].end = jobs * (worker + 1) / workers;
    }
  }

  void take_part(int worker) {
    const int workers = static_cast<int>(queues_.size());
    inside_a_job = true;
    try {
      for (int step = 0; step < workers && worker < workers; ++step) {
        Queue& queue = queues_[(worker + step) % workers];
        if (queue.next.load(std::memory_order_relaxed) >= queue.end) continue;
        for (std::int64_t job = queue.next++; job < queue.end; job = queue.next++) work_(job, worker);
      }
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    inside_a_job = false;
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct alignas(64) Queue {
    std::atomic<std::int64_t> next{0};
    std::int64_t end = 0;
  };

  std::vector<Queue> queues_;
  const std::function<void(std::int64_t, int)>& work_;
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

/// Returns whether the condition was met within kSpinTime.
template <class Condition>
bool spin_until(const Condition& met) {
  const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
  while (!met()) {
    if (std::chrono::steady_clock::now() >= give_up) return false;
  }
  return true;
}

/// Waits for a condition on atomics. Whoever makes it true calls notify().
class Wakeup {
 public:
  template <class Condition>
  void await(const Condition& met) {
    if (spin_until(met)) return;
    std::unique_lock held(lock_);
    notified_.wait(held, met);
  }
  void notify() {
    const std::lock_guard held(lock_);
    notified_.notify_all();
  }

 private:
  std::mutex lock_;
  std::condition_variable notified_;
};

/// The helpers of one calling thread.
class Pool {
 public:
  ~Pool() {
    closing_ = true;
    work_ready_.notify();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(Batch& batch, int workers) {
    start_helpers(workers - 1);
    batch_ = &batch;
    entered_ = 0;
    ++batches_;
    work_ready_.notify();
    batch.take_part(0);
    entered_ |= kClosed;
    work_done_.await([&] { return entered_ == kClosed; });
  }

 private:
  static constexpr unsigned kClosed = 1U << 31;

  void start_helpers(int wanted) {
    try {
      while (std::ssize(helpers_) < wanted && !refused_) {
        helpers_.emplace_back([this, worker = static_cast<int>(helpers_.size()) + 1] { help(worker); });
      }
    } catch (const std::system_error&) {
      refused_ = true;  // The threads that there are take over the others' jobs.
    }
  }

  void help(int worker) {
    for (std::uint64_t seen = 0;;) {
      work_ready_.await([&] { return batches_ != seen || closing_; });
      if (closing_) return;
      seen = batches_;
      unsigned inside = entered_;
      while (inside < kClosed && !entered_.compare_exchange_weak(inside, inside + 1)) {
      }
      if (inside >= kClosed) continue;
      batch_->take_part(worker);
      if (--entered_ == kClosed) work_done_.notify();
    }
  }

  std::vector<std::thread> helpers_;
  bool refused_ = false;
  Batch* batch_ = nullptr;
  std::atomic<unsigned> entered_{kClosed};  // How many helpers are in the batch, and whether more may come in.
  std::atomic<std::uint64_t> batches_{0};
  std::atomic<bool> closing_{false};
  Wakeup work_ready_;
  Wakeup work_done_;
};

}  // namespace

void parallel_for(std::int64_t jobs, int threads, const std::function<void(std::int64_t job, int worker)>& work) {
  const int workers = static_cast<int>(std::min<std::int64_t>(threads, jobs));
  if (workers <= 1 || inside_a_job) {
    for (std::int64_t job = 0; job < jobs; ++job) work(job, 0);
    return;
  }
  thread_local Pool pool;
  Batch batch(jobs, workers, work);
  pool.run(batch, workers);
  batch.rethrow_failure();
}

std::unique_lock<std::mutex> lock_briefly_held(std::mutex& lock) {
  std::unique_lock held(lock, std::try_to_lock);
  if (!held && !spin_until([&] { return held.try_lock(); })) held.lock();
  return held;
}

}  // namespace vida
