#include "model/rule_text.h"

#include <algorithm>
#include <functional>

#include "model/neighbourhood.h"
#include "model/rule_arrangements.h"
#include "model/rule_names.h"
#include "model/rule_suffixes.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::string_view kRuleDigits = "0123456789";
constexpr std::string_view kCountSigns = "0123456789,.-";

bool is_among(char letter, std::string_view set) { return set.find(letter) != std::string_view::npos; }

bool is_digit_run(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kRuleDigits) == std::string_view::npos;
}

/// Every way to cut the digits into Bays's four counts: two ranges, each with its lower count first.
void find_bays_cuts(std::string_view digits, std::vector<std::int64_t> cut,
                    std::vector<std::vector<std::int64_t>>& found) {
  if (cut.size() == 4) {
    if (digits.empty() && cut[0] <= cut[1] && cut[2] <= cut[3]) found.push_back(cut);
    return;
  }
  cut.emplace_back();
  for (std::size_t length = 1; length <= std::min<std::size_t>(digits.size(), 2); ++length) {
    cut.back() = to_integer(digits.substr(0, length)).value_or(0);
    if (length == 1 || (cut.back() >= 10 && cut.back() <= 26)) find_bays_cuts(digits.substr(length), cut, found);
  }
}

/// Reads one rule, from left to right.
class RuleReader {
 public:
  RuleReader(std::string_view text, bool flat) : text_(text), flat_(flat) {}

  Rule read() {
    if (stated_board(text_)) require_flat(true);
    const std::string_view whole = text_.substr(0, text_.find(':'));
    if (ascii_lower(trim_blanks(whole)).ends_with('h') && whole.find_first_of("omp") < whole.find('/') &&
        whole.size() > 1 && is_digit_run(whole.substr(1, 1))) {
      refuse(tr("letters after a count go only with the full neighbourhood"));
    }
    const std::optional<std::string_view> traced = rule_under_history(whole);
    if (traced) require_flat(true);
    std::string body = compact_rule(traced.value_or(whole));
    if (const std::optional<std::string> reason = why_name_is_unsupported(body)) refuse(*reason);
    if (body.size() > 12 && body.ends_with("investigator")) {
      refuse(tr("Investigator rules have states with rules of their own, which are not supported"));
    }
    if (const NamedRule* named = find_named_rule(body, flat_)) {
      require_flat(named->flat);
      body = ascii_lower(named->spelling);
    }
    rest_ = body;
    const bool map = body.starts_with("map") && body.size() > 8;
    if (map) {
      read_map(traced.value_or(whole));
    } else {
      read_spelling();
    }
    if (traced && rule_.states != 2) refuse(tr("History and Super go only with rules of two states"));
    if (map) return rule_;
    if (hensel_) return read_hensel();
    const int neighbours = Offsets(rule_.neighbourhood, flat_).size();
    if (birth_.find_first_of(",.-") != std::string::npos || survival_.find_first_of(",.-") != std::string::npos) {
      numbers_ = true;
    }
    rule_.birth = read_counts(birth_, 'B', neighbours);
    rule_.survival = read_counts(survival_, 'S', neighbours);
    return rule_;
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const { refuse_rule(text_, problem); }

  std::string spelling_help() const {
    return tr("write the birth and survival counts, as in {}", flat_ ? "B3/S23" : "B5/S4..6");
  }

  [[noreturn]] void refuse_spelling() const { refuse(spelling_help()); }

  void require_flat(bool made_for_flat) const {
    if (made_for_flat == flat_) return;
    refuse(flat_ ? tr("it is for 3D boards, and this one is flat; give a size with planes, such as 30x30x30")
                 : tr("it is for flat boards, and this one is 3D; write a 3D rule, such as B5/S4..6 or 4/4/5/M"));
  }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_all(std::string_view set) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(set));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// Whether the text goes on with one of `first` and then ends or has one of `second`.
  bool next_is(std::string_view first, std::string_view second) const {
    return !rest_.empty() && is_among(rest_[0], first) && (rest_.size() == 1 || is_among(rest_[1], second));
  }

  bool at_states() const { return rest_.size() > 1 && next_is("cg", kRuleDigits); }

  void read_spelling() {
    if (rest_.empty()) refuse_spelling();
    if (rest_.starts_with("life") && rest_.size() > 4 && is_among(rest_[4], kRuleDigits)) take("life");
    if (const std::vector<std::int64_t> numbers = bays_numbers(); !numbers.empty()) return read_bays(numbers);
    if (take("3d")) return read_golly_3d();
    if (rest_.size() > 1 && next_is("g", kRuleDigits)) return read_catagolue();
    if (next_is("bs", "0123456789/_") || rest_.starts_with("bs")) return read_lettered();
    if (is_among(rest_[0], "0123456789/")) return read_unlettered();
    refuse_name();
  }

  [[noreturn]] void refuse_name() const {
    if (next_is("r", kRuleDigits)) refuse(tr("Larger than Life rules are not supported"));
    if (next_is("w", kRuleDigits) || (rest_.starts_with("rule") && is_digit_run(rest_.substr(4)))) {
      refuse(tr("Wolfram's one-dimensional rules are not supported"));
    }
    const std::optional<std::string_view> meant = nearest_rule_name(rest_);
    refuse(tr("no rule has that name, and rule tables are not supported; {}",
              meant ? suggestion(rest_, {*meant}) : spelling_help()));
  }

