// The values of a variation: a range, braces or a list.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"
#include "vida/sweep.h"

namespace vida {
namespace {

using SweepValues = std::vector<std::string>;

constexpr std::size_t kMostBraces = 64;
constexpr double kMostValueBytes = 1 << 28;

void check_value_count(double count) {
  if (count > kMostCombinations) throw InputError(tr("there are more than {} values", grouped(kMostCombinations)));
}

/// The first of those characters from `from` on that is inside no square brackets or braces opened since, or npos.
std::size_t find_unnested(std::string_view text, std::string_view wanted, std::size_t from = 0) {
  for (std::size_t i = from, depth = 0; i < text.size(); ++i) {
    if (depth == 0 && wanted.find(text[i]) != std::string_view::npos) return i;
    if (text[i] == '[' || text[i] == '{') ++depth;
    if ((text[i] == ']' || text[i] == '}') && depth > 0) --depth;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> split_unnested(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (std::size_t comma = 0; (comma = find_unnested(text, ",")) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, comma));
    text.remove_prefix(comma + 1);
  }
  pieces.push_back(text);
  return pieces;
}

/// Empty unless all two or three parts are numbers. Rounding hides the binary fractions' errors, so 0.15 is "0.15".
SweepValues range_values(const std::vector<std::string_view>& parts) {
  if (parts.size() < 2 || parts.size() > 3) return {};
  const std::optional<double> low = to_decimal(parts[0]);
  const std::optional<double> high = to_decimal(parts[1]);
  const std::optional<double> given_step = parts.size() == 3 ? to_decimal(parts[2]) : 1;
  if (!low || !high || !given_step) return {};
  if (*given_step == 0 || (parts.size() == 2 && !(to_integer(parts[0]) && to_integer(parts[1])))) {
    throw InputError(tr("a range is low:high:step, with a step above 0, such as 0.1:0.5:0.05"));
  }
  const double step = std::copysign(*given_step, *high - *low);
  const double count = std::floor((*high - *low) / step + 1e-9) + 1;
  check_value_count(count);
  SweepValues values;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const double value = *low + i * step;
    values.push_back(fmt::format("{:.14g}", std::abs(value) < std::abs(step) * 1e-9 ? 0 : value));
  }
  return values;
}

SweepValues brace_values(std::string_view text);

/// What stands between two braces: `a,b`, `4..6`, `0..8..2` or `a..e`.
SweepValues brace_choices(std::string_view inside) {
  const std::vector<std::string_view> pieces = split_unnested(inside);
  SweepValues choices;
  if (pieces.size() > 1) {
    for (const std::string_view piece : pieces) {
      for (std::string& choice : brace_values(piece)) choices.push_back(std::move(choice));
      check_value_count(static_cast<double>(choices.size()));
    }
    return choices;
  }
  std::string range(inside);
  replace_all(range, "..", ":");
  if (range.size() == 3 && range[1] == ':' && is_ascii_letter(range[0]) && is_ascii_letter(range[2])) {
    for (char letter = range[0]; letter <= range[2]; ++letter) choices.emplace_back(1, letter);
  } else {
    choices = range_values(split_at(range, ":"));
  }
  if (choices.empty()) throw InputError(tr("braces hold a list or a range, such as {} or {}", "{4,6}", "{4..6}"));
  return choices;
}

SweepValues brace_values(std::string_view text) {
  const std::size_t open = find_unnested(text, "{");
  if (open == std::string_view::npos) return {std::string(text)};
  const std::size_t close = find_unnested(text, "}", open + 1);
  if (close == std::string_view::npos) throw InputError(tr("a brace is not closed"));
  const SweepValues choices = brace_choices(text.substr(open + 1, close - open - 1));
  const SweepValues endings = brace_values(text.substr(close + 1));
  const double count = static_cast<double>(choices.size()) * static_cast<double>(endings.size());
  check_value_count(count);
  if (count * static_cast<double>(text.size()) > kMostValueBytes) throw InputError(tr("the values are too long"));
  SweepValues values;
  for (const std::string& choice : choices) {
    for (const std::string& ending : endings)
      values.push_back(fmt::format("{}{}{}", text.substr(0, open), choice, ending));
  }
  return values;
}

SweepValues values_in(std::string_view text) {
  if (find_unnested(text, "{") != std::string_view::npos) {
    if (static_cast<std::size_t>(std::count(text.begin(), text.end(), '{')) > kMostBraces) {
      throw InputError(tr("there are more than {} pairs of braces", kMostBraces));
    }
    return brace_values(text);
  }
  SweepValues values = range_values(split_at(text, ":"));
  if (!values.empty()) return values;
  for (const std::string_view piece : split_unnested(text)) values.emplace_back(trim_blanks(piece));
  return values;
}

}  // namespace

Variation parse_variation(std::string_view text) {
  try {
    const std::size_t equals = text.find('=');
    const std::string_view key = trim_blanks(text.substr(0, equals));
    if (equals == std::string_view::npos || key.empty()) {
      throw InputError(tr("write KEY=VALUES, such as density=0.1:0.5:0.05 or inheritance=average,clone"));
    }
    Variation variation{std::string(key), values_in(trim_blanks(text.substr(equals + 1)))};
    for (const std::string& value : variation.values) {
      if (value.empty()) throw InputError(tr("a value is empty"));
    }
    return variation;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", excerpt(text), error.what()));
  }
}

}  // namespace vida
