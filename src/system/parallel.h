// The one place where threads are started.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

namespace vida {

/// Calls `work(job, worker)` once for each job from 0 to jobs - 1, on at most `threads` threads, and returns when all
/// are done. Workers are numbered from 0, which is the calling thread. Each starts on its own run of consecutive jobs,
/// the same on every call so that it finds them in its cache, and then helps the others. The first exception is
/// rethrown.
void parallel_for(std::int64_t jobs, int threads, const std::function<void(std::int64_t job, int worker)>& work);

/// For a lock that jobs share. It spins for a while first, as being woken takes longer than a short job.
std::unique_lock<std::mutex> lock_briefly_held(std::mutex& lock);

}  // namespace vida