  /// The four counts of `4555`, `4,5,5,5` or `10211021`; none for any other spelling.
  std::vector<std::int64_t> bays_numbers() const {
    if (!is_digit_run(rest_)) {
      const bool listed = rest_.find_first_not_of("0123456789,") == std::string_view::npos;
      const std::optional<std::vector<std::int64_t>> numbers = listed ? to_integers(rest_) : std::nullopt;
      return numbers && numbers->size() == 4 ? *numbers : std::vector<std::int64_t>();
    }
    if (rest_.size() == 4) return {rest_[0] - '0', rest_[1] - '0', rest_[2] - '0', rest_[3] - '0'};
    std::vector<std::vector<std::int64_t>> cuts;
    find_bays_cuts(rest_, {}, cuts);
    if (cuts.size() > 1) refuse(tr("its digits can be read in several ways; put commas between the four counts"));
    return cuts.empty() ? std::vector<std::int64_t>() : cuts.front();
  }

  void read_bays(const std::vector<std::int64_t>& numbers) {
    require_flat(false);
    survival_ = fmt::format("{}..{}", numbers[0], numbers[1]);
    birth_ = fmt::format("{}..{}", numbers[2], numbers[3]);
  }

  void read_golly_3d() {
    require_flat(false);
    numbers_ = true;
    survival_ = take_all(kCountSigns);
    if (!take("/")) refuse_spelling();
    birth_ = take_all(kCountSigns);
    read_neighbourhood();
  }

  /// `g4b2s345`: the states come first.
  void read_catagolue() {
    take("g");
    read_states();
    const int states = rule_.states;
    if (!next_is("b", "0123456789s")) refuse_spelling();
    read_lettered();
    if (rule_.states != states) refuse_spelling();
  }

  void read_lettered() {
    const bool birth_first = rest_[0] == 'b';
    rest_.remove_prefix(1);
    (birth_first ? birth_ : survival_) = take_counts(false);
    const bool slashes = take("/") || take("_");
    // Golly also takes B3/23, and B234 for B234/S.
    const bool letter_implied = flat_ && (rest_.empty() || (slashes && is_digit_run(rest_.substr(0, 1))));
    if (!take(birth_first ? "s" : "b") && !letter_implied) refuse_spelling();
    const std::size_t digits = std::min(rest_.find_first_not_of(kCountSigns), rest_.size());
    (birth_first ? survival_ : birth_) = take_counts(ends_in_states(digits, slashes));
    const bool slash = take("/");
    if (at_states()) {
      rest_.remove_prefix(1);
      read_states();
    } else if (slash && is_digit_run(rest_.substr(0, 1))) {
      read_states();
    }
    take("/");
    read_neighbourhood();
  }

  /// Whether a C after that many signs gives the states, as in b2s345c4, and is not Hensel's letter, as in B3/S2c3,
  /// whose counts rise.
  bool ends_in_states(std::size_t signs, bool slashes) const {
    if (!flat_) return true;
    const std::string_view end = rest_.substr(signs);
    if (hensel_ || rule_.states != 2 || !end.starts_with('c') || !is_digit_run(end.substr(1, 1))) return false;
    const char last = signs == 0 ? '9' : rest_[signs - 1];
    const std::string_view after = end.substr(std::min(end.find_first_not_of(kRuleDigits, 1), end.size()));
    const bool more_letters =
        !after.empty() && after != "n" && after != "neumann" && is_among(after[0], "-aceijknqrtwyz");
    return last != '-' && !more_letters && !(slashes && end[1] > last);
  }

  /// Counts, with Hensel's letters unless only digits are wanted.
  std::string_view take_counts(bool only_digits) {
    const std::string_view start = rest_;
    const std::string_view digits = take_all(kCountSigns);
    if (digits.empty() || rest_.empty() || !is_among(rest_[0], kHenselLetters)) return digits;
    if (only_digits && (flat_ || at_states() || rest_ == "e" || rest_ == "c")) return digits;
    if (!flat_) refuse(tr("letters after a count tell arrangements apart, which only flat boards can"));
    hensel_ = true;
    take_all(std::string(kCountSigns).append(kHenselLetters));
    return start.substr(0, start.size() - rest_.size());
  }

  /// Golly's 2D spelling or Softology's: survival, birth, then states and a neighbourhood.
  void read_unlettered() {
    survival_ = take_counts(false);
    if (rest_.empty() && std::count(survival_.begin(), survival_.end(), ',') == 4) {
      refuse(tr("Larger than Life rules are not supported"));
    }
    if (!take("/")) refuse_spelling();
    // In 23/B3 and 3/S23 the one letter decides.
    const bool swapped = take("s");
    if (!swapped) take("b");
    birth_ = take_counts(false);
    if (swapped) std::swap(birth_, survival_);
    const bool has_states = take("/");
    if (has_states) read_states();
    numbers_ = has_states && take("/");
    if (numbers_ && rest_.empty()) refuse_spelling();
    require_flat(!numbers_);
    read_neighbourhood();
  }

