#include "app/play/setup_questions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/play/answers.h"
#include "app/play/page.h"
#include "formats/scenario/value_words.h"
#include "model/inheritance.h"
#include "model/sites.h"
#include "render/caption.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

struct OfferedForm {
  Inheritance form;
  std::string_view explanation;
};

constexpr std::array<OfferedForm, 6> kOfferedForms{{
    {Inheritance::average, translatable("The parents' mean. Colours blend into one grey.")},
    {Inheritance::ranked, translatable("Highest red, mean green, lowest blue. All tends to orange.")},
    {Inheritance::peak, translatable("255 if a parent has it, else 0. One flat colour, often black.")},
    {Inheritance::crossover, translatable("Each gene from a parent by lot. Varied for the longest.")},
    {Inheritance::none, translatable("No genes. Every live cell is the same colour.")},
    {Inheritance::clone, translatable("All three from one parent. Lineages compete, and red can be an advantage.")},
}};
constexpr std::string_view kUsualForm = "4";

// In the order of kSiteKinds.
constexpr std::array<std::string_view, 5> kChanceQuestions{
    translatable("Contaminated: nothing is born (0 to {})"),
    translatable("Poisoned: a cell loses a gene (0 to {})"),
    translatable("Fertile: births follow another X1 (0 to {})"),
    translatable("Portal: a newborn is copied elsewhere (0 to {})"),
    translatable("Radioactive: a newborn mutates (0 to {})"),
};

std::string percent_text(double chance) {
  std::string text = decimal(chance * 100, 4);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.' || text.back() == ',') text.pop_back();
  return text + '%';
}

std::uint32_t quota_left(const Sites& sites) {
  std::uint32_t left = kWholeQuota;
  for (const SiteKind& kind : kSiteKinds) left -= quota(sites.*kind.chance);
  return left;
}

}  // namespace

Question side_question(std::int64_t Shape::*side, std::int64_t usual) {
  const std::string text = side == &Shape::rows      ? tr("N, rows (1 or more)")
                           : side == &Shape::columns ? tr("M, columns (1 or more)")
                                                     : tr("L, planes (1 or more; 1 is a flat board)");
  return {text, std::to_string(usual),
          tr("The board has N rows, M columns and L planes. You can also type the whole size, such as 20x30. Each "
             "edge wraps to the opposite one, unless you type \"walls\" or \"no edges\" here first.")};
}

std::string edges_chosen(Edges edges) {
  if (edges == Edges::wrap) return tr("Each edge wraps to the opposite one.");
  if (edges == Edges::walls) return tr("The edges are walls: nothing lives beyond them.");
  return tr("The board has no edges. Its size only says where the cells start.");
}

std::optional<Rule> whole_rule_answer(std::string_view answer, Shape shape) {
  const bool bays = answer.size() >= 4 && to_integer(answer);
  if (!bays && to_decimal(answer)) return std::nullopt;
  try {
    return parse_rule(answer, shape);
  } catch (const InputError& error) {
    throw InputError(tr("X1 is a number of neighbours or a whole rule: {}", error.what()));
  }
}

void explain_inheritance() {
  say_heading(tr("The genes. A cell's three genes, 0 to 255, are its red, green and blue."));
  std::vector<TableRow> rows;
  rows.reserve(kOfferedForms.size());
  for (const OfferedForm& offered : kOfferedForms) {
    rows.push_back({fmt::format("{} {}", rows.size() + 1, inheritance_name(offered.form)), tr(offered.explanation)});
  }
  say_table(rows);
}

Question inheritance_question() {
  return {tr("Inheritance (1 to {})", kOfferedForms.size()), std::string(kUsualForm),
          tr("A newborn's parents are its live neighbours. Genes never decide who lives or dies. Radiation brings "
             "in new colours.")};
}

Question selection_question(int usual) {
  return {
      tr("Selection for red (0 to 255)"), std::to_string(usual),
      tr("How much red helps a cell to be chosen as the parent. With 0 it does not, and lineages only drift; with 1, "
         "full red doubles its chance.")};
}

Inheritance inheritance_answer(std::string_view answer) {
  const std::string typed = english_value(answer);
  std::int64_t number = 0;
  for (const OfferedForm& offered : kOfferedForms) {
    if (to_integer(answer) == ++number || typed == key_of(offered.form)) return offered.form;
  }
  throw InputError(tr("\"{}\" is not a form of inheritance: type its name or a number from 1 to {}", excerpt(answer),
                      kOfferedForms.size()));
}

double chance_left(const Sites& sites) { return std::floor((quota_left(sites) + 0.999) / kWholeQuota * 1e6) / 1e6; }

Question chance_question(Site site, const Sites& others, double usual) {
  const double left = chance_left(others);
  return {tr(kChanceQuestions[kind_index(site)], percent_text(left)), percent_text(std::min(usual, left)),
          tr("The chance that a position is such a site in a turn, as 1% or 0.01. All five add up to 100% at most.")};
}

double chance_answer(std::string_view answer, const Sites& others) {
  const Word word = word_of(answer);
  if (word == Word::no || word == Word::none) return 0;
  const std::optional<double> chance = to_chance(answer);
  const bool too_much = !chance || quota(*chance) > quota_left(others);
  if (const std::optional<double> percent = to_chance(std::string(answer) + '%');
      too_much && percent && (!chance || is_bare_one(answer))) {
    throw InputError(tr("without a % sign, 1 means 100%: did you mean {}?", percent_text(*percent)));
  }
  if (!chance) throw InputError(tr("\"{}\" is not a chance: type 0% to 100%, or 0 to 1", excerpt(answer)));
  if (too_much) {
    throw InputError(tr("the chances add up to 100% at most, and only {} is left", percent_text(chance_left(others))));
  }
  return *chance;
}

bool is_bare_one(std::string_view answer) { return to_decimal(answer) == 1.0 && !answer.ends_with('%'); }

Question fertile_birth_question(Counts usual, int neighbours) {
  std::string listed;
  for (int count = 0; count <= neighbours; ++count) {
    if ((usual & counts(count)) != 0) listed += (listed.empty() ? "" : " ") + std::to_string(count);
  }
  return {tr("X1 on a fertile site (0 to {})", neighbours), listed,
          tr("On a fertile site a cell is born with this many live neighbours. You can give several numbers.")};
}

Counts counts_answer(std::string_view answer, int neighbours) {
  const auto numbers = to_integers(answer);
  if (!numbers) return counts(static_cast<int>(whole_answer(answer, 0, neighbours)));
  Counts set = 0;
  for (const std::int64_t number : *numbers) {
    set |= counts(static_cast<int>(whole_answer(std::to_string(number), 0, neighbours)));
  }
  return set;
}

}  // namespace vida
