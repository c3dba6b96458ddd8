// Plays a run's turns, as many at a time as its outputs allow.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/run/plan.h"

namespace vida {

enum class StopReason : std::uint8_t { turns, frozen, cycle, signal, failure };

struct RunResult {
  StopReason reason = StopReason::turns;
  std::uint64_t period = 0;            ///< Of a cycle.
  std::uint64_t suspected_period = 0;  ///< Of one that the run was too short to confirm.
  int signal = 0;                      ///< SIGPIPE if the reader of standard output has gone.
  int status = 0;                      ///< For the exit. Each failure has been reported.
  double seconds = 0;
  std::vector<std::string> written;
  std::vector<std::string> unwritten;  ///< Because the run ended early.
};

/// Collective. Plays to the end of the run and completes every output that it can, also after a signal or a failure.
/// It needs a SignalGuard.
RunResult play_turns(Game& game, const RunPlan& plan, const Options& options);

}  // namespace vida
