#include "analysis/objects/codes.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "analysis/objects/names.h"
#include "model/neighbourhood.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/objects.h"

namespace vida {
namespace {

constexpr std::string_view kCodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int kCodeStripRows = 5;
constexpr std::size_t kLongestCode = 10'000'000;  // Its columns then fit in a Point.

void spell_zeros(std::size_t zeros, std::string& text) {
  for (; zeros >= 40; zeros -= 39) text += "yz";
  if (zeros >= 4) {
    text += 'y';
    text += kCodeDigits[zeros - 4];
  } else if (zeros > 0) {
    text += "0wx"[zeros - 1];
  }
}

bool keeps_neighbourhood(const GridMap& map, Neighbourhood neighbourhood, bool flat) {
  const Offsets offsets(neighbourhood, flat);
  Points before;
  Points after;
  for (const Offset offset : offsets) {
    before.push_back({offset.plane, offset.row, offset.column});
    after.push_back(map.of(before.back()));
  }
  sort_points(after);
  return before == after;
}

bool keeps_arrangements(const GridMap& map, const Arrangements& arrangements) {
  const auto lives = [&](unsigned block) { return (arrangements[block / 64] >> block % 64 & 1) != 0; };
  for (unsigned block = 0; block < 512; ++block) {
    unsigned mapped = 0;
    for (int i = 0; i < 9; ++i) {
      const Point to = map.of({0, i / 3 - 1, i % 3 - 1});
      mapped |= (block >> i & 1) << (3 * to.row + to.column + 4);
    }
    if (lives(block) != lives(mapped)) return false;
  }
  return true;
}

/// The length of a code's start, up to its `_`, or 0.
std::size_t code_prefix_length(std::string_view text) {
  const std::size_t letter = text.starts_with("x3") ? 2 : 1;
  if (!text.starts_with('x') || text.find_first_of("spq") != letter) return 0;
  const std::size_t end = text.find_first_not_of("0123456789", letter + 1);
  return end != std::string_view::npos && end > letter + 1 && text[end] == '_' ? end + 1 : 0;
}

}  // namespace

std::vector<GridMap> orientations_of(const Rule& rule, bool flat) {
  // On the square grid a step along an axis stays one. On the hexagonal grid it may become any neighbour.
  const bool skewed = rule.neighbourhood == Neighbourhood::hexagonal;
  Points steps;
  for (const Offset step : Offsets(skewed ? Neighbourhood::hexagonal : Neighbourhood::faces, flat)) {
    steps.push_back({step.plane, step.row, step.column});
  }
  std::vector<GridMap> maps;
  for (const Point plane : flat ? Points{{1, 0, 0}} : steps) {
    for (const Point row : steps) {
      for (const Point column : steps) {
        const GridMap map{{plane, row, column}};
        if (!keeps_neighbourhood(map, skewed ? Neighbourhood::hexagonal : Neighbourhood::faces, flat)) continue;
        if (!rule.arrangements || keeps_arrangements(map, *rule.arrangements)) maps.push_back(map);
      }
    }
  }
  return maps;
}

std::string spell_cells(const Points& cells) {
  struct Mark {
    Point place;  // Its `row` is a strip.
    int bit;
  };
  std::vector<Mark> marks;
  marks.reserve(cells.size());
  for (const Point cell : cells) {
    marks.push_back({{cell.plane, cell.row / kCodeStripRows, cell.column}, 1 << cell.row % kCodeStripRows});
  }
  std::sort(marks.begin(), marks.end(), [](const Mark& a, const Mark& b) { return a.place < b.place; });
  std::string text;
  Point next;
  for (std::size_t i = 0; i < marks.size();) {
    const Point place = marks[i].place;
    std::size_t digit = 0;
    for (; i < marks.size() && marks[i].place == place; ++i) digit |= marks[i].bit;
    for (; next.plane < place.plane; next = {next.plane + 1, 0, 0}) text += '-';
    for (; next.row < place.row; next = {next.plane, next.row + 1, 0}) text += 'z';
    spell_zeros(place.column - next.column, text);
    text += kCodeDigits[digit];
    next.column = place.column + 1;
  }
  return text;
}

std::optional<CodedPattern> read_code(std::string_view text) {
  const std::size_t prefix = code_prefix_length(text);
  if (prefix == 0) return std::nullopt;
  if (text.size() > kLongestCode) throw InputError(tr("the code \"{}\" is too long", excerpt(text)));
  CodedPattern pattern{{}, text[1] != '3', rule_of_named(text)};
  Points cells;
  Point next;
  for (std::size_t i = prefix; i < text.size(); ++i) {
    const bool counts_zeros = text[i] == 'y' && i + 1 < text.size();
    const char letter = text[counts_zeros ? ++i : i];
    const auto digit = static_cast<std::int32_t>(kCodeDigits.find(letter));
    if (letter == '-' && !pattern.flat && !counts_zeros) {
      next = {next.plane + 1, 0, 0};
    } else if (digit < 0 || (letter == 'y' && !counts_zeros)) {
      throw InputError(tr("the code \"{}\" is wrong at its character {}", excerpt(text), i + 1));
    } else if (counts_zeros) {
      next.column += digit + 4;
    } else if (letter == 'z') {
      next = {next.plane, next.row + kCodeStripRows, 0};
    } else if (letter == 'w' || letter == 'x') {
      next.column += letter == 'w' ? 2 : 3;
    } else {
      for (int bit = 0; bit < kCodeStripRows; ++bit) {
        if ((digit >> bit & 1) != 0) cells.push_back(next + Point{0, bit, 0});
      }
      ++next.column;
    }
  }
  const std::size_t letter = pattern.flat ? 1 : 2;
  const std::string_view number = text.substr(letter + 1, prefix - letter - 2);
  if (number != "0" && cells.empty()) throw InputError(tr("the code \"{}\" has no cells", excerpt(text)));
  if (number != "0" && text[letter] == 's' && number != std::to_string(cells.size())) {
    throw InputError(tr("the code \"{}\" spells {} cells, not {}", excerpt(text), cells.size(), excerpt(number)));
  }
  if (!cells.empty()) to_corner(cells);
  sort_points(cells);
  for (const Point cell : cells) pattern.cells.push_back(position_of(cell));
  return pattern;
}

std::string_view to_string(Kind kind) {
  constexpr std::array<std::string_view, 5> kKeys{"dies", "still", "oscillator", "spaceship", "unknown"};
  return kKeys[static_cast<std::size_t>(kind)];
}

std::string speed_text(Position displacement, std::uint64_t period) {
  std::vector<std::uint64_t> parts;
  std::uint64_t common = period;
  for (const std::int64_t part : {displacement.row, displacement.column, displacement.plane}) {
    if (part != 0) parts.push_back(static_cast<std::uint64_t>(std::abs(part)));
    common = std::gcd(common, static_cast<std::uint64_t>(std::abs(part)));
  }
  if (parts.empty()) return "0";
  std::sort(parts.begin(), parts.end(), std::greater<>());
  std::string text;
  if (parts.front() != parts.back()) {
    for (const std::uint64_t part : parts) text.append(text.empty() ? "(" : ",").append(std::to_string(part / common));
    text += ')';
  } else if (parts.front() != common) {
    text = std::to_string(parts.front() / common);
  }
  text += 'c';
  return period == common ? text : text.append("/").append(std::to_string(period / common));
}

}  // namespace vida
