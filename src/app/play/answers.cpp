#include "app/play/answers.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "formats/scenario/value_words.h"
#include "text/accents.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

struct WordSpellings {
  Word word;
  std::string_view spellings;
};

constexpr auto kVocabulary = std::to_array<WordSpellings>({
    {Word::quit, "q quit exit salir terminar"},
    {Word::help, "? h help ayuda"},
    {Word::back, "b back cancel atras volver cancelar retroceder"},
    {Word::restart, "r restart reiniciar"},
    {Word::menu, "menu"},
    {Word::yes, "y yes s si"},
    {Word::no, "n no"},
    {Word::filler, "at al cells celulas que"},
    {Word::preset, "preset configuration config configuracion"},
    {Word::conway, "conway classic clasico"},
    {Word::manual, "m manual"},
    {Word::file, "f file archivo fichero"},
    {Word::language, "l language idioma"},
    {Word::spanish, "es spanish espanol castellano"},
    {Word::english, "en english ingles"},
    {Word::random, "random azar aleatorio aleatorias"},
    {Word::fill, "fill full llenar rellenar lleno"},
    {Word::inert, "i inert inerte"},
    {Word::remove, "remove delete erase borrar quitar eliminar"},
    {Word::undo, "u undo deshacer"},
    {Word::none, "none empty ninguna ninguno vacio"},
    {Word::go, "done start begin go play run continue listo hecho empezar comenzar jugar continuar seguir ejecutar"},
    {Word::end, "end fin"},
    {Word::turn, "t turn turns next turno turnos siguiente"},
    {Word::more, "more mas"},
    {Word::same, "same mismo misma igual"},
    {Word::fresh, "new nuevo nueva otra otro"},
    {Word::cell, "c cell inspect why celula celda casilla por porque"},
    {Word::open, "o open a abrir"},
    {Word::view, "v view show ver mostrar"},
    {Word::all, "all todo todas"},
    {Word::plane, "p plane plano"},
    {Word::save, "save guardar"},
    {Word::load, "load cargar"},
    {Word::stories, "stories story historias historia"},
    {Word::watch, "w watch mirar"},
    {Word::size, "size tamano"},
    {Word::edges, "edges bordes"},
    {Word::rules, "rules rule reglas regla"},
    {Word::marks, "marks mark marcas marcar"},
    {Word::figures, "figures statistics stats estadisticas cifras"},
    {Word::seed, "seed semilla"},
});

/// From a number that counts from 1. The message takes it, the first and the last.
std::int64_t checked_coordinate(std::int64_t number, std::int64_t first, std::int64_t last, std::string_view message) {
  if (number <= first || number > last + 1) throw InputError(tr(message, number, first + 1, last + 1));
  return number - 1;
}

std::int64_t checked_plane(std::int64_t number, const Box& space) {
  return checked_coordinate(number, space.corner.plane, space.last().plane,
                            translatable("plane {} is off the board: planes go from {} to {}"));
}

InputError no_position(Shape board) {
  return InputError{board.flat() ? tr("a position is a row and a column, such as 1 2")
                                 : tr("a position is a row, a column and a plane, such as 1 2 3")};
}

/// `1,000` and `1.000` without their marks; any other text as it is.
std::string ungrouped(std::string_view answer) {
  const std::vector<std::string_view> groups = split_at(answer, ".,");
  const bool is_grouped = !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
                          std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; });
  if (!is_grouped) return std::string(answer);
  std::string digits;
  for (const std::string_view group : groups) digits += group;
  return digits;
}

}  // namespace

std::string simplified(std::string_view answer) { return unaccented_lower(trim_blanks(answer)); }

Word word_of(std::string_view answer) {
  const std::string typed = simplified(answer);
  for (const WordSpellings& entry : kVocabulary) {
    if (is_word_among(typed, entry.spellings)) return entry.word;
  }
  return Word::unknown;
}

WordAndRest leading_word(std::string_view answer) {
  answer = trim_blanks(answer);
  const std::size_t end = std::min(answer.find_first_of(" \t(["), answer.size());
  const Word word = word_of(answer.substr(0, end));
  return {word, word == Word::unknown ? answer : trim_blanks(answer.substr(end))};
}

