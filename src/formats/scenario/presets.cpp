#include "vida/presets.h"

#include <algorithm>
#include <array>

#include "text/accents.h"
#include "text/embedded.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// The files under presets/, from the simplest story on. Any other comes last.
constexpr auto kPresetOrder =
    std::to_array<std::string_view>({"1", "2", "3", "edge", "voyager", "colonies", "portal", "wall", "oasis", "poison",
                                     "crystal", "selection", "continents"});

/// A file opens with comments: "Title: summary", then for a story what to look for. Each is one message.
Preset preset_in(std::string_view name, std::string_view text, Language language) {
  std::string heading;
  std::string look_for;
  for (const std::string_view line : split_at(text, "\n")) {
    if (!line.starts_with('#')) break;
    std::string& message = heading.empty() ? heading : look_for;
    message.append(message.empty() ? "" : " ").append(trim_blanks(line.substr(1)));
  }
  const std::string_view words = translated(heading, language);
  const std::size_t colon = words.find(':');
  return {std::string(name), std::string(words.substr(0, colon)), std::string(trim_blanks(words.substr(colon + 1))),
          std::string(translated(look_for, language)), text};
}

std::vector<Preset> presets_in(Language language) {
  std::vector<Preset> all;
  constexpr std::string_view kFolder = "presets/";
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(kFolder)) continue;
    const std::string_view name = file.path.substr(0, file.path.rfind('.')).substr(kFolder.size());
    all.push_back(preset_in(name, file.content, language));
  }
  const auto place = [](const Preset& preset) {
    return std::find(kPresetOrder.begin(), kPresetOrder.end(), preset.name);
  };
  std::stable_sort(all.begin(), all.end(), [&](const Preset& a, const Preset& b) { return place(a) < place(b); });
  return all;
}

}  // namespace

std::vector<Preset> presets() { return presets_in(language()); }

std::optional<Preset> find_preset(std::string_view word) {
  const std::string wanted = unaccented_lower(trim_blanks(word));
  for (const Language tongue : {Language::english, Language::spanish}) {
    for (const Preset& preset : presets_in(tongue)) {
      if (preset.name == wanted || unaccented_lower(preset.title) == wanted) {
        return preset_in(preset.name, preset.text, language());
      }
    }
  }
  return std::nullopt;
}

}  // namespace vida
