#include "formats/scenario/key_value.h"

#include <algorithm>

#include "formats/scenario/place_text.h"
#include "formats/scenario/value_words.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

std::string shown_toml(const toml::node& node) {
  if (node.is_string()) return fmt::format("\"{}\"", node.as_string()->get());
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_floating_point()) return fmt::format("{:#}", node.as_floating_point()->get());
  if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
  if (!node.is_array()) return node.is_table() ? "{...}" : tr("a date or a time");
  std::string text = "[";
  for (const toml::node& entry : *node.as_array()) {
    if (text.size() > 80) break;
    text.append(text.size() > 1 ? ", " : "").append(shown_toml(entry));
  }
  return text + "]";
}

}  // namespace

std::string KeyValue::text() const {
  if (!node_.is_string()) refuse_type(tr("text between quotes"));
  return node_.as_string()->get();
}

std::int64_t KeyValue::integer(std::int64_t low, std::int64_t high) const {
  if (!node_.is_integer()) refuse_type(tr("a whole number from {} to {}", low, high));
  return within(node_.as_integer()->get(), low, high);
}

double KeyValue::chance() const {
  if (node_.is_integer()) return static_cast<double>(node_.as_integer()->get());
  if (!node_.is_floating_point()) refuse_type(tr("a chance from 0 to 1, such as 0.25"));
  return node_.as_floating_point()->get();
}

std::size_t KeyValue::choice(const std::vector<std::string_view>& names) const {
  if (!node_.is_string()) refuse_type(one_of(names));
  const std::string name = english_value(text());
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) refuse(unknown_value(text(), names));
  return static_cast<std::size_t>(found - names.begin());
}

Shape KeyValue::sides() const {
  const auto numbers = integers({2, 3}, tr("rows, columns and planes, such as [20, 30, 10], or [20, 30] if flat"));
  return {numbers[0], numbers[1], third(numbers, 1)};
}

Position KeyValue::displacement() const {
  const auto numbers = integers({2, 3}, tr("rows, columns and planes, such as [0, 10, -2]"));
  return {numbers[0], numbers[1], third(numbers, 0)};
}

Position KeyValue::position() const {
  return from_one(integers({2, 3}, tr("a row, a column and a plane, such as [1, 2, 3]")));
}

Genes KeyValue::genes() const { return last_three(integers({3}, tr("three genes, such as [255, 0, 0]"))); }

LiveCell KeyValue::cell() const {
  auto numbers =
      integers({2, 3, 5, 6}, tr("a position, then genes if wanted, such as [1, 2, 3] or [1, 2, 3, 255, 0, 0]"));
  if (numbers.size() <= 3) return {from_one(numbers), std::nullopt};
  const Genes given = last_three(numbers);
  numbers.resize(numbers.size() - 3);
  return {from_one(numbers), given};
}

Counts KeyValue::neighbour_counts() const {
  Counts set = 0;
  for (const std::int64_t count : integers({}, tr("a list of counts, such as [4, 5]"))) {
    set |= counts(static_cast<int>(within(count, 0, 26)));
  }
  return set;
}

void KeyValue::refuse(const std::string& problem) const { throw SettingError(key_, problem, entry_); }

void KeyValue::refuse_type(std::string_view expected) const {
  const std::string_view quoted = node_.is_string() ? std::string_view(node_.as_string()->get()) : "";
  if (origin_.setting.empty() && !quoted.empty() && (to_decimal(quoted) || to_integers(quoted)) &&
      quoted.find_first_of(quoted[0] == '[' ? "%" : "%, ") == std::string_view::npos) {
    refuse(tr("it must be {}, not text; write {} without the quotes", expected, excerpt(quoted)));
  }
  refuse(tr("it must be {}, not {}", expected, excerpt(shown_toml(node_))));
}

std::int64_t KeyValue::within(std::int64_t number, std::int64_t low, std::int64_t high) const {
  if (number < low || number > high) refuse(tr("it must be from {} to {}, not {}", low, high, number));
  return number;
}

std::vector<std::int64_t> KeyValue::integers(const std::vector<std::size_t>& lengths, std::string_view expected) const {
  const toml::array* array = node_.as_array();
  if (array == nullptr || (!lengths.empty() && std::count(lengths.begin(), lengths.end(), array->size()) == 0)) {
    refuse_type(expected);
  }
  std::vector<std::int64_t> numbers;
  for (const toml::node& number : *array) {
    if (!number.is_integer()) refuse_type(expected);
    numbers.push_back(number.as_integer()->get());
  }
  return numbers;
}

std::int64_t KeyValue::third(const std::vector<std::int64_t>& numbers, std::int64_t on_flat_board) const {
  if (numbers.size() > 2) return numbers[2];
  if (!origin_.lacks_plane) origin_.flat_entry = entry_;
  origin_.lacks_plane = true;
  return on_flat_board;
}

