#include "formats/scenario/scenario_draft.h"

#include <algorithm>

#include "formats/io/fences.h"
#include "formats/io/line_reader.h"
#include "formats/scenario/scenario_keys.h"
#include "formats/scenario/toml_text.h"
#include "model/rule_text.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

bool is_scenario_table(std::string_view name) { return name == "genes" || name == "sites" || name == "start"; }

void read_scenario_table(const toml::table& table, const std::string& prefix, ScenarioDraft& draft) {
  for (const auto& field : table) {
    const std::string name = prefix + std::string(field.first.str());
    const auto refuse = [&](const std::string& problem) {
      throw SettingError({name, problem}, at_line(draft.name, field.first.source().begin.line, problem));
    };
    if (const ScenarioKey* key = find_scenario_key(name)) {
      // To TOML, "start.density" between quotes is another key than density under [start].
      if (draft.has(name)) refuse(fmt::format("{}: {}", name, tr("that key or table was given before")));
      set_scenario_key(*key, field.second, "", draft);
    } else if (!is_scenario_table(name)) {
      refuse(unknown_key_problem(name, true));
    } else if (!field.second.is_table()) {
      refuse(tr("{0} is a table; write [{0}] on a line, and its keys below", name));
    } else {
      read_scenario_table(*field.second.as_table(), name + '.', draft);
    }
  }
}

}  // namespace

bool ScenarioDraft::lists_genes() const {
  const std::vector<LiveCell>& cells = values.start.cells;
  return std::any_of(cells.begin(), cells.end(), [](const LiveCell& cell) { return cell.genes.has_value(); });
}

std::string ScenarioDraft::word(std::string_view setting, std::string_view value) const {
  if (wording) return wording(setting, value);
  return value.empty() ? std::string(setting) : fmt::format("{}={}", setting, value);
}

SettingError ScenarioDraft::refusal(std::string_view setting, const std::string& problem) const {
  return {{std::string(setting_key(setting)), problem}, fmt::format("{}: {}", word(setting), problem)};
}

SettingError ScenarioDraft::located(const SettingError& error) const {
  // For a table, the last of its keys to be given stands for it.
  const KeyOrigin* origin = nullptr;
  for (const auto& [key, candidate] : origins) {
    if (key != error.key && table_of(key) != error.key + '.') continue;
    if (origin == nullptr ||
        (origin->setting.empty() && (!candidate.setting.empty() || candidate.line > origin->line))) {
      origin = &candidate;
    }
  }
  if (origin == nullptr) return {error, name.empty() ? error.what() : fmt::format("{}: {}", name, error.what())};
  if (!origin->setting.empty()) return {error, fmt::format("{}: {}", origin->setting, error.problem)};
  const bool listed = error.entry && *error.entry < origin->entry_lines.size();
  return {error, at_line(name, listed ? origin->entry_lines[*error.entry] : origin->line, error.what())};
}

void read_scenario_text(std::string_view text, ScenarioDraft& draft) {
  read_scenario_table(parse_toml(without_fences(text), draft.name), "", draft);
  take_stated_board(draft, false);
  draft.file_size = draft.size;
}

void take_scenario(const Scenario& scenario, ScenarioDraft& draft) {
  draft.values = scenario;
  draft.size = draft.file_size = scenario.shape;
  draft.rule = to_string(scenario.rule, scenario.shape);
  draft.edges = scenario.edges;
  draft.seed = scenario.seed;
  draft.inheritance = scenario.inheritance;
}

void take_stated_board(ScenarioDraft& draft, bool among_settings) {
  const auto given = [&](std::string_view key) { return draft.has(key) && draft.from_setting(key) == among_settings; };
  if (!given("rule")) return;
  try {
    const std::optional<StatedBoard> board = stated_board(*draft.rule);
    if (!board) return;
    if (given("size") && draft.size != board->shape) {
      throw InputError(tr("it makes the board {} (rows x columns), but the size is {}; give only one of them",
                          shape_text(board->shape), shape_text(*draft.size)));
    }
    draft.size = board->shape;
    if (!given("edges")) draft.edges = board->edges;
  } catch (const InputError& error) {
    throw draft.located({"rule", error.what()});
  }
}

}  // namespace vida
