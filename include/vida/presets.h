// The games that come with vida: three presets, and a gallery of stories that each show one idea.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace vida {

/// Its words are in the language that was current when it was asked for.
struct Preset {
  std::string name;       ///< "1", "2", "3", or a story's English word.
  std::string title;      ///< One word.
  std::string summary;    ///< What follows the title and a colon in a menu.
  std::string look_for;   ///< Two lines of a terminal. Only a story has them.
  std::string_view text;  ///< The scenario file.

  bool is_story() const { return !look_for.empty(); }
};

/// The three presets, then the stories in the gallery's order.
std::vector<Preset> presets();

/// By its name, or by its title in either language, accents and letter case aside.
std::optional<Preset> find_preset(std::string_view word);

}  // namespace vida
#pragma GCC visibility pop
