#include "formats/scenario/scenario_keys.h"

#include <algorithm>

#include "formats/io/line_reader.h"
#include "formats/scenario/key_value.h"
#include "model/chance.h"
#include "model/inheritance.h"
#include "model/rule_suffixes.h"
#include "model/sites.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"

namespace vida {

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

void read_place_key(const KeyValue& value, ScenarioDraft& draft) {
  draft.placements = value.list(&KeyValue::placement);
  const KeyOrigin& origin = draft.origins[value.key()];
  for (std::size_t i = 0; i < draft.placements.size(); ++i) {
    draft.placements[i].where =
        origin.setting.empty() ? at_line(draft.name, origin.entry_lines[i], value.key()) : origin.setting;
  }
}

std::vector<ScenarioKey> make_scenario_keys() {
  using V = const KeyValue&;
  using D = ScenarioDraft&;
  using enum KeyType;
  std::vector<ScenarioKey> keys{
      {"size", sides, [](V v, D d) { d.size = v.sides(); }},
      {"rule", text, [](V v, D d) { d.rule = v.text(); }},
      {"edges", text,
       [](V v, D d) {
         d.edges = static_cast<Edges>(v.choice({kEdgesNames.begin(), kEdgesNames.end()}));
       }},
      {"seed", integer, [](V v, D d) { d.seed = v.integer(0, kMaxSeed); }},
      {"genes.inheritance", text, read_inheritance_key},
      {"genes.mutation", integer, [](V v, D d) { d.values.mutation = static_cast<int>(v.integer(0, 255)); }},
      {"genes.selection", integer, [](V v, D d) { d.values.selection = static_cast<int>(v.integer(0, 255)); }},
      {"start.density", chance, [](V v, D d) { d.values.start.density = v.chance(); }},
      {"start.count", integer, [](V v, D d) { d.values.start.count = v.integer(0, INT64_MAX); }},
      {"start.box", sides, [](V v, D d) { d.values.start.box = v.sides(); }},
      {"start.pattern", text, [](V v, D d) { d.pattern = v.text(); }},
      {"start.at", integers, [](V v, D d) { d.values.start.at = v.position(); }},
      {"start.genes", integers, [](V v, D d) { d.values.start.genes = v.genes(); }},
      {"start.place", list, read_place_key},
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
