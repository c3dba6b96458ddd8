#include "text/utf8.h"

#include <utf8proc.h>

#include <array>

namespace vida {

Utf8Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (length < 1) return {bytes[0], 1, false};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(length), true};
}

void append_utf8(char32_t code, std::string& text) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length));
}

std::size_t columns_of(char32_t code) {
  return code < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
}

bool is_hidden(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

char32_t base_letter(char32_t code) {
  std::array<utf8proc_int32_t, 1> base{};
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
  const utf8proc_ssize_t parts =
      utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), base.data(), base.size(), options, nullptr);
  return parts == 0 || parts == 1 ? static_cast<char32_t>(base[0]) : code;
}

}  // namespace vida
