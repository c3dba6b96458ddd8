#include "formats/scenario/place_text.h"

#include <string>

#include "formats/scenario/value_words.h"
#include "text/numbers.h"
#include "text/words.h"

namespace vida {
namespace {

void insert_place_option(toml::table& entry, const std::string& key, std::string_view value) {
  const std::optional<std::uint64_t> amount = to_amount(value);
  const std::optional<std::vector<std::int64_t>> numbers = to_integers(value);
  if (amount && *amount <= INT64_MAX) {
    entry.insert(key, static_cast<std::int64_t>(*amount));
  } else if (numbers && numbers->size() == 1) {
    entry.insert(key, numbers->front());
  } else if (numbers && !numbers->empty()) {
    toml::array list;
    for (const std::int64_t number : *numbers) list.push_back(number);
    entry.insert(key, std::move(list));
  } else {
    entry.insert(key, trim_blanks(value));
  }
}

}  // namespace

toml::table place_table(std::string_view text) {
  toml::table entry;
  // From the end, since a file's name may hold colons and at signs too.
  for (std::size_t colon = 0; (colon = text.rfind(':')) != std::string_view::npos; text = text.substr(0, colon)) {
    const std::vector<std::string_view> option = split_at(text.substr(colon + 1), "=");
    const std::string key = english_value(option[0]);
    if (option.size() != 2 && !is_word_among(key, "rotate flip axes phase genes")) break;
    if (key == "flip" && entry.contains(key)) {
      entry.insert_or_assign(key, entry[key].value_or(std::string()) + ',' + std::string(option.back()));
    } else {
      insert_place_option(entry, key, option.size() == 2 ? option[1] : "");
    }
  }
  const std::size_t mark = text.rfind('@');
  const std::string_view at = mark == std::string_view::npos ? "." : text.substr(mark + 1);
  if (at.find_first_of("./") == std::string_view::npos) {
    insert_place_option(entry, "at", at);
    text = text.substr(0, mark);
  }
  entry.insert("pattern", trim_blanks(text));
  return entry;
}

}  // namespace vida
