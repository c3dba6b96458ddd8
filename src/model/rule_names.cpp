#include "model/rule_names.h"

#include <array>
#include <vector>

#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

struct UnsupportedRules {
  std::string_view names;  ///< Between commas.
  std::string_view reason;
};

constexpr auto kUnsupportedRules = std::to_array<UnsupportedRules>({
    {"WireWorld,Langton's Ant,Langton's Loops,Byl Loop,Evoloop,Codd,JvN29,Nobili32,Hutton32,HPP,Critters",
     translatable("it needs a rule table, and rule tables are not supported")},
    {"Bosco,Bosco's Rule,Bugs,Bugsmovie,Globe,Majority,Majorly,Waffle,Larger than Life",
     translatable("Larger than Life rules are not supported")},
    {"Lenia,SmoothLife", translatable("its states are continuous, which is not supported")},
});

/// Letters and digits alone, so that "Day and Night" and "brians-brain" are found.
std::string rule_name_key(std::string_view name) {
  std::string key;
  for (const char letter : ascii_lower(name)) {
    if (letter == '&') key += "and";
    if (is_ascii_letter(letter) || std::string_view("0123456789/,.").find(letter) != std::string_view::npos)
      key += letter;
  }
  return key;
}

/// No name has a slash, which spares most rules the search.
bool is_spelt_out(std::string_view rule) { return rule.find('/') != std::string_view::npos; }

}  // namespace

std::span<const NamedRule> named_rules() {
  static constexpr auto kRules = std::to_array<NamedRule>({
      {"Life", "B3/S23", true},
      {"Conway", "B3/S23", true},
      {"Conway's Life", "B3/S23", true},
      {"Game of Life", "B3/S23", true},
      {"The Game of Life", "B3/S23", true},
      {"Conway's Game of Life", "B3/S23", true},
      {"Juego de la vida", "B3/S23", true},
      {"El juego de la vida", "B3/S23", true},
      {"Juego de la vida de Conway", "B3/S23", true},
      {"HighLife", "B36/S23", true},
      {"Day & Night", "B3678/S34678", true},
      {"DayNight", "B3678/S34678", true},
      {"Seeds", "B2/S", true},
      {"2x2", "B36/S125", true},
      {"34 Life", "B34/S34", true},
      {"Amoeba", "B357/S1358", true},
      {"Anneal", "B4678/S35678", true},
      {"Assimilation", "B345/S4567", true},
      {"Coagulations", "B378/S235678", true},
      {"Coral", "B3/S45678", true},
      {"Diamoeba", "B35678/S5678", true},
      {"DryLife", "B37/S23", true},
      {"Gnarl", "B1/S1", true},
      {"Life without Death", "B3/S012345678", true},
      {"LongLife", "B345/S5", true},
      {"Maze", "B3/S12345", true},
      {"Mazectric", "B3/S1234", true},
      {"Morley", "B368/S245", true},
      {"Move", "B368/S245", true},
      {"Persian Rug", "B234/S", true},
      {"Serviettes", "B234/S", true},
      {"Replicator", "B1357/S1357", true},
      {"Just Friends", "B2-a/S12", true},
      {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", true},
      {"tlife", "B3/S2-i34q", true},
      {"Brian's Brain", "B2/S/C3", true},
      {"Star Wars", "B2/S345/C4", true},
      {"Fireworks", "B13/S2/C21", true},
      {"Frogs", "B34/S12/C3", true},
      {"Lava", "B45678/S12345/C8", true},
      {"Sticks", "B2/S3456/C6", true},
      // Those of Softology's Visions of Chaos.
      {"445", "B4/S4/C5", false},
      {"Clouds", "B13,14,17..19/S13..26", false},
      {"Clouds 1", "B13,14,17..19/S13..26", false},
      {"Crystal Growth", "B1,3/S0..6F", false},
      {"Pyroclastic", "B6..8/S4..7/C10", false},
      {"3D Brain", "B4/S", false},
      {"Amoeba", "B5..7,12,13,15/S9..26/C5", false},
      {"Architecture", "B3/S4..6", false},
      {"Builder", "B4,6,8,9/S2,6,9/C10", false},
      {"Builder 1", "B4,6,8,9/S2,6,9/C10", false},
      {"Builder 2", "B1/S5..7", false},
      {"Clouds 2", "B13,14/S12..26", false},
      {"Construction", "B9,10,16,23,24/S0..2,4,6..11,13..17,21..26", false},
      {"Coral", "B6,7,9,12/S5..8/C4", false},
      {"Crystal Growth 1", "B1,3/S0..6F", false},
      {"Crystal Growth 2", "B1,3/S1,2/C5F", false},
      {"Diamond Growth", "B1..3/S5,6/C7F", false},
      {"Expanding Shell", "B6..10,13,14,16,18,19,22..25/S6..9,11,13,15,16,18/C5", false},
      {"More Structures", "B4/S7..26/C4", false},
      {"Pulse Waves", "B1..3/S3/C10", false},
      {"Sample 1", "B5,8..26/S10..26/C4", false},
      {"Shells", "B3,6,8,9,11,14..17,19,24/S3,5,7,9,11,15,17,19,21,23,24,26/C7", false},
      {"Single Point Replication", "B1/S", false},
      {"Slow Decay 1", "B10..26/S13..26/C3", false},
      {"Slow Decay 2", "B13..26/S1,4,8,11,13..26/C5", false},
      {"Spiky Growth", "B13,17,20..26/S0..3,7..9,11..13,18,21,22,24,26/C4", false},
      {"Stable Structures", "B14..19/S13..26", false},
      {"Symmetry", "B2/S/C10", false},
      {"von Neumann Builder", "B1,4,5/S1..3/C5F", false},
  });
  return kRules;
}

const NamedRule* find_named_rule(std::string_view name, bool flat) {
  if (is_spelt_out(name)) return nullptr;
  const std::string key = rule_name_key(name);
  const NamedRule* found = nullptr;
  for (const NamedRule& named : named_rules()) {
    if (rule_name_key(named.name) == key && (found == nullptr || named.flat == flat)) found = &named;
  }
  return found;
}

std::optional<std::string> why_name_is_unsupported(std::string_view name) {
  if (is_spelt_out(name)) return std::nullopt;
  const std::string key = rule_name_key(name);
  for (const UnsupportedRules& rules : kUnsupportedRules) {
    for (const std::string_view known : split_at(rules.names, ",")) {
      if (rule_name_key(known) == key) return tr(rules.reason);
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> nearest_rule_name(std::string_view name) {
  std::vector<std::string_view> names;
  for (const NamedRule& named : named_rules()) names.push_back(named.name);
  for (const UnsupportedRules& rules : kUnsupportedRules) {
    for (const std::string_view known : split_at(rules.names, ",")) names.push_back(known);
  }
  const std::optional<std::string_view> meant = nearest(name, names);
  return meant && find_named_rule(*meant) != nullptr ? meant : std::nullopt;
}

}  // namespace vida
