#include "app/output_name.h"

#include <algorithm>

#include "text/numbers.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::int64_t kWidestNameField = 20;

struct NameField {
  bool is_seed = false;
  std::size_t width = 1;
};

/// Nothing if the text between a pair of braces is not meant as one of the fields.
std::optional<NameField> read_name_field(std::string_view text, std::string_view series, const std::string& name) {
  const std::string_view word = text.substr(0, text.find(':'));
  if (!nearest(word, {series, "seed"}) && word != "semilla") return {};
  const std::int64_t width = word == text ? 1 : to_integer(text.substr(word.size() + 1)).value_or(0);
  if ((word == series || word == "seed") && width >= 1 && width <= kWidestNameField) {
    return NameField{word == "seed", static_cast<std::size_t>(width)};
  }
  const std::string_view number = series == "turn" ? series : "seed";
  throw InputError(tr("{}: a name cannot hold {{{}}}: use {{{}}}, {{{}:5}} for five digits, or {{seed}}", name, text,
                      series, number));
}

std::string zero_padded(std::string_view value, std::size_t width) {
  return std::string(width - std::min(width, value.size()), '0').append(value);
}

}  // namespace

OutputName::OutputName(const std::string& typed, std::uint64_t seed, std::string_view series) : series_(series) {
  for (std::size_t i = 0; i < typed.size(); ++i) {
    const std::size_t close = typed[i] == '{' ? typed.find_first_of("{}", i + 1) : std::string::npos;
    const bool braced = close != std::string::npos && typed[close] == '}';
    const std::string inside = braced ? typed.substr(i + 1, close - i - 1) : "";
    const auto field = braced ? read_name_field(inside, series, typed) : std::nullopt;
    if (!field) {
      pieces_.back() += typed[i];
      if (!braced || warning_) continue;
      warning_ =
          tr("{}: {{{}}} stays in the name as it is: only {{{}}} and {{seed}} are filled in", typed, inside, series);
      continue;
    }
    i = close;
    if (field->is_seed) {
      pieces_.back() += zero_padded(std::to_string(seed), field->width);
    } else {
      widths_.push_back(field->width);
      pieces_.emplace_back();
    }
  }
}

std::string OutputName::with(std::string_view value) const {
  std::string name = pieces_.front();
  for (std::size_t i = 0; i < widths_.size(); ++i) name += zero_padded(value, widths_[i]) + pieces_[i + 1];
  return name;
}

std::string OutputName::shown() const {
  std::string name = pieces_.front();
  for (std::size_t i = 1; i < pieces_.size(); ++i) name += '{' + series_ + '}' + pieces_[i];
  return name;
}

}  // namespace vida
