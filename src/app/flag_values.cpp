#include "app/flag_values.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "text/accents.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

std::optional<double> to_quantity(std::string_view text) {
  const std::optional<double> number = to_decimal(text);
  return number && *number >= 0 && text.find('%') == std::string_view::npos ? number : std::nullopt;
}

}  // namespace

std::uint64_t parse_bytes(std::string_view text, std::string_view flag) {
  std::string number = ascii_lower(trim_blanks(text));
  const auto drop = [&number](char last) { return number.ends_with(last) && (number.pop_back(), true); };
  drop('b');
  const double step = drop('i') ? 1024 : 1000;
  const std::size_t prefix = number.empty() ? std::string_view::npos : std::string_view("kmgt").find(number.back());
  double unit = 1;
  if (prefix != std::string_view::npos) {
    number.pop_back();
    unit = std::pow(step, static_cast<double>(prefix + 1));
  }
  const double bytes = to_quantity(number).value_or(0) * unit;
  if (bytes >= 1e6 && bytes <= 1e18) return static_cast<std::uint64_t>(bytes);
  throw InputError(tr("{}: \"{}\" is not a size of 1M or more, such as 500M or 4G", flag, excerpt(text)));
}

double parse_seconds(std::string_view text, std::string_view flag) {
  if (const std::optional<double> seconds = to_quantity(text)) return *seconds;
  throw InputError(tr("{} must be a number of seconds, such as 600, not \"{}\"", flag, excerpt(text)));
}

std::size_t parse_choice(const GivenFlag& given) {
  const std::vector<Choice> choices = given.flag.choices();
  std::vector<std::string_view> words;
  words.reserve(choices.size());
  for (const Choice& choice : choices) words.push_back(choice.word);
  const auto found = std::find(words.begin(), words.end(), ascii_lower(trim_blanks(given.value)));
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw InputError(
      tr("{} cannot be \"{}\": {}", given.flag.name, excerpt(given.value), suggestion(given.value, words)));
}

std::string in_english(const Flag& flag, std::string_view value) {
  if (flag.choices == nullptr) return std::string(value);
  const std::string_view first = split_at(value, "=").front();
  const std::string word = unaccented_lower(trim_blanks(first));
  for (const Choice& choice : flag.choices()) {
    if (word.empty() || !is_word_among(word, choice.spanish)) continue;
    return std::string(split_at(choice.word, "=").front()).append(value.substr(first.size()));
  }
  return std::string(value);
}

}  // namespace vida
