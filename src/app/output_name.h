// The name of an output, with its {seed} and its {turn} or {code}.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

class OutputName {
 public:
  /// Fills in {seed}. `series` is the field that names a file for each of many things. {turn:5} pads a number with
  /// zeros to that width. A misspelt field throws InputError, and other braces are part of the name.
  OutputName(const std::string& typed, std::uint64_t seed, std::string_view series = "turn");

  bool is_series() const { return !widths_.empty(); }
  std::string at(std::uint64_t turn) const { return with(std::to_string(turn)); }
  std::string with(std::string_view value) const;
  /// For messages: the seed filled in, and the series' field left.
  std::string shown() const;
  /// About braces that look like a field and are none, as a loop would then overwrite its own results.
  const std::optional<std::string>& warning() const { return warning_; }

 private:
  std::string series_;
  std::vector<std::string> pieces_{1};  // The text before, between and after the series' fields.
  std::vector<std::size_t> widths_;
  std::optional<std::string> warning_;
};

}  // namespace vida
