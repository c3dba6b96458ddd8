#include "app/watch/pattern_choice.h"

#include <algorithm>
#include <array>

#include "formats/named_source.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/setup.h"

namespace vida {
namespace {

/// The built-in patterns that have a name in Spanish, which builtin_pattern knows too.
constexpr std::array kTranslatedPatterns{
    translatable("acorn"),  translatable("beehive"),        translatable("blinker"),     translatable("block"),
    translatable("glider"), translatable("glider-4555"),    translatable("glider-5766"), translatable("gosper-gun"),
    translatable("lwss"),   translatable("pentadecathlon"), translatable("pulsar"),      translatable("r-pentomino"),
    translatable("toad")};

}  // namespace

std::vector<std::string> translated_pattern_names() {
  std::vector<std::string> names = builtin_pattern_names();
  for (std::string& name : names) {
    if (std::find(kTranslatedPatterns.begin(), kTranslatedPatterns.end(), name) != kTranslatedPatterns.end()) {
      name = tr(name);
    }
  }
  return names;
}

// The standard streams carry the game itself.
PatternFile named_pattern(const std::string& name) {
  return read_pattern(open_named_source(name == "-" ? "./-" : name).source);
}

std::string other_rule_note(const PatternFile& file, const Scenario& scenario) {
  if (file.rule.empty()) return {};
  try {
    if (file.flat == scenario.shape.flat() && parse_rule(file.rule, scenario.shape) == scenario.rule) return {};
  } catch (const InputError&) {
    // A rule that this board cannot take is another rule too.
  }
  return tr("It was made for the rule {}, so here it may behave differently.", excerpt(file.rule));
}

}  // namespace vida
