#include "formats/io/fences.h"

#include <algorithm>
#include <set>

#include "text/words.h"

namespace vida {
namespace {

struct FenceMark {
  std::size_t start = std::string_view::npos;
  std::size_t end = 0;
  bool closes = false;  ///< A tag says so itself; backticks take turns.
};

/// The first run of backticks, or tag such as `[code]`, `[/quote]`, `[code=rle]` or `<pre>`.
FenceMark first_fence_mark(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '`') return {at, std::min(line.find_first_not_of('`', at), line.size())};
    if (line[at] != '[' && line[at] != '<') continue;
    const std::string_view rest = line.substr(at + 1, 200);
    const bool closes = rest.starts_with('/');
    if (rest.size() < 4 || !is_ascii_letter(rest[1])) continue;
    const std::size_t end = rest.find(line[at] == '[' ? ']' : '>');
    const std::string_view tag = rest.substr(0, std::min(end, rest.find_first_of("= "))).substr(closes ? 1 : 0);
    if (end != std::string_view::npos && is_word_among(ascii_lower(tag), "code pre quote")) {
      return {at, at + end + 2, closes};
    }
  }
  return {};
}

/// A word alone after the backticks names a language, unless it can be a row of two symbols or some runs.
std::string_view without_fence_language(std::string_view rest) {
  const std::string_view words = trim_blanks(rest);
  const std::string_view word = words.substr(0, words.find(' '));
  if (is_word_among(ascii_lower(word), "rle rle3 cells life csv toml text txt plaintext sh md py c")) {
    return trim_blanks(words.substr(word.size()));
  }
  const bool named = std::all_of(words.begin(), words.end(), is_ascii_letter) &&
                     std::set(words.begin(), words.end()).size() > 2 &&
                     words.find_first_of("acdefghijklmnrstuvw") != std::string_view::npos;
  return named ? words.substr(words.size()) : rest;
}

}  // namespace

std::optional<std::string_view> Fences::strip(std::string_view line) {
  bool fenced = false;
  for (FenceMark mark; (mark = first_fence_mark(line)).start != std::string_view::npos; fenced = true) {
    const std::string_view before = trim_blanks(line.substr(0, mark.start));
    const std::string_view after = line.substr(mark.end);
    const bool backticks = line[mark.start] == '`';
    const bool at_end = trim_blanks(after).empty();
    // In the middle of a line, a comment, a value or a sentence may have such marks of its own.
    const bool own_mark = before.find_first_of("#!") == 0 || before.find_first_of("\"=") != std::string_view::npos ||
                          (backticks && mark.end - mark.start < 3);
    if (!before.empty() && own_mark && !(at_end && (open_ || mark.closes))) break;
    if (mark.closes || (backticks && open_) || (!before.empty() && at_end)) {
      line = before.empty() ? after : line.substr(0, mark.start);
      open_ = !open_ && !mark.closes;
    } else {
      line = backticks ? without_fence_language(after) : after;
      open_ = true;
    }
  }
  return fenced && trim_blanks(line).empty() ? std::nullopt : std::optional(line);
}

std::string without_fences(std::string_view text) {
  Fences fences;
  std::string bare;
  for (const std::string_view line : split_at(text, "\n")) bare.append(fences.strip(line).value_or("")).push_back('\n');
  bare.pop_back();
  return bare;
}

}  // namespace vida
