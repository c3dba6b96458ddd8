#include "circuits/circuit.h"

#include <bit>
#include <span>

#include "model/sites.h"

namespace vida {
namespace {

/// The terms of a set of totals, written as an exclusive-or of products of their bits.
Counts terms_of(Counts totals) {
  int step = 1;
  for (const Counts without_bit : {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF}) {
    totals ^= (totals & without_bit) << step;
    step *= 2;
  }
  return totals;
}

int highest_count(Counts set) { return static_cast<int>(std::bit_width(set)) - 1; }

Factor factor_of(bool if_dead, bool if_alive) {
  if (if_dead) return if_alive ? Factor::always : Factor::dead;
  return if_alive ? Factor::alive : Factor::never;
}

Window window_of(Counts totals) {
  if ((totals & ~counts(4, 7)) == 0) return Window::four_to_seven;
  return (totals & ~counts(6, 9)) == 0 ? Window::six_to_nine : Window::none;
}

/// The two low bits of each total in a window.
Counts low_bits_of(Counts totals) { return (totals >> 4 | totals >> 8) & counts(0, 3); }

/// For the totals with which a dead cell and a live one are alive on the next turn.
void set_terms(std::span<Factor> terms, Counts births, Counts survivals) {
  const Counts if_dead = terms_of(births);
  const Counts if_alive = terms_of(survivals);
  for (std::size_t term = 0; term < terms.size(); ++term) {
    terms[term] = factor_of((if_dead >> term & 1) != 0, (if_alive >> term & 1) != 0);
  }
}

/// In a vector the west is the lowest of a row's three bits, and in a block's number the highest.
unsigned mirrored(unsigned row) { return (row & 1) << 2 | (row & 2) | (row >> 2 & 1); }

ArrangementTables tables_for(const Arrangements& arrangements, bool odd) {
  ArrangementTables tables;
  for (unsigned nibble = 0; nibble < 16; ++nibble) {
    const unsigned row = odd ? nibble >> 1 : nibble & 7;
    const unsigned own = odd ? nibble & 1 : nibble >> 3;
    tables.bit_of_below[nibble] = static_cast<std::int8_t>(1 << mirrored(row));
    for (unsigned sides = 0; sides < 4; ++sides) {
      const unsigned block = mirrored(row) << 6 | (sides & 1) << 5 | own << 4 | (sides >> 1) << 3;
      tables.by_sides[sides][nibble] = static_cast<std::int8_t>(arrangements[block / 64] >> block % 64);
    }
  }
  return tables;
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
  if (rule.arrangements) {
    kind = Kind::arrangements;
    arrangements = {tables_for(*rule.arrangements, false), tables_for(*rule.arrangements, true)};
    for (unsigned block = 0; block < 512; ++block) {
      const auto lives = static_cast<unsigned>((*rule.arrangements)[block / 64] >> block % 64 & 1);
      by_two_rows[mirrored(block >> 6) + 8 * mirrored(block >> 3)] |= lives << mirrored(block);
    }
  } else if (fertile || rule.neighbourhood != Neighbourhood::full) {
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

  set_terms(terms, rule.birth, survival_totals);
  const Counts if_fertile = terms_of(fertile_totals);
  for (std::size_t term = 0; term < fertile_terms.size(); ++term) {
    if ((if_fertile >> term & 1) != 0) fertile_terms[term] = Splat(true);
  }

  if (kind != Kind::default_rule && !fertile && !scenario.shape.flat() && rule.neighbourhood == Neighbourhood::full) {
    window = window_of(rule.birth | survival_totals);
    set_terms(window_terms, low_bits_of(rule.birth), low_bits_of(survival_totals));
  }
}

}  // namespace vida
