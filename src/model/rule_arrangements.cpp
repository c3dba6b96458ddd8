#include "model/rule_arrangements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

// A block is 3x3 cells as a number: by rows from the top left, highest bit first.
constexpr unsigned kBlocks = 512;
constexpr unsigned kBlockCentre = 0b000'010'000;
constexpr unsigned kBlockRing = 0b111'101'111;

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct HenselClass {
  std::string_view name;
  std::string_view example;  ///< By rows; x is the cell, and o a live neighbour.
};

/// A class of 5 to 7 neighbours is the negative of that of 3 to 1 with the same letter.
constexpr auto kHenselClasses = std::to_array<HenselClass>({
    {"1c", "o../.x./..."}, {"1e", ".o./.x./..."}, {"2a", "oo./.x./..."}, {"2c", "o.o/.x./..."}, {"2e", ".o./ox./..."},
    {"2i", ".../oxo/..."}, {"2k", "o../.xo/..."}, {"2n", "..o/.x./o.."}, {"3a", "oo./ox./..."}, {"3c", "o.o/.x./o.."},
    {"3e", ".o./oxo/..."}, {"3i", "ooo/.x./..."}, {"3j", ".oo/ox./..."}, {"3k", ".o./.xo/o.."}, {"3n", "o.o/ox./..."},
    {"3q", ".oo/.x./o.."}, {"3r", "o../oxo/..."}, {"3y", "o../.xo/o.."}, {"4a", "ooo/ox./..."}, {"4c", "o.o/.x./o.o"},
    {"4e", ".o./oxo/.o."}, {"4i", "o.o/oxo/..."}, {"4j", ".o./oxo/o.."}, {"4k", "oo./.xo/o.."}, {"4n", "ooo/.x./o.."},
    {"4q", ".oo/.xo/o.."}, {"4r", "oo./oxo/..."}, {"4t", "o../oxo/o.."}, {"4w", ".oo/ox./o.."}, {"4y", "o.o/.xo/o.."},
    {"4z", "..o/oxo/o.."},
});

struct MapNeighbourhood {
  Neighbourhood neighbourhood;
  unsigned cells;  ///< Those of a block that the map reads.
  std::size_t digits;
};

/// Golly has a hexagonal map too, but documents no order for its bits.
constexpr std::array<MapNeighbourhood, 2> kMapNeighbourhoods{{
    {Neighbourhood::full, 0b111'111'111, 86},
    {Neighbourhood::faces, 0b010'111'010, 6},
}};

bool lives_on(const Arrangements& table, unsigned block) { return (table[block / 64] >> block % 64 & 1) != 0; }
void let_live(Arrangements& table, unsigned block) { table[block / 64] |= std::uint64_t{1} << block % 64; }
int live_neighbours(unsigned block) { return std::popcount(block & kBlockRing); }

/// Each block's letter, which is 0 with no neighbours and with all.
const std::array<char, kBlocks>& hensel_letters() {
  static const std::array<char, kBlocks> letters = [] {
    std::array<char, kBlocks> all{};
    for (const HenselClass& kind : kHenselClasses) {
      for (int symmetry = 0; symmetry < 8; ++symmetry) {
        unsigned block = 0;
        for (std::size_t cell = 0; cell < 9; ++cell) {
          const std::size_t row = (symmetry & 1) != 0 ? 2 - cell / 3 : cell / 3;
          const std::size_t column = (symmetry & 2) != 0 ? 2 - cell % 3 : cell % 3;
          block = block << 1 | (kind.example[symmetry < 4 ? 4 * row + column : 4 * column + row] == 'o' ? 1 : 0);
        }
        const unsigned negative = kind.name[0] == '4' ? block : block ^ kBlockRing;
        for (const unsigned ring : {block, negative}) all[ring] = all[ring | kBlockCentre] = kind.name[1];
      }
    }
    return all;
  }();
  return letters;
}

/// The letters of that count, in order, of whose blocks some are `wanted`.
template <class Wanted>
std::string hensel_letters_of(int count, const Wanted& wanted) {
  std::string letters;
  for (unsigned block = 0; block < kBlocks; ++block) {
    const char letter = hensel_letters()[block];
    if (live_neighbours(block) != count || letter == 0 || letters.find(letter) != std::string::npos) continue;
    if (wanted(block)) letters += letter;
  }
  std::sort(letters.begin(), letters.end());
  return letters;
}

