#include "app/arguments.h"

#include <algorithm>

#include "app/commands.h"

namespace vida {

Arguments::Arguments(std::span<const std::string> arguments) {
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& argument = *next++;
    if (only_words_follow || argument == "-" || !argument.starts_with('-')) {
      words.push_back(argument);
    } else if (argument == "--") {
      only_words_follow = true;
    } else if (const std::size_t equals = argument.find('='); equals != std::string::npos) {
      flags.push_back({argument.substr(0, equals), argument.substr(equals + 1)});
    } else {
      flags.push_back({argument == "-h" ? "--help" : argument, std::nullopt});
      const Flag* flag = find_flag(argument);
      const bool takes_value = flag != nullptr && !flag->value.empty();
      if (takes_value && next != arguments.end() && !next->starts_with("--")) flags.back().value = *next++;
    }
  }
}

bool Arguments::has(std::string_view flag) const {
  return std::any_of(flags.begin(), flags.end(), [flag](const Named& given) { return given.name == flag; });
}

}  // namespace vida
