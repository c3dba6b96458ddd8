#include "app/play/dialogue.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/console.h"
#include "app/play/page.h"
#include "app/signals.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kRoomToType = 6;

/// A question too long for the terminal is printed, so that the prompt itself stays on one line.
std::string prompt_for(std::string_view text, std::string_view fallback) {
  if (text.empty()) return "> ";
  const std::string offer = fallback.empty() ? "" : " [" + printable(fallback) + ']';
  const std::string whole = std::string(text) + offer;
  if (display_width(whole) + kRoomToType <= static_cast<std::size_t>(terminal_size().columns)) {
    return showable(whole) + ": ";
  }
  say(whole);
  return "> ";
}

}  // namespace

void leave_if_ended(int status) {
  if (status != 0 && status != signal_status(SIGINT)) throw Leave{status};
}

bool is_signalled() { return pending_signal() != 0; }

bool interrupted() {
  const int signal = pending_signal();
  if (signal == 0) return false;
  if (signal != SIGINT) throw Leave{signal_status(signal)};
  clear_signal();
  return true;
}

std::string Dialogue::read(std::string_view text, std::string_view fallback) {
  for (bool warned = false;; warned = true) {
    if (const auto line = reader_->read(prompt_for(text, fallback))) return std::string(trim_blanks(*line));
    if (!interrupted()) throw Leave{};
    if (warned || !is_terminal(Channel::in)) throw Leave{signal_status(SIGINT)};
    say(tr("To quit, type q or press Ctrl-C again."));
  }
}

std::string Dialogue::ask(const Question& question, const std::function<void(std::string_view)>& take) {
  while (true) {
    std::string typed = read(question.text, question.fallback);
    switch (const Word word = word_of(typed)) {
      case Word::quit:
      case Word::restart:
      case Word::menu: leave(word, question.answers_at_stake); continue;
      case Word::back: throw GoBack{};
      case Word::help:
        if (!question.help.empty()) say(question.help);
        say(tr("Enter takes the answer in brackets, \"back\" goes back and q quits."));
        continue;
      default: break;
    }
    try {
      take(typed.empty() ? question.fallback : typed);
      return typed;
    } catch (const Error& error) {
      say_problem(error.what());
    }
  }
}

void Dialogue::leave(Word word, bool answers_at_stake) {
  const bool quits = word == Word::quit;
  try {
    if (answers_at_stake && !confirm(quits ? tr("Drop this set-up and quit? (yes, no)")
                                           : tr("Drop this set-up and go to the menu? (yes, no)")))
      return;
  } catch (const GoBack&) {
    return;
  }
  if (quits) throw Leave{};
  throw GoToMenu{};
}

void Dialogue::listen_to_terminal() {
  const int terminal = is_terminal(Channel::out) ? open("/dev/tty", O_RDONLY) : -1;
  if (terminal < 0) return;
  dup2(terminal, STDIN_FILENO);
  close(terminal);
  reader_ = open_answer_reader();
}

bool Dialogue::confirm(const std::string& text) {
  bool agreed = false;
  ask({text, tr("no"), ""}, [&](std::string_view answer) {
    const Word word = word_of(answer);
    if (word != Word::yes && word != Word::no) throw InputError(tr("answer yes or no"));
    agreed = word == Word::yes;
  });
  return agreed;
}

}  // namespace vida
