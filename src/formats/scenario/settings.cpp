#include "formats/scenario/settings.h"

#include <algorithm>
#include <array>

#include "formats/scenario/scenario_keys.h"
#include "formats/scenario/toml_text.h"
#include "formats/scenario/value_words.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// The keys whose last word is a setting's name too.
constexpr auto kKeysWithShortNames =
    std::to_array<std::string_view>({"size", "rule", "edges", "seed", "start.density", "start.count",
                                     "genes.inheritance", "genes.mutation", "genes.selection", "sites", "start.place"});

struct SettingText {
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(double number) const { return fmt::format("{}", number); }
  std::string operator()(const std::vector<std::int64_t>& numbers) const {
    std::string text;
    for (const std::int64_t number : numbers) text += fmt::format("{}{}", text.empty() ? "" : ", ", number);
    return fmt::format("[{}]", text);
  }
};

toml::array toml_integers(const std::vector<std::int64_t>& numbers) {
  toml::array array;
  for (const std::int64_t number : numbers) array.push_back(number);
  return array;
}

/// The value under the key "value". What cannot be read as its type stays text, for the key to refuse.
toml::table typed_setting(const ScenarioKey& key, std::string_view text, const std::string& label) {
  const auto refuse = [&](const std::string& problem) {
    throw SettingError({key.name, problem}, fmt::format("{}: {}", label, problem));
  };
  toml::table holder;
  const std::optional<std::vector<std::int64_t>> numbers = to_integers(text);
  const std::optional<std::uint64_t> amount = to_amount(text);
  if (key.type == KeyType::integer && (amount ? *amount <= INT64_MAX : to_integer(text).has_value())) {
    holder.insert("value", amount ? static_cast<std::int64_t>(*amount) : to_integer(text).value_or(0));
  } else if (key.type == KeyType::chance) {
    if (!to_chance(text)) refuse(why_no_chance(text));
    holder.insert("value", *to_chance(text));
  } else if (key.type == KeyType::sides && (!numbers || numbers->size() < 2)) {
    const std::optional<Shape> shape = to_shape(text);
    if (!shape) refuse(why_no_shape(text));
    holder.insert("value", toml_integers({shape->rows, shape->columns, shape->planes}));
  } else if ((key.type == KeyType::sides || key.type == KeyType::integers) && numbers) {
    holder.insert("value", toml_integers(*numbers));
  } else if (key.type == KeyType::list && text.starts_with('[')) {
    try {
      return parse_toml("value = " + std::string(text), label);
    } catch (const InputError& error) {
      throw SettingError({key.name, error.what()}, error.what());
    }
  } else {
    const bool quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    holder.insert("value", quoted ? text.substr(1, text.size() - 2) : text);
  }
  return holder;
}

void set_by_setting(const ScenarioKey& key, std::string_view text, const std::string& label, ScenarioDraft& draft) {
  const toml::table holder = typed_setting(key, trim_blanks(text), label);
  set_scenario_key(key, *holder.get("value"), label, draft);
}

void apply_sites_setting(std::string_view list, ScenarioDraft& draft) {
  std::vector<std::string> chances;
  for (const std::string_view piece : split_at(list, ",;")) {
    const bool after_decimal_comma = !chances.empty() && !piece.empty() && piece[0] >= '0' && piece[0] <= '9';
    if (after_decimal_comma) {
      chances.back().append(",").append(piece);
    } else {
      chances.emplace_back(piece);
    }
  }
  for (const std::string_view chance : chances) {
    const std::vector<std::string_view> parts = split_at(chance, "=");
    if (parts.size() != 2) {
      throw draft.refusal("sites",
                          tr("\"{}\" needs a site and a chance, as in portal=0.01,fertile=0.02", excerpt(chance)));
    }
    const std::string kind = english_value(parts[0]);
    const std::vector<std::string_view> kinds = site_kind_names();
    if (std::count(kinds.begin(), kinds.end(), kind) == 0) throw draft.refusal("sites", unknown_value(parts[0], kinds));
    set_by_setting(*find_scenario_key("sites." + kind), parts[1], draft.word("sites") + ' ' + kind, draft);
  }
}

/// It adds to those that there are, whereas the key's own list replaces them.
void apply_place_setting(std::string_view text, ScenarioDraft& draft) {
  std::vector<Placement> all = std::move(draft.placements);
  set_scenario_key(*find_scenario_key("start.place"), toml::array{text}, draft.word("place"), draft);
  all.push_back(std::move(draft.placements.front()));
  draft.placements = std::move(all);
}

void apply_setting(std::string_view name, std::string_view text, ScenarioDraft& draft) {
  if (name == "set") {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
      throw draft.refusal("set", tr("\"{}\" needs a key and a value, as in genes.mutation=8", excerpt(text)));
    }
    name = trim_blanks(text.substr(0, equals));
    text.remove_prefix(equals + 1);
  }
  if (name == "sites") return apply_sites_setting(text, draft);
  if (setting_key(name) == "start.place" && !trim_blanks(text).starts_with('['))
    return apply_place_setting(text, draft);
  const ScenarioKey* key = find_scenario_key(setting_key(name));
  if (key == nullptr) {
    const std::string problem = unknown_key_problem(name, false);
    throw SettingError({std::string(name), problem},
                       draft.wording ? fmt::format("{}: {}", draft.word("set"), problem) : problem);
  }
  set_by_setting(*key, text, draft.word(name), draft);
}

}  // namespace

std::vector<std::string_view> short_setting_names() {
  std::vector<std::string_view> names(kKeysWithShortNames.size());
  std::transform(kKeysWithShortNames.begin(), kKeysWithShortNames.end(), names.begin(), without_table);
  return names;
}

std::string_view setting_key(std::string_view name) {
  for (const std::string_view key : kKeysWithShortNames) {
    if (without_table(key) == name) return key;
  }
  return name;
}

bool is_setting_name(std::string_view name) {
  return name == "set" || name == "sites" || find_scenario_key(setting_key(name)) != nullptr;
}

void apply_settings(const std::vector<Setting>& settings, ScenarioDraft& draft) {
  for (const Setting& setting : settings) apply_setting(setting.name, std::visit(SettingText(), setting.value), draft);
  take_stated_board(draft, true);
  const bool density = draft.from_setting("start.density");
  const bool count = draft.from_setting("start.count");
  if (density && !count) draft.values.start.count.reset();
  if (count && !density) draft.values.start.density.reset();
}

}  // namespace vida
