#include "app/signals.h"

#include <atomic>
#include <cstdint>
#include <ctime>

namespace vida {
namespace {

constexpr std::array<int, 3> kStopSignals{SIGINT, SIGTERM, SIGHUP};
constexpr std::int64_t kPatienceMilliseconds = 300;

std::atomic<int> noted_signal{0};
std::atomic<std::int64_t> noted_at_milliseconds{0};

std::int64_t signal_clock() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);  // Unlike std::chrono's clocks, it is certain to be safe in a handler.
  return std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

void note_signal(int signal) {
  if (noted_signal != 0 && (signal == SIGINT || signal == noted_signal)) return;
  noted_at_milliseconds = signal_clock();
  noted_signal = signal;
}

// The delay is there because `timeout` and job launchers deliver one request twice.
void note_signal_or_end(int signal) {
  if (signal == noted_signal && signal_clock() - noted_at_milliseconds > 1000) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  note_signal(signal);
}

}  // namespace

SignalGuard::SignalGuard(Repeat repeat) : pipes_(out_of_patience) {
  struct sigaction action {};
  action.sa_handler = repeat == Repeat::ends_process ? note_signal_or_end : note_signal;
  sigemptyset(&action.sa_mask);
  for (const int signal : kStopSignals) sigaddset(&action.sa_mask, signal);
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) {
    sigaction(kStopSignals[i], nullptr, &previous_[i]);
    if (previous_[i].sa_handler != SIG_IGN) sigaction(kStopSignals[i], &action, nullptr);
  }
}

SignalGuard::~SignalGuard() {
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) sigaction(kStopSignals[i], &previous_[i], nullptr);
}

int pending_signal() { return noted_signal; }

void clear_signal() { noted_signal = 0; }

bool out_of_patience() { return noted_signal != 0 && signal_clock() - noted_at_milliseconds > kPatienceMilliseconds; }

void ignore_stop_signals() {
  for (const int signal : kStopSignals) std::signal(signal, SIG_IGN);
}

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace vida
