// Asking until the answer is right, and the words that work at every question.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "app/play/answer_reader.h"
#include "app/play/answers.h"

namespace vida {

/// Thrown to end the program: the player quit, the input ended or a signal came.
struct Leave {
  int status = 0;
};
/// Thrown when the player wants the previous question, or the menu.
struct GoBack {};
struct GoToMenu {};

struct Question {
  std::string text;               ///< With its range, if it has one.
  std::string fallback;           ///< What Enter answers; shown in brackets unless empty.
  std::string help;               ///< What `?` says.
  bool answers_at_stake = false;  ///< Leaving would lose earlier answers.
};

class Dialogue {
 public:
  /// The next line, without blanks around it; an empty text gives a bare prompt. Throws Leave. On a terminal that takes
  /// two Ctrl-C in a row, because the first may have been meant for turns that had just ended.
  std::string read(std::string_view text, std::string_view fallback = {});

  /// Asks until `take` accepts an answer by not throwing Error, whose message is shown. Returns what was typed.
  /// Throws Leave, GoBack or GoToMenu if the player says so.
  std::string ask(const Question& question, const std::function<void(std::string_view)>& take);

  /// Enter is no.
  bool confirm(const std::string& text);

  /// Throws Leave or GoToMenu, as the word (quit, restart or menu) says. With answers at stake it asks first, and
  /// returns if the player keeps them.
  void leave(Word word, bool answers_at_stake);

  /// For when standard input held the game's file: the answers then come from the terminal, if there is one.
  void listen_to_terminal();

 private:
  std::unique_ptr<AnswerReader> reader_ = open_answer_reader();
};

/// Throws Leave if `watch` returned that a signal other than Ctrl-C had ended it.
void leave_if_ended(int status);

/// Whether a signal waits for `interrupted` to take it.
bool is_signalled();

/// Whether Ctrl-C was pressed since the last call. Throws Leave for any other signal.
bool interrupted();

}  // namespace vida
