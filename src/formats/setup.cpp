#include "vida/setup.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>

#include "formats/named_source.h"
#include "formats/patterns/board_pattern.h"
#include "formats/patterns/file_kind.h"
#include "formats/saved_setup.h"
#include "formats/scenario/scenario_draft.h"
#include "formats/scenario/settings.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/presets.h"

namespace vida {
namespace {

class SetupReader {
 public:
  explicit SetupReader(const SetupRequest& request) : request_(request) { draft_.wording = request.wording; }

  Setup read() {
    const bool has_file = !request_.file.empty() || request_.content;
    if (has_file && !request_.preset.empty()) {
      throw InputError(tr("give either {} or {}, not both", printable(request_.file), draft_.word("preset")));
    }
    if (has_file) return read_file();
    if (request_.fork) refuse_fork();
    if (request_.scenario) {
      take_scenario(*request_.scenario, draft_);
    } else if (!request_.preset.empty()) {
      read_preset(request_.preset);
    } else if (std::all_of(request_.settings.begin(), request_.settings.end(), is_seed)) {
      read_preset("1");
    }
    return finish();
  }

 private:
  static bool is_seed(const Setting& setting) { return setting.name == "seed"; }

  [[noreturn]] void refuse_fork() const {
    throw draft_.refusal("fork", tr("it starts a new game from a saved one; give a .vida file"));
  }

  Setup read_file() {
    const NamedSource file =
        request_.content
            ? NamedSource{Source::from_bytes(*request_.content, request_.file.empty() ? tr("the text") : request_.file),
                          ""}
            : open_named_source(request_.file);
    const FileKind kind = file_kind(file.source);
    if (kind == FileKind::saved_game) return read_saved_game(file.source);
    if (request_.fork) refuse_fork();
    if (kind != FileKind::scenario) return finish(file);
    draft_.name = file.source.name();
    draft_.folder = std::filesystem::path(file.lasting_name).parent_path();
    read_scenario_text(read_text(file.source, kMaxScenarioBytes), draft_);
    return finish();
  }

  Setup read_saved_game(const Source& source) {
    Setup setup = open_saved_setup(source);
    if (request_.fork) {
      draft_.name = source.name();
      take_scenario(scenario_from_board(start_game(setup)), draft_);
      return finish();
    }
    if (request_.settings.empty()) return setup;
    throw InputError(
        tr("{} is a saved game, which {} cannot change; leave that out, or add {} to start a new game "
           "from its board",
           source.name(), draft_.word(request_.settings.front().name), draft_.word("fork")));
  }

  void read_preset(const std::string& name) {
    if (const std::optional<Preset> preset = find_preset(name)) {
      draft_.name = tr("preset {}", preset->name);
      return read_scenario_text(preset->text, draft_);
    }
    const std::vector<Preset> all = presets();
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Preset& preset : all) names.push_back(preset.name);
    throw draft_.refusal("preset", tr("there is no preset \"{}\"; {}", excerpt(name), suggestion(name, names)));
  }

  NamedSource open_pattern() const {
    try {
      return open_named_source(draft_.pattern, draft_.from_setting("start.pattern") ? "" : draft_.folder);
    } catch (const InputError& error) {
      throw draft_.located({"start.pattern", error.what()});
    }
  }

  void open_placements() {
    std::map<std::pair<std::string, bool>, std::shared_ptr<const PatternFile>> opened;
    for (Placement& placement : draft_.placements) {
      auto& file = opened[{placement.pattern, placement.from_setting}];
      try {
        const std::string folder = placement.from_setting ? "" : draft_.folder;
        if (!file)
          file = std::make_shared<PatternFile>(read_pattern(open_named_source(placement.pattern, folder).source));
      } catch (const InputError& error) {
        throw placement.refusal(error.what());
      }
      placement.file = file;
    }
  }

  Setup finish(std::optional<NamedSource> pattern = {}) {
    apply_settings(request_.settings, draft_);
    open_placements();
    if (!draft_.pattern.empty()) pattern = open_pattern();
    if (!pattern) return resolve_draft(draft_, nullptr, request_);
    draft_.values.start.pattern_name = pattern->lasting_name;
    const PatternFile file = read_pattern(pattern->source);
    return resolve_draft(draft_, &file, request_);
  }

  const SetupRequest& request_;
  ScenarioDraft draft_;
};

}  // namespace

Setup read_setup(const SetupRequest& request) { return SetupReader(request).read(); }

Game start_game(const Setup& setup, const GameOptions& options) {
  return setup.saved ? start_saved_game(setup, options, false) : Game(setup.scenario, options);
}

Game restart_game(const Setup& setup, const GameOptions& options) {
  return setup.saved ? start_saved_game(setup, options, true) : Game(setup.scenario, options);
}

std::uint64_t random_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(0, 999'999'999)(entropy);
}

}  // namespace vida
