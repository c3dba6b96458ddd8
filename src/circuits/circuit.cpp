#include "circuits/circuit.h"

#include <bit>

#include "model/sites.h"

namespace vida {
namespace {

/// Whether a set of totals, written as an exclusive-or of products of their bits, has that term.
bool has_term(Counts totals, std::size_t term) {
  bool parity = false;
  for (std::size_t total = 0; total <= term; ++total) parity ^= (total & ~term) == 0 && (totals >> total & 1) != 0;
  return parity;
}

int highest_count(Counts set) { return static_cast<int>(std::bit_width(set)) - 1; }

Factor factor_of(bool if_dead, bool if_alive) {
  if (if_dead) return if_alive ? Factor::always : Factor::dead;
  return if_alive ? Factor::alive : Factor::never;
}

}  // namespace

Bound::Bound(int number) : value(number) {
  for (int bit = 0; bit < std::ssize(clear); ++bit) clear[bit] = Splat((value >> bit & 1) == 0);
}

CellBound::CellBound(int if_dead, int if_alive, int bits) {
  const auto zero_at = [&](int number, int bit) { return bit < bits && (number >> bit & 1) == 0; };
  const auto differs_at = [&](int number, int bit) { return zero_at(number, bit) != zero_at(number, bit + 1); };
  for (int bit = 0; bit < bits; ++bit) {
    clear[bit] = factor_of(zero_at(if_dead, bit), zero_at(if_alive, bit));
    differs[bit] = factor_of(differs_at(if_dead, bit), differs_at(if_alive, bit));
  }
}

Circuit::Circuit(const Scenario& scenario) {
  const Rule& rule = scenario.rule;
  const bool fertile = can_appear(scenario.sites, Site::fertile);
  const Counts fertile_totals = fertile ? fertile_birth(scenario) : 0;
  const Counts survival_totals = rule.survival << 1;
  while (highest_count(rule.birth | survival_totals | fertile_totals) >> bits > 0) ++bits;

  const Rule usual = default_rule(scenario.shape);
  const int low = std::countr_zero(survival_totals);
  const int high = highest_count(survival_totals);
  if (fertile || rule.neighbourhood != Neighbourhood::full) {
    kind = Kind::table;
  } else if (rule.birth == usual.birth && rule.survival == usual.survival) {
    kind = Kind::default_rule;
  } else if (std::has_single_bit(rule.birth) && survival_totals != 0 && survival_totals == counts(low, high)) {
    kind = Kind::range;
    birth = Bound(highest_count(rule.birth));
    lowest_survival = Bound(low);
    highest_survival = Bound(high);
    lowest = {birth.value, low, bits};
    highest = {birth.value, high, bits};
  }

  for (std::size_t term = 0; term < terms.size(); ++term) {
    terms[term] = factor_of(has_term(rule.birth, term), has_term(survival_totals, term));
    fertile_terms[term] = Splat(has_term(fertile_totals, term));
  }
}

}  // namespace vida
