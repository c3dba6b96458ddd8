// What vida needs of Unicode. Only utf8.cpp knows the library behind it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vida {

struct Utf8Character {
  char32_t code;  ///< The byte itself if it is not valid, which is its meaning in Latin-1.
  std::size_t bytes;
  bool valid;
};

/// The text must not be empty. A byte that starts no whole character in its shortest form stands alone, as not valid.
Utf8Character first_character(std::string_view text);

/// The same, taken off the text.
inline Utf8Character take_character(std::string_view& text) {
  const Utf8Character first = first_character(text);
  text.remove_prefix(first.bytes);
  return first;
}

void append_utf8(char32_t code, std::string& text);

/// The terminal columns that it takes: 0 for an accent that combines, 2 if it is wide.
std::size_t columns_of(char32_t code);

/// Whether it is a control, or a format character that hides text, reorders it or breaks its line.
bool is_hidden(char32_t code);

/// The letter under its accents, or the character itself; 0 for an accent alone.
char32_t base_letter(char32_t code);

}  // namespace vida