/// `centre` is 0 for births, and kBlockCentre for survivals.
void read_hensel_list(std::string_view list, unsigned centre, Arrangements& table) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find_first_of("0123456789", 1));
    list.remove_prefix(item.size());
    const int count = item[0] - '0';
    const bool all_but = item.size() == 1 || item[1] == '-';
    const std::string_view letters = item.substr(item.size() > 1 && all_but ? 2 : 1);
    if (count == 9) throw InputError(tr("the count {} is above the {} neighbours that a cell has here", 9, 8));
    if (count < 0 || count > 8 || (item.size() > 1 && letters.empty())) {
      throw InputError(tr("each count is followed by its letters, or by - and those that it lacks, as in B2-a/S12"));
    }
    const std::string known = hensel_letters_of(count, [](unsigned) { return true; });
    if (const std::size_t wrong = letters.find_first_not_of(known); wrong != std::string_view::npos) {
      const std::string letter = excerpt(letters.substr(wrong, 1));
      throw InputError(known.empty()
                           ? tr("the count {} takes no letters", count)
                           : tr("the count {} has no arrangement \"{}\"; its letters are {}", count, letter, known));
    }
    for (unsigned block = 0; block < kBlocks; ++block) {
      const bool named = letters.find(hensel_letters()[block]) != std::string_view::npos;
      if ((block & kBlockCentre) == centre && live_neighbours(block) == count && named != all_but)
        let_live(table, block);
    }
  }
}

/// As Golly does, it names the letters that a count lacks where that is shorter.
std::string hensel_list(const Arrangements& table, unsigned centre) {
  std::string list;
  for (int count = 0; count <= 8; ++count) {
    const auto letters = [&](bool living) {
      return hensel_letters_of(
          count, [&](unsigned block) { return lives_on(table, (block & kBlockRing) | centre) == living; });
    };
    const std::string with = letters(true);
    const std::string without = letters(false);
    if (count % 8 == 0 ? !lives_on(table, (count == 0 ? 0 : kBlockRing) | centre) : with.empty()) continue;
    list += static_cast<char>('0' + count);
    if (!without.empty()) list += without.size() + 1 < with.size() ? '-' + without : with;
  }
  return list;
}

Rule rule_of_table(const Arrangements& table, const MapNeighbourhood& around) {
  const auto by_counts = [&](unsigned cells) {
    std::array<Counts, 2> living{};
    std::array<Counts, 2> dying{};
    for (unsigned block = 0; block < kBlocks; ++block) {
      (lives_on(table, block) ? living : dying)[block / kBlockCentre % 2] |= counts(live_neighbours(block & cells));
    }
    Rule rule{living[0], living[1]};
    if ((living[0] & dying[0]) != 0 || (living[1] & dying[1]) != 0) rule.arrangements = table;
    return rule;
  };
  Rule rule = by_counts(around.cells);
  if (rule.arrangements) return by_counts(kBlockRing);
  rule.neighbourhood = around.neighbourhood;
  return rule;
}

}  // namespace

Rule hensel_rule(std::string_view birth, std::string_view survival) {
  Arrangements table{};
  read_hensel_list(birth, 0, table);
  read_hensel_list(survival, kBlockCentre, table);
  return rule_of_table(table, kMapNeighbourhoods[0]);
}

Rule take_map_rule(std::string_view& text) {
  // A slash is a digit of base64 too, so only the length tells where the states begin.
  const auto ends_after = [&](const MapNeighbourhood& around) {
    const std::string_view rest = text.substr(std::min(around.digits, text.size()));
    return std::min(text.find_first_not_of(kBase64Digits), text.size()) >= around.digits &&
           (rest.empty() || rest.starts_with("==") || (rest[0] == '/' && rest.size() <= 5));
  };
  const auto around = std::find_if(kMapNeighbourhoods.begin(), kMapNeighbourhoods.end(), ends_after);
  if (around == kMapNeighbourhoods.end()) {
    throw InputError(
        tr("MAP is followed by 86 characters of base64, or by 6 for von Neumann's neighbourhood; hexagonal ones are "
           "not supported"));
  }
  Arrangements table{};
  for (unsigned block = 0; block < kBlocks; ++block) {
    std::size_t bit = 0;
    for (unsigned cell = kBlocks / 2; cell > 0; cell /= 2) {
      if ((around->cells & cell) != 0) bit = 2 * bit + ((block & cell) != 0 ? 1 : 0);
    }
    if ((kBase64Digits.find(text[bit / 6]) >> (5 - bit % 6) & 1) != 0) let_live(table, block);
  }
  text.remove_prefix(around->digits);
  if (text.starts_with("==")) text.remove_prefix(2);
  return rule_of_table(table, *around);
}

ArrangementsText arrangements_text(const Arrangements& arrangements) {
  ArrangementsText text{hensel_list(arrangements, 0), hensel_list(arrangements, kBlockCentre), ""};
  Arrangements spelt{};
  read_hensel_list(text.birth, 0, spelt);
  read_hensel_list(text.survival, kBlockCentre, spelt);
  if (spelt == arrangements) return text;
  std::string map = "MAP";
  for (unsigned first = 0; first < kBlocks; first += 6) {
    std::size_t digit = 0;
    for (unsigned block = first; block < first + 6; ++block) {
      digit = 2 * digit + (block < kBlocks && lives_on(arrangements, block) ? 1 : 0);
    }
    map += kBase64Digits[digit];
  }
  return {"", "", map};
}

}  // namespace vida
