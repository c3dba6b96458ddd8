// Debian has no utf8proc for WebAssembly, but its C library has UTF-8 and widths, and the browser the rest of Unicode.
#include "text/utf8.h"

#include <emscripten.h>
#include <uchar.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>

// The patterns are arguments, as a backslash in this code would be lost on its way to the loader.
// clang-format off
EM_JS(bool, browser_matches, (char32_t code, const char* pattern), {
  return new RegExp(UTF8ToString(pattern), "u").test(String.fromCodePoint(code));
})

EM_JS(char32_t, browser_decomposed_without, (char32_t code, const char* pattern), {
  var left = String.fromCodePoint(code).normalize("NFD").replace(new RegExp(UTF8ToString(pattern), "gu"), "");
  return Array.from(left).length > 1 ? code : left.length && left.codePointAt(0);
})
// clang-format on

namespace vida {
namespace {

[[maybe_unused]] const char* const kLocale = std::setlocale(LC_CTYPE, "C.UTF-8");

}  // namespace

Utf8Character first_character(std::string_view text) {
  char32_t code = 0;
  std::mbstate_t state{};
  const std::size_t bytes = mbrtoc32(&code, text.data(), text.size(), &state);
  if (bytes > text.size()) return {static_cast<unsigned char>(text.front()), 1, false};
  return {code, std::max<std::size_t>(bytes, 1), true};
}

void append_utf8(char32_t code, std::string& text) {
  std::array<char, 4> bytes{};
  std::mbstate_t state{};
  if (const std::size_t count = c32rtomb(bytes.data(), code, &state); count <= bytes.size()) {
    text.append(bytes.data(), count);
  }
}

std::size_t columns_of(char32_t code) { return code < 0x80 ? 1 : std::max(wcwidth(static_cast<wchar_t>(code)), 0); }

bool is_hidden(char32_t code) {
  return (code < ' ' || code > '~') && browser_matches(code, R"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}])");
}

char32_t base_letter(char32_t code) { return code < 0x80 ? code : browser_decomposed_without(code, R"(\p{M})"); }

}  // namespace vida
