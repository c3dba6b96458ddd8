// The standard streams: what is printed on them, and what the terminal behind them can do.
#pragma once

#include <cstdint>
#include <string_view>

#include "terminal/colour_depth.h"
#include "text/translate.h"

namespace vida {

/// In the order of their file descriptors.
enum class Channel : std::uint8_t { in, out, error };

/// Occupies the descriptor of any channel that was closed at the start, so that no file gets it and is printed into.
void reserve_channels();

bool is_terminal(Channel channel);
/// Whether it is a terminal on which a line can be written over.
bool can_redraw(Channel channel);

struct TerminalSize {
  int columns = 80;
  int rows = 24;

  friend bool operator==(const TerminalSize&, const TerminalSize&) = default;
};

/// The terminal's own size if the stream is one, else COLUMNS and LINES, else 80 by 24.
TerminalSize terminal_size(Channel channel = Channel::out);

/// None if the stream is no terminal, TERM is "dumb" or NO_COLOR is set; true colour if COLORTERM says so.
ColourDepth colours_of(Channel channel = Channel::out);

/// Whether the locale that the environment names is a UTF-8 one, installed or not.
bool locale_is_utf8();
/// The language that the environment asks for, whether or not its locale is installed.
Language locale_language();

/// Writes the text as it is to standard output, unbuffered. Throws OutputClosed if nobody reads it any more, and
/// Error for any other failure.
void print(std::string_view text);

/// Writes the text as it is to standard error, unbuffered. A failure is ignored: there is nowhere to report it.
void print_to_error(std::string_view text);

/// One line each on standard error, made printable: "vida: warning: MESSAGE" and "vida: MESSAGE".
void warn(std::string_view message);
void tell(std::string_view message);

}  // namespace vida
