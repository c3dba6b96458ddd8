#include "text/accents.h"

#include "text/utf8.h"
#include "text/words.h"

namespace vida {

std::string without_accents(std::string_view text) {
  std::string bare;
  while (!text.empty()) {
    const Utf8Character character = first_character(text);
    const char32_t base = character.code < 0x80 ? character.code : base_letter(character.code);
    if (base < 0x80 && is_ascii_letter(static_cast<char>(base))) {
      bare += static_cast<char>(base);
    } else if (base == U'«' || base == U'»') {
      bare += '"';
    } else if (character.code < 0x80 || (base != 0 && base != U'¿' && base != U'¡')) {
      bare += text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  return bare;
}

std::string unaccented_lower(std::string_view text) { return ascii_lower(without_accents(text)); }

}  // namespace vida
