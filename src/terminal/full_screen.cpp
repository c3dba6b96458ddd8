#include "terminal/full_screen.h"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

// The alternate screen, no cursor, no wrapping, marked pastes, and the mouse: clicks, drags and all motion, in decimal.
constexpr std::string_view kTakeCodes =
    "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[m";
// It first ends any frame that was being sent.
constexpr std::string_view kGiveBackCodes =
    "\x1b[?2026l\x1b[m\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};
constexpr std::array kScreenSignals{SIGWINCH, SIGTSTP, SIGCONT};
constexpr std::array kFatalSignals{SIGQUIT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGABRT,
                                   SIGTRAP, SIGSYS,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

/// What the signal handlers share with the program.
struct TerminalState {
  int keyboard = STDIN_FILENO;
  std::array<int, 2> wake_pipe{-1, -1};  // Stays open, so that a late wake does no harm.
  termios modes{};
  std::array<struct sigaction, NSIG> previous_actions{};
  std::terminate_handler previous_terminate = nullptr;
  std::atomic<bool> taken = false;
  std::atomic<bool> resized = false;
  std::atomic<bool> suspend = false;
  std::atomic<bool> continued = false;
  std::atomic<int> stop_signal = 0;
} terminal_state;

/// Safe in a signal handler. It gives up if the terminal has closed, or takes nothing for a second when the program
/// is ending.
void send_to_terminal(std::string_view bytes, bool ending) {
  while (!bytes.empty()) {
    pollfd out{STDOUT_FILENO, POLLOUT, 0};
    const int ready = poll(&out, 1, 1000);
    if (ready == 0 && (ending || terminal_state.stop_signal != 0)) return;
    if (ready <= 0) continue;
    const ssize_t sent = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (sent < 0 && errno != EINTR && errno != EAGAIN) return;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

/// Returns false in the background, where the terminal is the shell's.
bool take_terminal() {
  const pid_t owner = tcgetpgrp(terminal_state.keyboard);
  if (owner > 0 && owner != getpgrp()) {
    terminal_state.taken = false;
    return false;
  }
  if (!terminal_state.taken) tcgetattr(terminal_state.keyboard, &terminal_state.modes);
  termios raw = terminal_state.modes;
  raw.c_iflag &= ~tcflag_t{IXON | ISTRIP};
  raw.c_lflag &= ~tcflag_t{ICANON | ECHO | IEXTEN};
  raw.c_lflag |= ISIG | NOFLSH;  // Ctrl-C and Ctrl-Z stay signals, but must not cut an escape sequence in two.
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  terminal_state.taken = true;
  tcsetattr(terminal_state.keyboard, TCSANOW, &raw);
  send_to_terminal(kTakeCodes, false);
  return true;
}

/// Safe in a signal handler.
void give_terminal_back() {
  if (!terminal_state.taken.exchange(false)) return;
  send_to_terminal(kGiveBackCodes, true);
  tcflush(terminal_state.keyboard, TCIFLUSH);  // Or mouse reports would be typed into the shell.
  tcsetattr(terminal_state.keyboard, TCSANOW, &terminal_state.modes);
}

void restore_signal_action(int signal) { sigaction(signal, &terminal_state.previous_actions[signal], nullptr); }

void on_fatal_signal(int signal) {
  give_terminal_back();
  restore_signal_action(signal);
  raise(signal);
}

void on_terminal_signal(int signal) {
  const int saved_errno = errno;
  if (signal == SIGWINCH) {
    terminal_state.resized = true;
  } else if (signal == SIGTSTP) {
    terminal_state.suspend = true;
  } else if (signal == SIGCONT) {
    terminal_state.continued = true;
  } else {
    terminal_state.stop_signal = signal;
  }
  FullScreenTerminal::wake();
  errno = saved_errno;
}

/// A signal that is ignored, as under nohup, stays so.
void handle_unless_ignored(int signal, void (*handler)(int)) {
  sigaction(signal, nullptr, &terminal_state.previous_actions[signal]);
  if (terminal_state.previous_actions[signal].sa_handler == SIG_IGN) return;
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

void suspend_program() {
  give_terminal_back();
  restore_signal_action(SIGTSTP);
  raise(SIGTSTP);
  handle_unless_ignored(SIGTSTP, on_terminal_signal);
}

void prepare_once_for_process() {
  if (terminal_state.wake_pipe[0] >= 0) return;
  if (pipe(terminal_state.wake_pipe.data()) != 0) throw Error(tr("cannot set up the terminal: too many open files"));
  for (const int end : terminal_state.wake_pipe) fcntl(end, F_SETFL, O_NONBLOCK);
  if (isatty(STDIN_FILENO) == 0) terminal_state.keyboard = open("/dev/tty", O_RDWR | O_CLOEXEC);
  std::atexit(give_terminal_back);
}

}  // namespace

InputError no_full_screen() {
  return InputError{tr("`vida watch` needs a terminal that can show a full screen; without one, use `vida run`")};
}

FullScreenTerminal::FullScreenTerminal() {
  prepare_once_for_process();
  if (tcgetattr(terminal_state.keyboard, &terminal_state.modes) != 0) throw no_full_screen();
  terminal_state.stop_signal = 0;
  for (const int signal : kStopSignals) handle_unless_ignored(signal, on_terminal_signal);
  for (const int signal : kScreenSignals) handle_unless_ignored(signal, on_terminal_signal);
  for (const int signal : kFatalSignals) handle_unless_ignored(signal, on_fatal_signal);
  terminal_state.previous_terminate = std::set_terminate([] {
    give_terminal_back();  // Before the reason is printed, or it would vanish with the alternate screen.
    terminal_state.previous_terminate();
  });
  take_terminal();
}

FullScreenTerminal::~FullScreenTerminal() {
  give_terminal_back();
  std::set_terminate(terminal_state.previous_terminate);
  for (const int signal : kStopSignals) restore_signal_action(signal);
  for (const int signal : kScreenSignals) restore_signal_action(signal);
  for (const int signal : kFatalSignals) restore_signal_action(signal);
}

TerminalEvents FullScreenTerminal::wait(std::chrono::milliseconds most) {
  const int keyboard = terminal_state.taken ? terminal_state.keyboard : -1;
  std::array<pollfd, 2> sources{{{keyboard, POLLIN, 0}, {terminal_state.wake_pipe[0], POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(most.count()));
  std::array<char, 4096> buffer{};
  while (read(terminal_state.wake_pipe[0], buffer.data(), buffer.size()) > 0) {
  }

  TerminalEvents events;
  if (terminal_state.suspend.exchange(false)) suspend_program();
  if (terminal_state.continued.exchange(false) || !terminal_state.taken) {
    events.repaint = take_terminal();
  } else if (sources[0].revents != 0) {
    const ssize_t count = read(terminal_state.keyboard, buffer.data(), buffer.size());
    if (count > 0) events.bytes.assign(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) terminal_state.stop_signal = SIGHUP;
  }
  if (terminal_state.resized.exchange(false)) events.repaint = true;
  events.stop_signal = terminal_state.stop_signal;
  return events;
}

void FullScreenTerminal::show(std::string_view codes) {
  if (codes.empty() || !terminal_state.taken) return;
  send_to_terminal("\x1b[?2026h" + std::string(codes) + "\x1b[?2026l", false);
}

void FullScreenTerminal::wake() {
  // A full pipe wakes the reader as well as one more byte would.
  [[maybe_unused]] const ssize_t sent = write(terminal_state.wake_pipe[1], "", 1);
}

}  // namespace vida
