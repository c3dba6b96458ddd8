// Any text is refused in printable words, or is a scenario that is written and read back the same. What follows a `|`
// is given as settings, one after each `|`. No file is opened: a pattern is a built-in one or none.

#include <cstdlib>

#include "formats/patterns/builtin_patterns.h"
#include "formats/scenario/scenario_draft.h"
#include "formats/scenario/settings.h"
#include "text/printable.h"
#include "text/words.h"

namespace vida {
namespace {

Scenario resolve_text(std::string_view text, const std::vector<Setting>& settings) {
  ScenarioDraft draft;
  draft.name = "fuzz.toml";
  read_scenario_text(read_text(Source::from_bytes(std::string(text), draft.name), kMaxScenarioBytes), draft);
  apply_settings(settings, draft);
  std::optional<PatternFile> pattern;
  if (const std::optional<Source> builtin = builtin_pattern(draft.pattern)) pattern = read_pattern(*builtin);
  for (Placement& placement : draft.placements) {
    const std::optional<Source> builtin = builtin_pattern(placement.pattern);
    if (!builtin) throw InputError("no such pattern");
    placement.file = std::make_shared<PatternFile>(read_pattern(*builtin));
    placement.phase %= 16;
  }
  SetupRequest request;
  request.draw_seed = [] { return 1; };
  return resolve_draft(draft, pattern ? &*pattern : nullptr, request).scenario;
}

}  // namespace
}  // namespace vida

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace vida;
  const std::vector<std::string_view> parts = split_at({reinterpret_cast<const char*>(data), size}, "|");
  std::vector<Setting> settings;
  for (std::size_t i = 1; i < parts.size(); ++i) settings.push_back({"set", std::string(parts[i])});
  Scenario scenario;
  try {
    scenario = resolve_text(parts[0], settings);
  } catch (const InputError& error) {
    if (printable(error.what()) != error.what()) std::abort();
    return 0;
  }
  const std::string text = scenario_text(scenario);
  if (scenario_text(resolve_text(text, {})) != text) std::abort();
  return 0;
}
