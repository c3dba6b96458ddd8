#include "formats/scenario/value_words.h"

#include <array>

#include "model/sites.h"
#include "text/accents.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

struct ValueWord {
  std::string_view english;
  std::string_view spanish;  ///< Between spaces, without accents, the usual one first.
};

constexpr auto kValueWords = std::to_array<ValueWord>({
    {"none", "ninguno ninguna ningunos sin no"},
    {"average", "promedio media"},
    {"ranked", "jerarquia"},
    {"peak", "maximo pico"},
    {"crossover", "cruce cruza"},
    {"clone", "clon clonacion"},
    {"plain", "normal"},
    {"contaminated", "contaminada contaminadas contaminado"},
    {"poisoned", "envenenada envenenadas envenenado"},
    {"fertile", "procreadora procreadoras fertil fertiles"},
    {"portal", "portal portales"},
    {"radioactive", "radioactiva radioactivas radioactivo radiactiva radiactivas radiactivo"},
    {"turn", "turno"},
    {"game", "partida juego"},
    {"wrap", "toro unidos"},
    {"walls", "paredes muros"},
    {"rows", "filas"},
    {"columns", "columnas"},
    {"planes", "planos"},
    {"rotate", "girar rotar"},
    {"flip", "voltear reflejar"},
    {"axes", "ejes"},
    {"phase", "fase"},
});

}  // namespace

std::string english_value(std::string_view word) {
  std::string bare = unaccented_lower(trim_blanks(word));
  for (const ValueWord& value : kValueWords) {
    if (is_word_among(bare, value.spanish)) return std::string(value.english);
  }
  return bare;
}

std::string unknown_value(std::string_view word, const std::vector<std::string_view>& names) {
  std::vector<std::string_view> spanish;
  for (const std::string_view name : names) {
    spanish.push_back(name);
    for (const ValueWord& value : kValueWords) {
      if (value.english == name) spanish.back() = value.spanish.substr(0, value.spanish.find(' '));
    }
  }
  const std::string bare = unaccented_lower(trim_blanks(word));
  const bool in_spanish = !nearest(bare, names) && (nearest(bare, spanish) || language() == Language::spanish);
  return tr("\"{}\" is unknown; {}", excerpt(trim_blanks(word)), suggestion(bare, in_spanish ? spanish : names));
}

std::vector<std::string_view> site_kind_names() {
  std::vector<std::string_view> names;
  names.reserve(kSiteKinds.size());
  for (const SiteKind& kind : kSiteKinds) names.push_back(kind.key);
  return names;
}

}  // namespace vida
