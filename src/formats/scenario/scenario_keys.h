// The keys of a scenario, each read in the same way from a file or a setting.
#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/scenario/scenario_draft.h"

namespace vida {

/// How a key's value is written in a setting, where nobody types TOML's quotes and brackets.
enum class KeyType : std::uint8_t { text, integer, chance, sides, integers, list };

class KeyValue;

struct ScenarioKey {
  std::string name;  ///< With its table, such as "genes.mutation".
  KeyType type;
  void (*read)(const KeyValue& value, ScenarioDraft& draft);
};

const std::vector<ScenarioKey>& scenario_keys();
/// Null if there is none.
const ScenarioKey* find_scenario_key(std::string_view name);

/// "mutation" and "genes." for "genes.mutation".
std::string_view without_table(std::string_view key);
std::string_view table_of(std::string_view key);

/// Names the nearest key of the same table, else that of any table, else all of the same table.
std::string unknown_key_problem(std::string_view name, bool in_file);

/// Stores the value and its origin in the draft. Throws a SettingError that names the origin for a wrong type.
void set_scenario_key(const ScenarioKey& key, const toml::node& value, std::string_view setting, ScenarioDraft& draft);

}  // namespace vida
