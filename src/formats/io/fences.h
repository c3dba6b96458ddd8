// The Markdown code fences and forum tags that come along when text is copied from a chat or a thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vida {

/// Takes a text's lines in order.
class Fences {
 public:
  /// The part of the line that is inside or between fences, or nothing if it holds only a fence.
  std::optional<std::string_view> strip(std::string_view line);

 private:
  bool open_ = false;
};

/// The whole text without its fences, each line in its place.
std::string without_fences(std::string_view text);

}  // namespace vida
