#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "analysis/explain/explain_parts.h"
#include "model/neighbourhood.h"
#include "model/sites.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/explain.h"

namespace vida {
namespace {

/// Whether the counts follow one another, and there is at least one.
bool is_range(Counts set) { return set != 0 && std::has_single_bit((set >> std::countr_zero(set)) + 1); }

std::string counts_or_arrangements(RuleCounts own) {
  if (own.sometimes == 0) return counts_in_words(own.always);
  const std::string some = tr("certain arrangements of {}", counts_in_words(own.sometimes));
  return own.always == 0 ? some : tr("{}, or with {}", counts_in_words(own.always), some);
}

std::string birth_and_survival(const Scenario& scenario) {
  const Rule& rule = scenario.rule;
  const RuleCounts birth = rule_counts(rule, false);
  const RuleCounts survival = rule_counts(rule, true);
  const int neighbours = Offsets(rule.neighbourhood, scenario.shape.flat()).size();
  const std::string fading = rule.states == 2
                                 ? ""
                                 : tr_n("A cell that dies fades for {} turn, and nothing is born on it meanwhile.",
                                        "A cell that dies fades for {} turns, and nothing is born on it meanwhile.",
                                        rule.states - 2, rule.states - 2);
  if (!rule.arrangements && std::has_single_bit(rule.birth) && is_range(rule.survival)) {
    return paragraph_of({tr("A cell has {} neighbours. It is born if X1 = {} of them are alive, and survives with "
                            "X2 = {} to X3 = {}.",
                            neighbours, std::countr_zero(rule.birth), std::countr_zero(rule.survival),
                            31 - std::countl_zero(rule.survival)),
                         fading});
  }
  const auto any = [](RuleCounts own) { return (own.always | own.sometimes) != 0; };
  return paragraph_of(
      {tr("A cell has {} neighbours.", neighbours),
       any(birth) ? tr("It is born with {} of them alive.", counts_or_arrangements(birth)) : tr("None is ever born."),
       any(survival) ? tr("It survives with {}.", counts_or_arrangements(survival)) : tr("None ever survives."),
       fading});
}

std::string edges_in_words(const Scenario& scenario) {
  if (scenario.edges == Edges::none) return tr("The board has no edges: it goes on for ever.");
  if (scenario.edges == Edges::walls) return tr("The edges are walls: nothing lives beyond them.");
  const Shape shape = scenario.shape;
  const bool side_of_two = shape.rows == 2 || shape.columns == 2 || shape.planes == 2;
  return paragraph_of(
      {tr("Each edge wraps to the opposite one."),
       side_of_two ? tr("Along a side of 2, the cell on either hand is the same one, so it counts twice.") : "",
       shape.rows == 1 || shape.columns == 1 ? tr("Along a side of 1, a cell is its own neighbour, twice.") : ""});
}

std::string inheritance_in_words(const Scenario& scenario) {
  switch (scenario.inheritance) {
    case Inheritance::none: break;
    case Inheritance::average: return tr("A newborn gets the mean of its parents, which are its live neighbours.");
    case Inheritance::ranked:
      return tr("A newborn gets the highest red, the mean green and the lowest blue of its live neighbours.");
    case Inheritance::peak: return tr("A newborn's gene is 255 if a live neighbour's is, and otherwise 0.");
    case Inheritance::crossover: return tr("A newborn gets each one from a live neighbour, by lot.");
    case Inheritance::clone:
      if (scenario.selection == 0) return tr("A newborn gets all three from one live neighbour, by lot.");
      return tr(
          "A newborn gets all three from one live neighbour, by lot; one with full red is {} times as likely as "
          "one with none.",
          (2 * parent_weight({{}, {255, 0, 0}}, scenario.selection) + 256) / 512);
  }
  return {};
}

std::string site_in_words(Site site, const Scenario& scenario) {
  switch (site) {
    case Site::plain: break;
    case Site::contaminated: return tr("Contaminated site: nothing is born on it.");
    case Site::poisoned: return tr("Poisoned site: a cell that is born or survives on it loses a gene.");
    case Site::fertile:
      if (fertile_birth(scenario) == 0) return tr("Fertile site: in this game no count gives a birth on it.");
      return tr("Fertile site: the count for a birth on it is {}.", counts_in_words(fertile_birth(scenario)));
    case Site::portal: return tr("Portal: a cell born on it is also born one jump away.");
    case Site::radioactive:
      return tr("Radioactive site: the genes of a cell born on it move by up to {}.", scenario.mutation);
  }
  return {};
}

}  // namespace

std::string counts_in_words(Counts set) {
  std::vector<std::string> parts;
  const bool one_range = is_range(set);
  while (set != 0) {
    const int low = std::countr_zero(set);
    int high = low + std::countr_one(set >> low) - 1;
    if (high == low + 1 && !one_range) high = low;
    parts.push_back(high == low ? std::to_string(low) : tr("{0} to {1}", low, high));
    set &= ~counts(low, high);
  }
  return one_of({parts.begin(), parts.end()});
}

std::string all_in_words(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? std::string() : items.front();
  return tr("{} and {}", fmt::format("{}", fmt::join(items.begin(), items.end() - 1, ", ")), items.back());
}

std::string paragraph_of(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    if (!sentence.empty()) text.append(text.empty() ? "" : " ").append(sentence);
  }
  return text;
}

std::vector<Site> possible_sites(const Scenario& scenario) {
  std::vector<Site> sites;
  for (const SiteKind& kind : kSiteKinds) {
    if (can_appear(scenario.sites, kind.site)) sites.push_back(kind.site);
  }
  return sites;
}

std::vector<std::string> rule_in_words(const Scenario& scenario) {
  std::vector<std::string> paragraphs{paragraph_of({birth_and_survival(scenario), edges_in_words(scenario)})};
  if (scenario.has_genes()) {
    paragraphs.push_back(
        paragraph_of({tr("A cell's three genes are its red, green and blue."), inheritance_in_words(scenario)}));
  }
  bool drawn = false;
  for (const Site site : possible_sites(scenario)) {
    paragraphs.push_back(site_in_words(site, scenario));
    drawn = drawn || quota(scenario.sites.*kSiteKinds[kind_index(site)].chance) > 0;
  }
  if (drawn) {
    paragraphs.push_back(scenario.sites.redraw == Redraw::turn ? tr("The sites are drawn anew on every turn.")
                                                               : tr("The sites are drawn once, and stay in place."));
  }
  if (!scenario.start.inert.empty()) paragraphs.push_back(tr("An inert cell never changes and never counts."));
  return paragraphs;
}

}  // namespace vida
