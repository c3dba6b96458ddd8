// A scenario as its file and the settings give it, before the defaults that depend on the whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/patterns/pattern_file.h"
#include "formats/scenario/placement.h"
#include "vida/setup.h"

namespace vida {

/// A parsed scenario takes up to 55 times the memory of its text.
constexpr std::size_t kMaxScenarioBytes = 16'000'000;

/// Where a key was given.
struct KeyOrigin {
  std::string setting;  ///< In the draft's wording; empty for the file.
  std::uint32_t line = 0;
  std::vector<std::uint32_t> entry_lines;  ///< Of a list.
  bool lacks_plane = false;                ///< It holds a position of two numbers,
  std::optional<std::size_t> flat_entry;   ///< first in this entry.
};

struct ScenarioDraft {
  std::string name;    ///< The file's, already printable; empty without one.
  std::string folder;  ///< The file's; empty for the current one.
  Wording wording;

  Scenario values;  ///< Every key but those below.
  std::optional<Shape> size;
  std::optional<Shape> file_size;  ///< Before any setting.
  std::optional<std::string> rule;
  std::optional<std::uint64_t> seed;
  std::optional<Inheritance> inheritance;
  std::optional<Edges> edges;
  std::string pattern;
  std::vector<Placement> placements;

  std::map<std::string, KeyOrigin, std::less<>> origins;  ///< By key, such as "start.cells".

  bool has(std::string_view key) const { return origins.contains(key); }
  bool from_setting(std::string_view key) const { return has(key) && !origins.find(key)->second.setting.empty(); }
  /// Whether some entry of start.cells has genes.
  bool lists_genes() const;
  /// How the user would write a setting.
  std::string word(std::string_view setting, std::string_view value = {}) const;
  /// The error, its message after the file and line or the setting that gave its key.
  SettingError located(const SettingError& error) const;
  /// An error in a setting that has set no key yet.
  SettingError refusal(std::string_view setting, const std::string& problem) const;
};

/// Reads decoded TOML into a draft that has its name.
void read_scenario_text(std::string_view text, ScenarioDraft& draft);
/// Makes the draft that resolves to this scenario.
void take_scenario(const Scenario& scenario, ScenarioDraft& draft);
/// A rule's `:T` or `:P` stands for a size and edges given beside it: in the file, or among the settings.
void take_stated_board(ScenarioDraft& draft, bool among_settings);

/// Fills in the defaults, places the pattern (null for none) and the placements, which are open, and validates. It
/// opens no file.
Setup resolve_draft(const ScenarioDraft& draft, const PatternFile* pattern, const SetupRequest& request);

}  // namespace vida
