#include "terminal/wrap.h"

#include <algorithm>

#include "text/printable.h"
#include "text/words.h"

namespace vida {
namespace {

std::size_t painted_width(std::string_view text) {
  std::size_t width = 0;
  for (const std::string_view piece : split_at(text, "\x1b")) {
    width += display_width(piece.data() == text.data() ? piece : piece.substr(piece.find('m') + 1));
  }
  return width;
}

}  // namespace

std::string wrapped(std::string lead, const std::vector<std::string_view>& pieces, std::string_view separator,
                    std::size_t indent, std::size_t width) {
  std::size_t used = painted_width(lead);
  bool first = true;
  for (const std::string_view piece : pieces) {
    const std::size_t needed = painted_width(piece);
    if (!first) {
      const bool fits = used + separator.size() + needed <= width;
      lead += fits ? std::string(separator) : '\n' + std::string(indent, ' ');
      used = fits ? used + separator.size() : indent;
    }
    lead += piece;
    used += needed;
    first = false;
  }
  return lead;
}

std::string wrapped(std::string lead, std::string_view text, std::size_t indent, std::size_t width) {
  // A position such as (1, 2, 3) stays on one line.
  std::vector<std::string_view> words;
  bool in_position = false;
  for (const std::string_view word : split_at(text, " ")) {
    if (in_position) {
      words.back() = {words.back().data(), words.back().size() + 1 + word.size()};
    } else {
      words.push_back(word);
    }
    const std::string_view open = words.back();
    in_position = open.starts_with('(') && open.ends_with(',') && open.find_first_not_of("(-0123456789, ") == open.npos;
  }
  return wrapped(std::move(lead), words, " ", indent, width);
}

std::vector<std::string> wrapped_lines(std::string_view text, int width) {
  const auto columns = static_cast<std::size_t>(std::max(width, 2));
  const std::string whole = wrapped({}, text, 0, columns);
  std::vector<std::string> lines;
  for (std::string_view rest : split_at(whole, "\n")) {
    for (; !rest.empty(); rest.remove_prefix(lines.back().size())) lines.emplace_back(fit_width(rest, columns));
  }
  return lines;
}

}  // namespace vida