std::string without_words(std::string_view answer, std::initializer_list<Word> words) {
  std::string rest;
  for (const std::string_view piece : split_at(answer, " \t")) {
    if (piece.empty() || std::find(words.begin(), words.end(), word_of(piece)) != words.end()) continue;
    rest.append(rest.empty() ? "" : " ").append(piece);
  }
  return rest;
}

std::optional<Edges> edges_answer(std::string_view answer) {
  const std::string kind = english_value(without_words(answer, {Word::edges}));
  if (kind == "walls") return Edges::walls;
  if (kind == "wrap" || kind == "torus") return Edges::wrap;
  // "no" and "none" alone answer other questions.
  const bool names_edges = without_words(answer, {Word::edges}) != without_words(answer, {});
  if (names_edges && kind == "none") return Edges::none;
  return std::nullopt;
}

std::optional<std::vector<std::int64_t>> cell_numbers(std::string_view answer) {
  answer = trim_blanks(answer);
  if (auto numbers = to_integers(answer)) return numbers;
  const bool position_in_brackets = answer.find_first_of("([") == 0;
  const std::size_t bracket = answer.find_first_of(position_in_brackets ? ")]" : "([");
  if (bracket == std::string_view::npos) return std::nullopt;
  const std::size_t split = bracket + (position_in_brackets ? 1 : 0);
  std::string_view position = trim_blanks(answer.substr(0, split));
  std::string_view rest = trim_blanks(answer.substr(split));
  if (position.ends_with(',')) position.remove_suffix(1);
  if (rest.starts_with(',')) rest.remove_prefix(1);
  auto numbers = to_integers(position);
  const auto genes = to_integers(rest);
  if (!numbers || numbers->empty() || !genes || genes->size() != 3) return std::nullopt;
  numbers->insert(numbers->end(), genes->begin(), genes->end());
  return numbers;
}

std::int64_t whole_answer(std::string_view answer, std::int64_t low, std::int64_t high) {
  const std::optional<std::int64_t> number = to_integer(ungrouped(trim_blanks(answer)));
  if (number && *number >= low && *number <= high) return *number;
  throw InputError(tr("\"{}\" is not a whole number from {} to {}", excerpt(answer),
                      grouped(static_cast<std::uint64_t>(low)), grouped(static_cast<std::uint64_t>(high))));
}

Position position_answer(std::span<const std::int64_t> numbers, const Scenario& scenario) {
  if (numbers.size() != 3 && (numbers.size() != 2 || !scenario.shape.flat())) throw no_position(scenario.shape);
  const Box space = scenario.space();
  return {checked_coordinate(numbers[0], space.corner.row, space.last().row,
                             translatable("row {} is off the board: rows go from {} to {}")),
          checked_coordinate(numbers[1], space.corner.column, space.last().column,
                             translatable("column {} is off the board: columns go from {} to {}")),
          checked_plane(numbers.size() == 3 ? numbers[2] : 1, space)};
}

Position position_answer(std::string_view answer, const Scenario& scenario) {
  const auto numbers = to_integers(answer);
  if (!numbers) throw no_position(scenario.shape);
  return position_answer(*numbers, scenario);
}

std::int64_t plane_answer(std::string_view answer, const Scenario& scenario) {
  const std::optional<std::int64_t> number = to_integer(answer);
  return checked_plane(number ? *number : whole_answer(answer, 1, scenario.shape.planes), scenario.space());
}

std::string path_answer(std::string_view answer) {
  answer = trim_blanks(answer);
  const bool quoted = answer.size() >= 2 && (answer[0] == '"' || answer[0] == '\'') && answer.back() == answer[0];
  // What a shell, and so Tab, puts a backslash before.
  const std::string_view escaped = !quoted ? " \t!\"#$&'()*,:;<=>?@[\\]^`{|}~" : answer[0] == '"' ? "\"$`" : "";
  if (quoted) answer = answer.substr(1, answer.size() - 2);
  std::string path;
  for (std::size_t i = 0; i < answer.size(); ++i) {
    const bool escapes = answer[i] == '\\' && answer.find_first_of(escaped, i + 1) == i + 1;
    path += answer[escapes ? ++i : i];
  }
  const char* home = std::getenv("HOME");
  if (home != nullptr && path.starts_with("~/")) path.replace(0, 1, home);
  // The standard streams carry the game itself.
  return path == "-" ? "./-" : path;
}

}  // namespace vida
