// The terminal, taken over whole and given back as it was.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "vida/error.h"

namespace vida {

/// What to throw where there is no terminal that can move its cursor.
InputError no_full_screen();

struct TerminalEvents {
  std::string bytes;
  bool repaint = false;  ///< What was shown is gone, and the size may have changed.
  int stop_signal = 0;   ///< A signal asks the program to end; SIGHUP also if the terminal has closed.
};

/// While it lives, the terminal shows its alternate screen and sends each key and mouse action at once. It is given
/// back by the destructor, for as long as Ctrl-Z suspends the program, and before any signal that can be caught, exit
/// or std::terminate ends it. Signal handlers belong to the whole process, so only one may live at a time.
class FullScreenTerminal {
 public:
  /// Keys come from standard input, or from the controlling terminal if a file was piped in.
  FullScreenTerminal();
  FullScreenTerminal(const FullScreenTerminal&) = delete;
  FullScreenTerminal& operator=(const FullScreenTerminal&) = delete;
  ~FullScreenTerminal();

  /// Returns after `most`, or sooner if anything happens or wake is called.
  TerminalEvents wait(std::chrono::milliseconds most);
  /// Sends one frame's escape sequences, to be shown all at once.
  void show(std::string_view codes);

  /// May be called from any thread, at any time.
  static void wake();
};

}  // namespace vida
