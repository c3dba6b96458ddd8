#include "app/play/turn_limit.h"

#include <algorithm>

#include "app/play/answers.h"
#include "app/play/turn_report.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

std::uint64_t turns_after(std::uint64_t played, std::uint64_t turns) {
  return std::min<std::uint64_t>(played, INT64_MAX - turns) + turns;
}

}  // namespace

Question turn_limit_question(std::uint64_t played) {
  return {tr("Turn limit ({} to {})", grouped(turns_after(played, 1)), grouped(turns_after(played, kMostTurnsAtOnce))),
          grouped(turns_after(played, kUsualTurns)), tr("At that turn the game stops and asks whether you want more.")};
}

std::uint64_t turn_limit_answer(std::string_view answer, std::uint64_t played) {
  return static_cast<std::uint64_t>(whole_answer(answer, static_cast<std::int64_t>(turns_after(played, 1)),
                                                 static_cast<std::int64_t>(turns_after(played, kMostTurnsAtOnce))));
}

void settle_turn_limit(Dialogue& dialogue, Match& match) {
  if (match.turn_limit) return;
  // The rules are said here, as the first board would push them off the screen.
  introduce(match);
  const std::uint64_t played = match.setup.turn;
  dialogue.ask(turn_limit_question(played),
               [&](std::string_view answer) { match.turn_limit = turn_limit_answer(answer, played); });
}

}  // namespace vida
