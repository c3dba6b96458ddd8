// Shares numbered jobs, such as soups or games, among the processes of a team.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cluster/team.h"

namespace vida {

/// From `first` up to, not including, `end`. A process takes `batch` of them at a time: about a second's work is best.
struct Jobs {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  std::uint64_t batch = 1;
};

/// Does a batch and gives its result as bytes, or nothing if it was interrupted.
using BatchWork = std::function<std::optional<std::string>(std::uint64_t first, std::uint64_t end)>;
using BatchTaker = std::function<void(std::uint64_t first, std::uint64_t end, const std::string& result)>;

/// Collective, with the leader's `jobs`. The leader takes the results in the jobs' order, with none left out. After
/// each round of batches all stop if one was interrupted or `go_on` is false in any. Returns the first job that was not
/// taken. Errors are shared as by Team::together.
std::uint64_t share_jobs(const Team& team, Jobs jobs, const BatchWork& work, const BatchTaker& take,
                         const std::function<bool()>& go_on);

}  // namespace vida