  /// Letter case matters in base64, so it reads the text as it was given.
  void read_map(std::string_view given) {
    require_flat(true);
    std::string digits(trim_blanks(given).substr(3));
    std::erase_if(digits, [](char letter) { return is_among(letter, " \t\r\n"); });
    std::string_view rest = digits;
    rule_ = with_reason([&] { return take_map_rule(rest); });
    rest_.remove_prefix(rest_.size() - std::min(rest.size(), rest_.size()));
    if (take("/c") || take("/g") || take("/")) read_states();
    if (!rest_.empty()) refuse_spelling();
  }

  Rule read_hensel() const {
    if (rule_.neighbourhood != Neighbourhood::full)
      refuse(tr("letters after a count go only with the full neighbourhood"));
    Rule rule = with_reason([&] { return hensel_rule(birth_, survival_); });
    rule.states = rule_.states;
    return rule;
  }

  template <class Read>
  Rule with_reason(const Read& read) const {
    try {
      return read();
    } catch (const InputError& error) {
      refuse(error.what());
    }
  }

  void read_states() {
    const std::string_view digits = take_all(kRuleDigits);
    if (digits.empty()) refuse_spelling();
    const std::int64_t states = to_integer(digits).value_or(0);
    if (states < 2 || states > 256) refuse(tr("the number of states must be from 2 to 256, not {}", excerpt(digits)));
    rule_.states = static_cast<int>(states);
  }

  void read_neighbourhood() {
    if (rest_.empty() || is_word_among(rest_, "m moore")) return;
    if (is_word_among(rest_, "f v n vn neumann vonneumann von-neumann")) {
      rule_.neighbourhood = Neighbourhood::faces;
    } else if (is_word_among(rest_, "h hex hexagonal")) {
      rule_.neighbourhood = Neighbourhood::hexagonal;
    } else if (rest_ == "e" || rest_ == "c") {
      if (flat_) refuse(tr("the neighbourhoods E and C exist only on 3D boards"));
      rule_.neighbourhood = rest_ == "e" ? Neighbourhood::edges : Neighbourhood::corners;
    } else if (rest_.starts_with('l')) {
      refuse(tr("triangular neighbourhoods are not supported"));
    } else {
      refuse(tr("\"{}\" at its end is not supported; a neighbourhood is F, V, E, C or H", excerpt(rest_)));
    }
  }

  Counts read_counts(std::string_view list, char letter, int neighbours) const {
    if (list.empty()) return 0;
    const bool by_digit = flat_ || (!numbers_ && means_single_counts(list, letter, neighbours));
    Counts set = 0;
    for (std::string_view item : split_at(list, ",")) {
      do {
        const int low = take_count(item, by_digit, neighbours);
        const std::size_t dash = item.starts_with("..") ? 2 : item.starts_with('-') ? 1 : 0;
        item.remove_prefix(dash);
        const int high = dash > 0 ? take_count(item, by_digit, neighbours) : low;
        if (high < low) refuse(tr("the range {}..{} is reversed; put the lower count first", low, high));
        set |= counts(low, high);
      } while (!item.empty());
    }
    return set;
  }

  int take_count(std::string_view& item, bool by_digit, int neighbours) const {
    const std::string_view digits = item.substr(0, by_digit ? 1 : item.find_first_not_of(kRuleDigits));
    if (!is_digit_run(digits) || (digits.size() > 1 && digits[0] == '0')) {
      refuse(tr("counts are numbers or ranges between commas, such as 2,4..7"));
    }
    const std::int64_t count = to_integer(digits).value_or(INT64_MAX);
    if (count > neighbours) {
      refuse(tr("the count {} is above the {} neighbours that a cell has here", excerpt(digits), neighbours));
    }
    item.remove_prefix(digits.size());
    return static_cast<int>(count);
  }

  /// On a 3D board, a bare run of digits is one number or rising single counts, whichever is possible.
  bool means_single_counts(std::string_view run, char letter, int neighbours) const {
    const bool rising = std::adjacent_find(run.begin(), run.end(), std::greater_equal<>()) == run.end();
    const bool one_number = run.size() == 2 && run[0] != '0' && to_integer(run) <= neighbours;
    if (rising && one_number) {
      refuse(tr("on a 3D board it is ambiguous; write {0}{1},{2} for two counts or {0}{3}..{3} for one", letter, run[0],
                run[1], run));
    }
    return rising;
  }

  std::string_view text_;
  bool flat_;
  std::string_view rest_;  // What is still to be read.
  std::string birth_;
  std::string survival_;
  bool hensel_ = false;   // Letters follow some count.
  bool numbers_ = false;  // In 3D, digits side by side form one number.
  Rule rule_;
};

}  // namespace

std::optional<Rule> to_rule(std::string_view text, bool flat) {
  try {
    return RuleReader(text, flat).read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Rule parse_rule(std::string_view text, Shape shape) { return RuleReader(text, shape.flat()).read(); }

}  // namespace vida
