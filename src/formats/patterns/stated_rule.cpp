#include "formats/patterns/stated_rule.h"

#include <algorithm>
#include <string>
#include <vector>

#include "model/rule_names.h"
#include "model/rule_text.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// LifeSuper has so many, and LifeHistory the first 7 of them.
constexpr int kMarkedStates = 26;

void note_stated_board(std::string_view rule, const LineReader& text, PatternFile& file) {
  file.board_problem.clear();
  try {
    if (const std::optional<StatedBoard> board = stated_board(rule)) {
      file.board = board->shape;
      file.edges = board->edges;
    }
  } catch (const InputError& error) {
    file.board_problem = text.located(error.what());
  }
}

/// The words such as B36/S23 among others.
std::vector<std::string> lettered_rules_in(std::string_view words) {
  std::string joined(words);
  replace_all(joined, " / ", "/");
  std::vector<std::string> rules;
  for (std::string_view word : split_at(joined, " \t()[]\"")) {
    word = word.substr(0, word.find_last_not_of(".,;:") + 1);
    if (word.find_first_of("BbSs") == 0 && word.find_first_of("0123456789/") == 1 && word.find('/') < word.size()) {
      rules.emplace_back(word);
    }
  }
  return rules;
}

/// Two words or more that have no digit and are not a lone letter.
bool is_prose(std::string_view words) {
  const std::vector<std::string_view> all = split_at(words, " \t");
  return std::count_if(all.begin(), all.end(), [](std::string_view word) {
           return word.find_first_of("0123456789") == std::string_view::npos &&
                  std::count_if(word.begin(), word.end(), is_ascii_letter) >= 2;
         }) >= 2;
}

}  // namespace

CellStates state_rule(std::string_view rule, const LineReader& text, PatternFile& file) {
  if (file.flat) {
    note_stated_board(rule, text, file);
    rule = rule.substr(0, rule.find(':'));
  }
  file.rule = trim_blanks(rule);
  file.rule_line = text.line_number();
  // Golly's files may leave out an empty list of survival counts, as in B234.
  const bool only_birth = file.rule.size() > 1 && (file.rule[0] == 'B' || file.rule[0] == 'b') &&
                          file.rule.find_first_not_of("0123456789", 1) == std::string::npos;
  if (only_birth && file.flat) file.rule += "/S";
  if (rule_under_history(file.rule)) return {kMarkedStates, true};
  // A rule is refused only if it is played: the user may give another.
  const std::optional<Rule> known = to_rule(file.rule, file.flat);
  return {known ? known->states : 0, false};
}

CellStates state_rule_in_comment(std::string_view words, const LineReader& text, PatternFile& file) {
  if (to_rule(words, file.flat) || why_name_is_unsupported(words)) return state_rule(words, text, file);
  const std::vector<std::string> rules = lettered_rules_in(words);
  const bool prose = is_prose(words);
  // Beside its name a spelling is the rule, but a sentence may be about any rule.
  const bool named = !prose || find_named_rule(words.substr(0, words.find('('))) != nullptr;
  if (rules.size() == 1 && named) return state_rule(rules[0], text, file);
  if (!prose) return state_rule(words, text, file);
  file.rule_remark = text.located(tr("\"{}\" was taken for a remark, not for a rule", excerpt(trim_blanks(words), 60)));
  return {};
}

void state_home(std::string_view line, PatternFile& file) {
  constexpr std::string_view kMark = "#C Home:";
  const std::optional<Shape> home = line.starts_with(kMark) ? to_shape(line.substr(kMark.size())) : std::nullopt;
  if (!home || !home->flat()) return;
  file.board = home;
  file.edges = Edges::none;
}

void state_edges(std::string_view name, PatternFile& file) {
  for (std::size_t i = 0; i < kEdgesNames.size(); ++i) {
    if (trim_blanks(name) == kEdgesNames[i]) file.edges = static_cast<Edges>(i);
  }
}

std::optional<std::uint8_t> CellStates::age_of(int state, const LineReader& text, PatternFile& file) const {
  const int limit = count == 0 ? 256 : count;
  if (state >= limit) text.fail(tr("a cell has state {}, but the rule's states are 0 to {}", state, limit - 1));
  if (!history) return state == 0 ? std::nullopt : std::optional(static_cast<std::uint8_t>(state - 1));
  constexpr int kBoundaryState = 6;
  if (state == kBoundaryState && file.warnings.empty()) {
    file.warnings.push_back(text.located(tr("LifeHistory's boundary cells (F) are not supported and count as dead")));
  }
  return state % 2 == 0 ? std::nullopt : std::optional<std::uint8_t>(0);
}

}  // namespace vida
