#include "terminal/keys.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace vida {
namespace {

constexpr char kEscapeByte = '\x1b';
constexpr std::string_view kPasteStart = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";
constexpr std::string_view kOldMouseStart = "\x1b[M";    // Three bytes follow: action, column and row, each plus 32.
constexpr std::string_view kConsoleKeyStart = "\x1b[[";  // A function key of the Linux console; one letter follows.

std::array<int, 3> sequence_numbers(std::string_view text) {
  std::array<int, 3> numbers{};
  for (int& number : numbers) {
    std::from_chars(text.data(), text.data() + text.size(), number);
    const std::size_t separator = text.find(';');
    if (separator == std::string_view::npos) break;
    text.remove_prefix(separator + 1);
  }
  return numbers;
}

/// In `action`, the low two bits are the button; 4, 8 and 16 are modifiers; 32 is motion and 64 the wheel.
std::optional<Keystroke> mouse_keystroke(int action, int column, int row, bool released) {
  if (action < 0 || action >= 128 || column < 1 || row < 1) return std::nullopt;
  const auto button = static_cast<Button>(action & 3);
  Keystroke stroke{Key::press, 0, (action & 28) != 0, button, column - 1, row - 1};
  if ((action & 64) != 0) {
    if ((action & 2) != 0) return std::nullopt;
    stroke.key = (action & 1) == 0 ? Key::wheel_up : Key::wheel_down;
    stroke.button = Button::none;
  } else if ((action & 32) != 0) {
    stroke.key = Key::motion;
  } else if (released || button == Button::none) {
    stroke.key = Key::release;
  }
  return stroke;
}

std::optional<Keystroke> numbered_keystroke(int number) {
  switch (number) {
    case 1:
    case 7: return Keystroke{Key::home};
    case 3: return Keystroke{Key::erase};
    case 5: return Keystroke{Key::page_up};
    case 6: return Keystroke{Key::page_down};
    default: return std::nullopt;
  }
}

std::optional<Keystroke> sequence_keystroke(std::string_view sequence) {
  if (sequence.starts_with(kConsoleKeyStart)) return std::nullopt;
  if (sequence.starts_with(kOldMouseStart)) {
    const auto part = [&](std::size_t i) { return static_cast<unsigned char>(sequence[i]) - 32; };
    return mouse_keystroke(part(3), part(4), part(5), false);
  }
  const char last = sequence.back();
  if (sequence[2] == '<') {
    const std::array<int, 3> numbers = sequence_numbers(sequence.substr(3));
    if (last != 'M' && last != 'm') return std::nullopt;
    return mouse_keystroke(numbers[0], numbers[1], numbers[2], last == 'm');
  }
  const std::array<int, 3> numbers = sequence_numbers(sequence.substr(2));
  constexpr std::array<Key, 4> kArrows{Key::up, Key::down, Key::right, Key::left};
  if (last >= 'A' && last <= 'D') return Keystroke{kArrows[last - 'A'], 0, numbers[1] > 1};
  if (last >= 'a' && last <= 'd') return Keystroke{kArrows[last - 'a'], 0, true};  // As rxvt sends them with Shift.
  if (last == 'H') return Keystroke{Key::home};
  return last == '~' ? numbered_keystroke(numbers[0]) : std::nullopt;
}

std::optional<Keystroke> byte_keystroke(char byte) {
  if (byte == '\r' || byte == '\n') return Keystroke{Key::enter};
  if (byte == '\b' || byte == '\x7f') return Keystroke{Key::erase};
  if (byte == kEscapeByte) return Keystroke{Key::escape};
  if (static_cast<unsigned char>(byte) >= 0x80) return std::nullopt;
  return Keystroke{Key::character, byte};
}

}  // namespace

std::optional<Keystroke> KeyDecoder::next() {
  while (skip_pasted_text() && first_length() > 0) {
    const std::string first = pending_.substr(0, first_length());
    pending_.erase(0, first.size());
    pasting_ = first == kPasteStart;
    if (first.size() == 2) continue;  // A sequence that another cut short.
    if (auto stroke = first.size() == 1 ? byte_keystroke(first[0]) : sequence_keystroke(first)) return stroke;
  }
  return std::nullopt;
}

Keystroke KeyDecoder::take_escape() {
  pending_.clear();
  return {Key::escape};
}

std::size_t KeyDecoder::first_length() const {
  if (pending_.empty() || holds_escape()) return 0;
  if (pending_[0] != kEscapeByte || (pending_[1] != '[' && pending_[1] != 'O')) return 1;
  if (pending_.starts_with(kOldMouseStart)) return pending_.size() >= 6 ? 6 : 0;
  if (pending_.starts_with(kConsoleKeyStart)) return pending_.size() >= 4 ? 4 : 0;
  for (std::size_t i = 2; i < pending_.size(); ++i) {
    if (pending_[i] == kEscapeByte) return i;
    if (pending_[i] < '0' || pending_[i] > '?') return i + 1;
  }
  return 0;
}

bool KeyDecoder::skip_pasted_text() {
  if (!pasting_) return true;
  const std::size_t end = pending_.find(kPasteEnd);
  pasting_ = end == std::string::npos;
  pending_.erase(0, pasting_ ? pending_.size() - std::min(pending_.size(), kPasteEnd.size()) : end + kPasteEnd.size());
  return !pasting_;
}

}  // namespace vida