Position KeyValue::from_one(const std::vector<std::int64_t>& numbers) const {
  const auto index = [](std::int64_t number) { return std::clamp(number, 1 - kFarthest, kFarthest + 1) - 1; };
  return {index(numbers[0]), index(numbers[1]), index(third(numbers, 1))};
}

Genes KeyValue::last_three(const std::vector<std::int64_t>& numbers) const {
  Genes three{};
  for (std::size_t i = 0; i < three.size(); ++i) {
    const std::int64_t gene = numbers[numbers.size() - 3 + i];
    if (gene < 0 || gene > 255) refuse(tr("a gene must be from 0 to 255, not {}", gene));
    three[i] = static_cast<std::uint8_t>(gene);
  }
  return three;
}

const toml::array& KeyValue::array() const {
  if (!node_.is_array()) refuse_type(tr("a list in brackets"));
  return *node_.as_array();
}

const toml::table& KeyValue::table(const std::vector<std::string_view>& keys, const std::string& expected) const {
  if (!node_.is_table()) refuse_type(expected);
  for (const auto& field : *node_.as_table()) {
    const std::string_view name = field.first.str();
    if (std::count(keys.begin(), keys.end(), name) > 0) continue;
    refuse(tr("unknown key \"{}\"; {}", excerpt(name), suggestion(name, keys)));
  }
  return *node_.as_table();
}

PinnedSite KeyValue::pinned_site() const {
  constexpr std::string_view kExample = R"({ at = [1, 2, 3], kind = "portal" })";
  const toml::table& site = table({"at", "kind"}, tr("a site, such as {}", kExample));
  if (site.size() != 2) refuse(tr("a site needs both at and kind, as in {}", kExample));
  std::vector<std::string_view> kinds = site_kind_names();
  kinds.insert(kinds.begin(), "plain");
  return {part(*site.get("at")).position(), static_cast<Site>(part(*site.get("kind")).choice(kinds))};
}

/// A list of their names, or one text with commas between them.
std::vector<Axis> KeyValue::axes() const {
  const std::vector<std::string_view> names{"rows", "columns", "planes"};
  toml::array words = node_.is_array() ? array() : toml::array();
  if (!node_.is_array()) {
    if (!node_.is_string()) refuse_type(one_of(names));
    for (const std::string_view word : split_at(node_.as_string()->get(), ",")) words.push_back(word);
  }
  std::vector<Axis> all;
  for (const toml::node& word : words) all.push_back(static_cast<Axis>(part(word).choice(names)));
  return all;
}

Orientation KeyValue::orientation(const toml::table& entry) const {
  Orientation laid;
  if (const toml::node* order = entry.get("axes")) {
    const std::vector<Axis> from = part(*order).axes();
    if (!std::is_permutation(from.begin(), from.end(), laid.from.begin(), laid.from.end())) {
      refuse(tr("axes names each of rows, columns and planes once, in a new order"));
    }
    std::copy(from.begin(), from.end(), laid.from.begin());
  }
  if (const toml::node* flips = entry.get("flip")) {
    for (const Axis axis : part(*flips).axes()) laid = laid.then(Orientation::flip(axis));
  }
  const toml::node* angle = entry.get("rotate");
  if (angle == nullptr) return laid;
  if (!angle->is_integer() || angle->as_integer()->get() % 90 != 0) {
    refuse(tr("rotate is 0, 90, 180 or 270 degrees, not {}", excerpt(shown_toml(*angle))));
  }
  return laid.then(Orientation::turn(static_cast<int>(angle->as_integer()->get() / 90 % 4 + 4) % 4));
}

Placement KeyValue::placement() const {
  if (node_.is_string()) return part(place_table(node_.as_string()->get())).placement();
  constexpr std::string_view kExample = R"({ pattern = "glider", at = [10, 12], rotate = 90 })";
  const toml::table& entry = table({"pattern", "at", "rotate", "flip", "axes", "phase", "genes"},
                                   tr("a pattern and its place, such as {}", kExample));
  Placement placed;
  if (const toml::node* name = entry.get("pattern")) placed.pattern = part(*name).text();
  if (placed.pattern.empty()) {
    refuse(tr("it names no pattern; write, for example, {}", origin_.setting.empty() ? kExample : "glider@10,12"));
  }
  if (const toml::node* at = entry.get("at")) {
    // Each entry answers for its own plane, as they may come from the file and from several settings.
    const bool lacked_plane = origin_.lacks_plane;
    placed.at = part(*at).position();
    placed.names_plane = at->as_array()->size() == 3;
    origin_.lacks_plane = lacked_plane;
  }
  placed.orientation = orientation(entry);
  if (const toml::node* phase = entry.get("phase")) {
    placed.phase = static_cast<std::uint64_t>(part(*phase).integer(0, kFarthest));
  }
  if (const toml::node* given = entry.get("genes")) placed.genes = part(*given).genes();
  placed.from_setting = !origin_.setting.empty();
  return placed;
}

}  // namespace vida
