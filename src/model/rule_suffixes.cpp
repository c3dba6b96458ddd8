#include "model/rule_suffixes.h"

#include <algorithm>

#include "model/geometry.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {

void refuse_rule(std::string_view text, std::string_view problem) {
  throw InputError(tr("the rule \"{}\" cannot be used: {}", excerpt(trim_blanks(text), 60), problem));
}

std::string compact_rule(std::string_view text) {
  std::string compact = ascii_lower(text);
  // What a word processor or a paper makes of a range.
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"})
    replace_all(compact, dash, "-");
  replace_all(compact, "\u2026", "..");
  replace_all(compact, "\u00a0", "");
  std::erase_if(compact, [](char letter) { return trim_blanks({&letter, 1}).empty(); });
  return compact;
}

std::optional<StatedBoard> stated_board(std::string_view rule_text) {
  const std::size_t colon = rule_text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string suffix = compact_rule(rule_text.substr(colon + 1));
  const auto unsupported = [&](std::string_view topology) {
    refuse_rule(
        rule_text,
        tr("{} is not supported; a board is a plain torus (:T40,30), has walls (:P40,30) or has no edges", topology));
  };
  if (suffix.starts_with('k')) unsupported(tr("a Klein bottle (:K)"));
  if (suffix.starts_with('c')) unsupported(tr("a cross-surface (:C)"));
  if (suffix.starts_with('s')) unsupported(tr("a sphere (:S)"));
  const bool torus = suffix.starts_with('t');
  if (torus || suffix.starts_with('p')) {
    if (torus && suffix.find_first_of("+-") != std::string::npos) unsupported(tr("a shifted torus"));
    const std::vector<std::string_view> sides = split_at(std::string_view(suffix).substr(1), ",");
    const std::int64_t columns = to_integer(sides.front()).value_or(-1);
    const std::int64_t rows = to_integer(sides.back()).value_or(-1);
    if (sides.size() <= 2 && columns == 0 && rows == 0) return std::nullopt;
    if (columns == 0 || rows == 0) unsupported(tr("a board with one infinite side (0)"));
    if (sides.size() <= 2 && std::min(rows, columns) > 0 && std::max(rows, columns) <= kMaxSide) {
      return StatedBoard{{rows, columns, 1}, torus ? Edges::wrap : Edges::walls};
    }
  }
  refuse_rule(rule_text,
              tr("after the colon come T or P, the columns and the rows, each from 1 to {}, as in :T40,30", kMaxSide));
}

std::optional<std::string_view> rule_under_history(std::string_view rule_text) {
  rule_text = trim_blanks(rule_text);
  for (const std::string_view suffix : {"history", "super"}) {
    if (rule_text.size() > suffix.size() && ascii_lower(rule_text).ends_with(suffix)) {
      return rule_text.substr(0, rule_text.size() - suffix.size());
    }
  }
  return std::nullopt;
}

}  // namespace vida
