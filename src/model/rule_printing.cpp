#include <fmt/format.h>

#include "model/rule_arrangements.h"
#include "model/rule_text.h"

namespace vida {
namespace {

bool holds_count(Counts set, int count) { return count < 32 && (set >> count & 1) != 0; }

std::string each_count(Counts set, std::string_view between) {
  std::string text;
  for (int count = 0; count < 32; ++count) {
    if (holds_count(set, count)) text.append(text.empty() ? "" : between).append(std::to_string(count));
  }
  return text;
}

std::string counts_as_numbers(Counts set) {
  std::string text;
  for (int low = 0; low < 32; ++low) {
    if (!holds_count(set, low)) continue;
    int high = low;
    while (holds_count(set, high + 1)) ++high;
    if (!text.empty()) text += ',';
    text += std::to_string(low);
    if (high > low) text.append(high == low + 1 ? "," : "..").append(std::to_string(high));
    low = high;
  }
  return text;
}

/// A lone count such as 23 could be read as 2 and 3, so it is written as a range.
std::string without_ambiguity(const std::string& numbers) {
  return numbers.size() == 2 && numbers[0] < numbers[1] ? numbers + ".." + numbers : numbers;
}

ArrangementsText flat_rule_lists(const Rule& rule) {
  if (rule.arrangements) return arrangements_text(*rule.arrangements);
  return {each_count(rule.birth, ""), each_count(rule.survival, ""), ""};
}

std::string_view neighbourhood_letter(Neighbourhood neighbourhood, Shape shape) {
  switch (neighbourhood) {
    case Neighbourhood::faces: return shape.flat() ? "V" : "F";
    case Neighbourhood::edges: return "E";
    case Neighbourhood::corners: return "C";
    case Neighbourhood::hexagonal: return "H";
    default: return "";
  }
}

}  // namespace

std::string to_string(const Rule& rule, Shape shape) {
  const ArrangementsText lists = shape.flat()
                                     ? flat_rule_lists(rule)
                                     : ArrangementsText{without_ambiguity(counts_as_numbers(rule.birth)),
                                                        without_ambiguity(counts_as_numbers(rule.survival)), ""};
  return fmt::format("{}{}{}", lists.map.empty() ? fmt::format("B{}/S{}", lists.birth, lists.survival) : lists.map,
                     rule.states == 2 ? "" : fmt::format("/C{}", rule.states),
                     neighbourhood_letter(rule.neighbourhood, shape));
}

/// Golly has no lettered spelling for fading states in 2D, and none at all in 3D, where vida's own has to do.
std::string rule_as_golly_spells_it(const Rule& rule, Shape shape) {
  if (shape.flat() == (rule.states == 2)) return to_string(rule, shape);
  const std::string_view letter = neighbourhood_letter(rule.neighbourhood, shape);
  if (!shape.flat())
    return fmt::format("3D{}/{}{}", each_count(rule.survival, ","), each_count(rule.birth, ","), letter);
  const ArrangementsText lists = flat_rule_lists(rule);
  return fmt::format("{}/{}{}", lists.map.empty() ? lists.survival + '/' + lists.birth : lists.map, rule.states,
                     letter);
}

}  // namespace vida
