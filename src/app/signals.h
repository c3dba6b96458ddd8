// Turns the signals that ask a program to stop into a flag that it reads when it can.
#pragma once

#include <array>
#include <csignal>

#include "formats/io/output_pipes.h"

namespace vida {

/// While one lives, SIGINT, SIGTERM and SIGHUP are noted instead of ending the process, and a blocking read that they
/// interrupt fails with EINTR. One that was ignored at the start, as under nohup, stays ignored. A write to a full
/// pipe fails once out_of_patience(). Guards may nest.
class SignalGuard {
 public:
  /// What happens when the noted signal comes again, over a second later: a way out of a write that never ends.
  enum class Repeat : bool { is_noted, ends_process };

  explicit SignalGuard(Repeat repeat = Repeat::is_noted);
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard();

 private:
  std::array<struct sigaction, 3> previous_{};
  PipeWatch pipes_;
};

/// The signal noted since the last clear_signal, or 0. SIGTERM and SIGHUP outrank SIGINT.
int pending_signal();
void clear_signal();
/// Whether a signal has waited so long that a full pipe should be given up.
bool out_of_patience();

/// What a command returns when a signal stopped it.
constexpr int signal_status(int signal) { return 128 + signal; }

/// For good, in a process that only waits for others to end.
void ignore_stop_signals();

/// Makes a closed pipe and a file over the size limit fail as writes, instead of ending the process. main calls it.
void ignore_write_signals();

}  // namespace vida
