// The bytes that a terminal sends, as keys and mouse actions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vida {

enum class Key : std::uint8_t {
  character,
  enter,
  escape,
  erase,  ///< Backspace or Delete.
  up,
  down,
  right,
  left,
  page_up,
  page_down,
  home,
  // The mouse's, from here on.
  press,
  motion,
  release,
  wheel_up,
  wheel_down,
};

enum class Button : std::uint8_t { left, middle, right, none };

struct Keystroke {
  Key key = Key::character;
  char character = 0;
  bool modified = false;  ///< With Shift, Alt or Ctrl; not set for a character.
  Button button = Button::none;
  int column = 0;  ///< Of the mouse, from 0.
  int row = 0;

  bool of_mouse() const { return key >= Key::press; }

  friend bool operator==(const Keystroke&, const Keystroke&) = default;
};

/// Bytes may arrive in any pieces. Pasted text, unknown sequences and characters beyond ASCII are dropped whole.
class KeyDecoder {
 public:
  void feed(std::string_view bytes) { pending_ += bytes; }
  std::optional<Keystroke> next();

  /// Whether all that is left is an escape byte, which is a key only if nothing follows it soon.
  bool holds_escape() const { return pending_ == "\x1b" && !pasting_; }
  /// Takes that byte as a key.
  Keystroke take_escape();

 private:
  /// The length of the first key or sequence, or 0 if it is not whole yet.
  std::size_t first_length() const;
  bool skip_pasted_text();

  std::string pending_;
  bool pasting_ = false;
};

}  // namespace vida
