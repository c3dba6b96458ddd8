#include "cluster/shared_game.h"

#include <fmt/format.h>

#include "engine/access.h"
#include "formats/saved/saved_game.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

Setup read_setup(SetupRequest request, const Team& team) {
  request.draw_seed = [seed = team.share(random_seed())] { return seed; };
  Setup setup;
  team.together([&] { setup = read_setup(request); });
  if (team.size() == 1) return setup;

  const Scenario& scenario = setup.scenario;
  const std::string own = fmt::format("{} {} {} {} {}", shape_text(scenario.shape), static_cast<int>(scenario.edges),
                                      to_string(scenario.rule, scenario.shape), scenario.seed, setup.turn);
  const std::string leaders = team.share(own);
  team.together([&] {
    if (own != leaders) throw InputError(tr("{} is not the file that rank 0 read: use a shared folder", request.file));
  });
  return setup;
}

void check_playable(const Scenario& scenario, const GameOptions& options, const Team& team) {
  check_playable(scenario, options, team.peers());
}

Game start_game(const Setup& setup, const GameOptions& options, const Team& team) {
  if (team.size() == 1) return start_game(setup, options);
  if (!setup.saved) return shared_game(setup.scenario, options, team.peers());
  Game game = blank_game(setup.scenario, options, team.peers());
  team.together([&] { setup.saved->write_rows(game); });
  setup.saved->resume(game);
  return game;
}

std::optional<Box> whole_bounds(const Game& game, const Team& team) {
  const std::optional<Box> own = game.bounds();
  if (team.size() == 1) return own;
  if (!team.any(own.has_value())) return std::nullopt;
  Position first;
  Position last;
  for (const auto part : {&Position::row, &Position::column, &Position::plane}) {
    first.*part = static_cast<std::int64_t>(team.least(own ? own->corner.*part : kFarthest));
    last.*part = kFarthest - static_cast<std::int64_t>(team.least(kFarthest - (own ? own->last().*part : 0)));
  }
  return Box::between(first, last);
}

}  // namespace vida
