#include "formats/scenario/scenario_keys.h"

#include <algorithm>

#include "formats/scenario/value_words.h"
#include "model/chance.h"
#include "model/inheritance.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {

/// A key's value, or a part of it. Each reading throws a SettingError for another type.
class KeyValue {
 public:
  KeyValue(const toml::node& node, const std::string& key, KeyOrigin& origin, std::optional<std::size_t> entry = {})
      : node_(node), key_(key), origin_(origin), entry_(entry) {}

  const std::string& key() const { return key_; }

  std::string text() const {
    if (!node_.is_string()) refuse_type(tr("text between quotes"));
    return node_.as_string()->get();
  }

  std::int64_t integer(std::int64_t low, std::int64_t high) const {
    if (!node_.is_integer()) refuse_type(tr("a whole number from {} to {}", low, high));
    return within(node_.as_integer()->get(), low, high);
  }

  double chance() const {
    if (node_.is_integer()) return static_cast<double>(node_.as_integer()->get());
    if (!node_.is_floating_point()) refuse_type(tr("a chance from 0 to 1, such as 0.25"));
    return node_.as_floating_point()->get();
  }

  /// The place of the text among the names, in either language.
  std::size_t choice(const std::vector<std::string_view>& names) const {
    if (!node_.is_string()) refuse_type(one_of(names));
    const std::string name = english_value(text());
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) refuse(unknown_value(text(), names));
    return static_cast<std::size_t>(found - names.begin());
  }

  Shape sides() const {
    const auto numbers = integers({2, 3}, tr("rows, columns and planes, such as [20, 30, 10], or [20, 30] if flat"));
    return {numbers[0], numbers[1], third(numbers, 1)};
  }

  Position displacement() const {
    const auto numbers = integers({2, 3}, tr("rows, columns and planes, such as [0, 10, -2]"));
    return {numbers[0], numbers[1], third(numbers, 0)};
  }

  Position position() const { return from_one(integers({2, 3}, tr("a row, a column and a plane, such as [1, 2, 3]"))); }

  Genes genes() const { return last_three(integers({3}, tr("three genes, such as [255, 0, 0]"))); }

  LiveCell cell() const {
    auto numbers =
        integers({2, 3, 5, 6}, tr("a position, then genes if wanted, such as [1, 2, 3] or [1, 2, 3, 255, 0, 0]"));
    if (numbers.size() <= 3) return {from_one(numbers), std::nullopt};
    const Genes given = last_three(numbers);
    numbers.resize(numbers.size() - 3);
    return {from_one(numbers), given};
  }

  Counts neighbour_counts() const {
    Counts set = 0;
    for (const std::int64_t count : integers({}, tr("a list of counts, such as [4, 5]"))) {
      set |= counts(static_cast<int>(within(count, 0, 26)));
    }
    return set;
  }

  PinnedSite pinned_site() const {
    const toml::table* table = node_.as_table();
    constexpr std::string_view kExample = R"({ at = [1, 2, 3], kind = "portal" })";
    if (table == nullptr) refuse_type(tr("a site, such as {}", kExample));
    for (const auto& field : *table) {
      const std::string_view name = field.first.str();
      if (name == "at" || name == "kind") continue;
      refuse(tr("unknown key \"{}\"; {}", excerpt(name), suggestion(name, {"at", "kind"})));
    }
    if (table->size() != 2) refuse(tr("a site needs both at and kind, as in {}", kExample));
    std::vector<std::string_view> kinds = site_kind_names();
    kinds.insert(kinds.begin(), "plain");
    return {part(*table->get("at")).position(), static_cast<Site>(part(*table->get("kind")).choice(kinds))};
  }

  template <class Entry>
  std::vector<Entry> list(Entry (KeyValue::*read)() const) const {
    if (!node_.is_array()) refuse_type(tr("a list in brackets"));
    std::vector<Entry> entries;
    for (const toml::node& entry : *node_.as_array()) {
      origin_.entry_lines.push_back(entry.source().begin.line);
      entries.push_back((KeyValue(entry, key_, origin_, entries.size()).*read)());
    }
    return entries;
  }

 private:
  KeyValue part(const toml::node& node) const { return {node, key_, origin_, entry_}; }

  [[noreturn]] void refuse(const std::string& problem) const { throw SettingError(key_, problem, entry_); }

  [[noreturn]] void refuse_type(std::string_view expected) const {
    const std::string_view quoted = node_.is_string() ? std::string_view(node_.as_string()->get()) : "";
    if (origin_.setting.empty() && !quoted.empty() && (to_decimal(quoted) || to_integers(quoted)) &&
        quoted.find_first_of(quoted[0] == '[' ? "%" : "%, ") == std::string_view::npos) {
      refuse(tr("it must be {}, not text; write {} without the quotes", expected, excerpt(quoted)));
    }
    refuse(tr("it must be {}, not {}", expected, excerpt(shown(node_))));
  }

  static std::string shown(const toml::node& node) {
    if (node.is_string()) return fmt::format("\"{}\"", node.as_string()->get());
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{:#}", node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (!node.is_array()) return node.is_table() ? "{...}" : tr("a date or a time");
    std::string text = "[";
    for (const toml::node& entry : *node.as_array()) {
      if (text.size() > 80) break;
      text.append(text.size() > 1 ? ", " : "").append(shown(entry));
    }
    return text + "]";
  }

  std::int64_t within(std::int64_t number, std::int64_t low, std::int64_t high) const {
    if (number < low || number > high) refuse(tr("it must be from {} to {}, not {}", low, high, number));
    return number;
  }

  /// `lengths` are those allowed; empty for any.
  std::vector<std::int64_t> integers(const std::vector<std::size_t>& lengths, std::string_view expected) const {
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

  /// Whether the board is flat is not known yet, so a missing plane is only noted.
  std::int64_t third(const std::vector<std::int64_t>& numbers, std::int64_t on_flat_board) const {
    if (numbers.size() > 2) return numbers[2];
    if (!origin_.lacks_plane) origin_.flat_entry = entry_;
    origin_.lacks_plane = true;
    return on_flat_board;
  }

  Position from_one(const std::vector<std::int64_t>& numbers) const {
    const auto index = [](std::int64_t number) { return std::max(number, INT64_MIN + 1) - 1; };
    return {index(numbers[0]), index(numbers[1]), index(third(numbers, 1))};
  }

  Genes last_three(const std::vector<std::int64_t>& numbers) const {
    Genes three{};
    for (std::size_t i = 0; i < three.size(); ++i) {
      const std::int64_t gene = numbers[numbers.size() - 3 + i];
      if (gene < 0 || gene > 255) refuse(tr("a gene must be from 0 to 255, not {}", gene));
      three[i] = static_cast<std::uint8_t>(gene);
    }
    return three;
  }

  const toml::node& node_;
  const std::string& key_;
  KeyOrigin& origin_;
  std::optional<std::size_t> entry_;
};

namespace {

void read_inheritance_key(const KeyValue& value, ScenarioDraft& draft) {
  std::vector<std::string_view> names;
  names.reserve(kInheritanceForms.size());
  for (const InheritanceForm& form : kInheritanceForms) names.push_back(form.key);
  draft.inheritance = kInheritanceForms[value.choice(names)].form;
}

void read_site_chance_key(const KeyValue& value, ScenarioDraft& draft) {
  for (const SiteKind& kind : kSiteKinds) {
    if (value.key().ends_with(kind.key)) draft.values.sites.*kind.chance = value.chance();
  }
}

std::vector<ScenarioKey> make_scenario_keys() {
  using V = const KeyValue&;
  using D = ScenarioDraft&;
  using enum KeyType;
  std::vector<ScenarioKey> keys{
      {"size", sides, [](V v, D d) { d.size = v.sides(); }},
      {"rule", text, [](V v, D d) { d.rule = v.text(); }},
      {"seed", integer, [](V v, D d) { d.seed = v.integer(0, kMaxSeed); }},
      {"genes.inheritance", text, read_inheritance_key},
      {"genes.mutation", integer, [](V v, D d) { d.values.mutation = static_cast<int>(v.integer(0, 255)); }},
      {"start.density", chance, [](V v, D d) { d.values.start.density = v.chance(); }},
      {"start.count", integer, [](V v, D d) { d.values.start.count = v.integer(0, INT64_MAX); }},
      {"start.box", sides, [](V v, D d) { d.values.start.box = v.sides(); }},
      {"start.pattern", text, [](V v, D d) { d.pattern = v.text(); }},
      {"start.at", integers, [](V v, D d) { d.values.start.at = v.position(); }},
      {"start.genes", integers, [](V v, D d) { d.values.start.genes = v.genes(); }},
      {"start.cells", list, [](V v, D d) { d.values.start.cells = v.list(&KeyValue::cell); }},
      {"start.inert", list, [](V v, D d) { d.values.start.inert = v.list(&KeyValue::position); }},
      {"sites.fertile_birth", integers, [](V v, D d) { d.values.sites.fertile_birth = v.neighbour_counts(); }},
      {"sites.redraw", text,
       [](V v, D d) {
         d.values.sites.redraw = static_cast<Redraw>(v.choice({"turn", "game"}));
       }},
      {"sites.jump", integers, [](V v, D d) { d.values.sites.jump = v.displacement(); }},
      {"sites.pinned", list, [](V v, D d) { d.values.sites.pinned = v.list(&KeyValue::pinned_site); }},
  };
  for (const SiteKind& kind : kSiteKinds)
    keys.push_back({"sites." + std::string(kind.key), chance, read_site_chance_key});
  return keys;
}

}  // namespace

const std::vector<ScenarioKey>& scenario_keys() {
  static const std::vector<ScenarioKey> keys = make_scenario_keys();
  return keys;
}

const ScenarioKey* find_scenario_key(std::string_view name) {
  for (const ScenarioKey& key : scenario_keys()) {
    if (key.name == name) return &key;
  }
  return nullptr;
}

std::string_view without_table(std::string_view key) { return key.substr(key.rfind('.') + 1); }

std::string_view table_of(std::string_view key) { return key.substr(0, key.size() - without_table(key).size()); }

std::string unknown_key_problem(std::string_view name, bool in_file) {
  std::vector<std::string_view> siblings;
  std::vector<std::string_view> all;
  for (const ScenarioKey& key : scenario_keys()) {
    all.push_back(without_table(key.name));
    if (table_of(key.name) == table_of(name)) siblings.push_back(all.back());
  }
  if (table_of(name).empty()) siblings.insert(siblings.end(), {"genes", "sites", "start"});
  const std::string_view word = without_table(name);
  const bool misplaced = std::count(all.begin(), all.end(), word) > 0;
  const auto elsewhere = nearest(word, all);
  std::string help = suggestion(word, siblings.empty() ? all : siblings);
  if (elsewhere && (misplaced || !nearest(word, siblings))) {
    const auto index = static_cast<std::size_t>(std::find(all.begin(), all.end(), *elsewhere) - all.begin());
    const std::string_view meant = scenario_keys()[index].name;
    if (!in_file) {
      help = tr("did you mean \"{}\"?", meant);
    } else if (table_of(meant).empty()) {
      help = tr("{} goes at the top, before any table", meant);
    } else {
      help = tr("{} goes under [{}]", *elsewhere, meant.substr(0, meant.find('.')));
    }
  }
  return tr("unknown key \"{}\"; {}", excerpt(name), help);
}

void set_scenario_key(const ScenarioKey& key, const toml::node& value, std::string_view setting, ScenarioDraft& draft) {
  KeyOrigin& origin = draft.origins[key.name] = KeyOrigin();
  origin.setting = setting;
  origin.line = value.source().begin.line;
  try {
    key.read(KeyValue(value, key.name, origin), draft);
  } catch (const SettingError& error) {
    throw draft.located(error);
  }
}

}  // namespace vida
