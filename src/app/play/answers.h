// What a player's answers mean. The words of both languages always work, with or without accents and capitals.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vida/scenario.h"

namespace vida {

enum class Word : std::uint8_t {
  unknown,
  // At any prompt.
  quit,
  help,
  back,
  restart,
  menu,
  yes,
  no,
  filler,  ///< Adds nothing, as in "50 cells at random".
  // In the menu.
  preset,
  conway,
  manual,
  file,
  language,
  spanish,
  english,
  stories,
  watch,
  // In the set-up.
  size,
  edges,
  // Among the starting cells.
  random,
  fill,
  inert,
  remove,
  undo,
  none,
  go,   ///< Also plays a turn.
  end,  ///< Also quits the game.
  // In the game.
  turn,
  more,
  same,
  fresh,
  cell,
  open,
  view,
  all,
  plane,
  save,
  load,
  rules,
  marks,
  figures,
  seed,
};

/// In lower case, without accents and without blanks around it.
std::string simplified(std::string_view answer);

/// The word that the whole answer is.
Word word_of(std::string_view answer);

/// An answer that starts with a word, such as "cell 1 2 3" or "cell(1,2,3)".
struct WordAndRest {
  Word word = Word::unknown;
  std::string_view rest;
};
WordAndRest leading_word(std::string_view answer);

/// What is left of an answer without those words, wherever they stand.
std::string without_words(std::string_view answer, std::initializer_list<Word> words);

/// The edges that the whole answer names: "walls", "no edges", "edges none", "sin bordes" and the like.
std::optional<Edges> edges_answer(std::string_view answer);

/// A position and perhaps genes, either of which may be in brackets: "1 2 3 255 0 0" or "(1,2,3) (255,0,0)".
std::optional<std::vector<std::int64_t>> cell_numbers(std::string_view answer);

/// Throws an InputError that gives the range. Digits may be grouped, as the program itself prints them.
std::int64_t whole_answer(std::string_view answer, std::int64_t low, std::int64_t high);

/// Row, column and plane from 1; on a flat board the plane may be left out. Throws an InputError that says what is
/// wrong and what would be right.
Position position_answer(std::span<const std::int64_t> numbers, const Scenario& scenario);
Position position_answer(std::string_view answer, const Scenario& scenario);
std::int64_t plane_answer(std::string_view answer, const Scenario& scenario);

/// A path as it is typed, completed with Tab or dropped on the terminal: quoted, with `\` before a space or a sign, or
/// after `~/`.
std::string path_answer(std::string_view answer);

}  // namespace vida
