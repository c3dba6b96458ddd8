#include "text/numbers.h"

#include <locale.h>
#include <stdlib.h>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>

#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return number;
}

/// libc++ has no from_chars for doubles, and plain strtod follows the locale of whoever calls the library.
std::optional<double> whole_text_as_double(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string::npos) return std::nullopt;
  static const auto plain = newlocale(LC_ALL_MASK, "C", nullptr);
  char* end = nullptr;
  errno = 0;
  const double number = strtod_l(text.c_str(), &end, plain);
  const bool out_of_range = !std::isfinite(number) || (errno == ERANGE && number == 0);
  return *end != '\0' || out_of_range ? std::nullopt : std::optional(number);
}

/// factor * base^exponent, unless that overflows.
std::optional<std::uint64_t> times_power(std::uint64_t factor, std::uint64_t base, std::uint64_t exponent) {
  for (exponent = std::min<std::uint64_t>(exponent, 64); exponent > 0; --exponent) {
    if (__builtin_mul_overflow(factor, base, &factor)) return std::nullopt;
  }
  return factor;
}

/// Takes what fmt wrote, such as "-1234.5", to the current language's marks.
std::string with_local_marks(std::string number) {
  const bool spanish = language() == Language::spanish;
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  std::size_t end = std::min(number.find('.'), number.size());
  if (spanish && end < number.size()) number[end] = ',';
  while (end > first + 3) number.insert(end -= 3, 1, spanish ? '.' : ',');
  return number;
}

}  // namespace

std::optional<std::int64_t> to_integer(std::string_view text) { return whole_text_as<std::int64_t>(trim_blanks(text)); }

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t low, std::int64_t high) {
  const std::optional<std::int64_t> number = to_integer(text);
  if (number && *number >= low && *number <= high) return *number;
  throw InputError(tr("{}: \"{}\" is not a whole number from {} to {}", what, excerpt(text), low, high));
}

std::optional<std::uint64_t> to_amount(std::string_view text) {
  const auto whole = [](std::string_view digits) { return whole_text_as<std::uint64_t>(trim_blanks(digits)); };
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string_view::npos) return whole(text);
  const std::optional<std::uint64_t> exponent = whole(text.substr(mark + 1));
  std::string digits(trim_blanks(text.substr(0, mark)));
  const std::size_t point = text[mark] == '^' ? digits.size() : std::min(digits.find_first_of(".,"), digits.size());
  const std::size_t decimals = digits.erase(point, 1).size() - point;
  const std::optional<std::uint64_t> first = whole(digits);
  if (!first || !exponent || *exponent < decimals) return std::nullopt;
  return text[mark] == '^' ? times_power(1, *first, *exponent) : times_power(*first, 10, *exponent - decimals);
}

std::uint64_t parse_amount(std::string_view text, std::string_view what, std::uint64_t low, std::uint64_t high) {
  const std::optional<std::uint64_t> number = to_amount(text);
  if (number && *number >= low && *number <= high) return *number;
  throw InputError(tr("{}: \"{}\" is not a whole number from {} to {}", what, excerpt(text), low, high));
}

std::optional<std::vector<std::int64_t>> to_integers(std::string_view text) {
  text = trim_blanks(text);
  if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
    text = trim_blanks(text.substr(1, text.size() - 2));
  }
  std::vector<std::int64_t> numbers;
  if (text.empty()) return numbers;
  for (const std::string_view group : split_at(text, ",;")) {
    if (trim_blanks(group).empty()) return std::nullopt;
    for (const std::string_view word : split_at(group, " \t")) {
      if (word.empty()) continue;
      const std::optional<std::int64_t> number = to_integer(word);
      if (!number) return std::nullopt;
      numbers.push_back(*number);
    }
  }
  return numbers;
}

std::optional<double> to_decimal(std::string_view text) {
  text = trim_blanks(text);
  std::string number(text);
  // Moving the exponent, unlike dividing by 100, gives the very number that the same digits without % would.
  if (text.ends_with('%')) number = std::string(trim_blanks(text.substr(0, text.size() - 1))) + "e-2";
  std::replace(number.begin(), number.end(), ',', '.');
  const std::optional<double> value = whole_text_as_double(number);
  if (!value) return std::nullopt;
  return *value == 0 ? 0 : *value;
}

std::optional<double> to_chance(std::string_view text) {
  const std::optional<double> value = to_decimal(text);
  return value && *value >= 0 && *value <= 1 ? value : std::nullopt;
}

std::string why_no_chance(std::string_view text) {
  return tr("\"{}\" is not a chance from 0 to 1, such as 0.25 or 25%", excerpt(text));
}

double parse_chance(std::string_view text, std::string_view what) {
  if (const std::optional<double> chance = to_chance(text)) return *chance;
  throw InputError(fmt::format("{}: {}", what, why_no_chance(text)));
}

std::optional<Shape> to_shape(std::string_view text) {
  std::string plain(text);
  constexpr std::string_view kTimes = "×";
  for (std::size_t at = 0; (at = plain.find(kTimes)) != std::string::npos;) plain.replace(at, kTimes.size(), 1, 'x');
  const std::vector<std::string_view> pieces = split_at(plain, "xX");
  if (pieces.size() < 2 || pieces.size() > 3) return std::nullopt;
  std::array<std::int64_t, 3> sides{1, 1, 1};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    sides[i] = to_integer(pieces[i]).value_or(0);
    if (sides[i] < 1 || sides[i] > INT32_MAX) return std::nullopt;
  }
  return Shape{sides[0], sides[1], sides[2]};
}

std::string why_no_shape(std::string_view text) {
  return tr(
      "\"{}\" is not a size; write rows x columns, or rows x columns x planes, such as 20x30x10, "
      "with each side from 1 to {}",
      excerpt(text), INT32_MAX);
}

Shape parse_shape(std::string_view text, std::string_view what) {
  if (const std::optional<Shape> shape = to_shape(text)) return *shape;
  throw InputError(fmt::format("{}: {}", what, why_no_shape(text)));
}

std::string grouped(std::uint64_t number) { return with_local_marks(std::to_string(number)); }

std::string decimal(double number, int places) { return with_local_marks(fmt::format("{:.{}f}", number, places)); }

std::string byte_size(double bytes) {
  constexpr std::array<std::string_view, 9> kUnits{"B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  return fmt::format("{} {}", decimal(bytes, unit > 0 && bytes < 9.95 ? 1 : 0), kUnits[unit]);
}

std::string shape_text(Shape shape) {
  if (shape.flat()) return fmt::format("{}x{}", shape.rows, shape.columns);
  return fmt::format("{}x{}x{}", shape.rows, shape.columns, shape.planes);
}

std::string position_text(Position at, Shape board) {
  const auto from_one = [](std::int64_t index) { return index == INT64_MAX ? index : index + 1; };
  if (board.flat() && at.plane == 0) return fmt::format("({}, {})", from_one(at.row), from_one(at.column));
  return fmt::format("({}, {}, {})", from_one(at.row), from_one(at.column), from_one(at.plane));
}

}  // namespace vida
