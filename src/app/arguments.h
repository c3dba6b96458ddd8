// A command line cut into flags and words, before anything in it is judged.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// Flags may come before the command, so a flag of any command is told from a word, and takes its value.
struct Arguments {
  struct Named {
    std::string name;
    std::optional<std::string> value;  ///< After `=`, or the next argument if the flag takes one.
  };

  explicit Arguments(std::span<const std::string> arguments);

  bool has(std::string_view flag) const;

  std::vector<Named> flags;  ///< In the order given, unknown ones too.
  std::vector<std::string> words;
  bool only_words_follow = false;  ///< There was a `--`.
};

}  // namespace vida
