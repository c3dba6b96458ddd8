// Soups from the settings that people give.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <variant>

#include "model/chance.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/search.h"

namespace vida {
namespace {

/// The last value given for each, by its short name.
using SoupSettings = std::map<std::string, std::string>;

std::string soup_setting_text(const Setting& setting) {
  if (const auto* text = std::get_if<std::string>(&setting.value)) return *text;
  if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) return std::to_string(*whole);
  if (const auto* number = std::get_if<double>(&setting.value)) return fmt::format("{}", *number);
  return fmt::format("{}", fmt::join(std::get<std::vector<std::int64_t>>(setting.value), "x"));
}

SoupSettings soup_settings(const SetupRequest& request) {
  SoupSettings values;
  for (const Setting& setting : request.settings) {
    std::string name = setting.name;
    std::string value = soup_setting_text(setting);
    if (const std::size_t equals = value.find('='); name == "set" && equals != std::string::npos) {
      name = trim_blanks(value.substr(0, equals));
      value.erase(0, equals + 1);
    }
    if (name == "start.density") name = "density";
    if (!is_word_among(name, "rule size density seed")) {
      throw InputError(
          tr("a search has no \"{}\": its soups have a rule, a size, a density and a seed", excerpt(name)));
    }
    values[name] = value;
  }
  return values;
}

/// Without a size, a rule is flat if it can be.
Soups usual_soups(const SoupSettings& settings, std::optional<Shape> size) {
  if (!settings.contains("rule")) return Soups::usual(default_rule(size.value_or(Shape{})), !size || size->flat());
  const std::string& rule = settings.at("rule");
  if (size) return Soups::usual(parse_rule(rule, *size), size->flat());
  try {
    return Soups::usual(parse_rule(rule, Shape{16, 16}), true);
  } catch (const InputError& as_flat) {
    try {
      return Soups::usual(parse_rule(rule, Shape{16, 16, 16}), false);
    } catch (const InputError&) {
      throw InputError(as_flat.what());
    }
  }
}

}  // namespace

Soups soups_of(const SetupRequest& request, const std::optional<Soups>& to_change) {
  const SoupSettings settings = soup_settings(request);
  const auto worded = [&](const char* name) { return request.wording ? request.wording(name, "") : name; };
  std::optional<Shape> size;
  if (settings.contains("size")) size = parse_shape(settings.at("size"), worded("size"));
  Soups soups = to_change ? *to_change : usual_soups(settings, size);
  soups.size = size.value_or(soups.size);
  if (settings.contains("rule")) soups.rule = parse_rule(settings.at("rule"), soups.size);
  if (settings.contains("density")) soups.density = parse_chance(settings.at("density"), worded("density"));
  if (settings.contains("seed")) {
    soups.seed = static_cast<std::uint64_t>(parse_integer(settings.at("seed"), worded("seed"), 0, kMaxSeed));
  } else if (!to_change) {
    soups.seed = request.draw_seed ? request.draw_seed() : random_seed();
  }
  return soups;
}

}  // namespace vida
