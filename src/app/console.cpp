#include "app/console.h"
#include "text/translate.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "formats/io/output_pipes.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

int descriptor_of(Channel channel) { return static_cast<int>(channel); }

/// The first of these variables that is set and not empty.
std::string_view first_variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

int terminal_side(const char* variable, int fallback) {
  const std::int64_t side = to_integer(first_variable({variable})).value_or(0);
  return side > 0 && side <= UINT16_MAX ? static_cast<int>(side) : fallback;
}

/// Returns 0, or the errno of the failure.
int write_to_channel(Channel channel, std::string_view text) {
  return write_whole(descriptor_of(channel), text, is_pipe(descriptor_of(channel)));
}

}  // namespace

void reserve_channels() {
  for (const Channel channel : {Channel::in, Channel::out, Channel::error}) {
    // Opened the wrong way round, so that using the channel still fails.
    if (::fcntl(descriptor_of(channel), F_GETFD) < 0) ::open("/dev/null", channel == Channel::in ? O_WRONLY : O_RDONLY);
  }
}

bool is_terminal(Channel channel) { return ::isatty(descriptor_of(channel)) != 0; }

bool can_redraw(Channel channel) { return is_terminal(channel) && first_variable({"TERM"}) != "dumb"; }

TerminalSize terminal_size(Channel channel) {
  winsize size{};
  if (::ioctl(descriptor_of(channel), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    return {size.ws_col, size.ws_row};
  }
  const TerminalSize usual;
  return {terminal_side("COLUMNS", usual.columns), terminal_side("LINES", usual.rows)};
}

ColourDepth colours_of(Channel channel) {
  if (!can_redraw(channel) || !first_variable({"NO_COLOR"}).empty()) return ColourDepth::none;
  const std::string_view depth = first_variable({"COLORTERM"});
  return depth == "truecolor" || depth == "24bit" ? ColourDepth::true_colour : ColourDepth::indexed256;
}

bool locale_is_utf8() {
  const std::string locale = ascii_lower(first_variable({"LC_ALL", "LC_CTYPE", "LANG"}));
  return locale.find("utf-8") != std::string::npos || locale.find("utf8") != std::string::npos;
}

Language locale_language() {
  std::string names(first_variable({"LC_ALL", "LC_MESSAGES", "LANG"}));
  // As in gettext, LANGUAGE lists preferences that come first unless the locale is plain C.
  if (names != "C" && names != "POSIX") names = std::string(first_variable({"LANGUAGE"})) + ':' + names;
  for (const std::string_view name : split_at(names, ":")) {
    const std::string code = ascii_lower(split_at(name, "_-.@").front());
    if (code == "es" || code == "spanish") return Language::spanish;
    if (code == "en") break;
  }
  return Language::english;
}

void print(std::string_view text) {
  if (const int failure = write_to_channel(Channel::out, text); failure != 0) throw_write_failure("-", failure);
}

void print_to_error(std::string_view text) { write_to_channel(Channel::error, text); }

void warn(std::string_view message) { tell(tr("warning: {}", message)); }

void tell(std::string_view message) { print_to_error("vida: " + printable(message) + '\n'); }

}  // namespace vida
