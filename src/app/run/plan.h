// What a run will play and write, worked out and checked before its board is made.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/destinations.h"
#include "app/options.h"
#include "formats/board_file.h"

namespace vida {

struct BoardOutput {
  enum class Kind : std::uint8_t { final_board, series, animation };

  OutputName name;
  BoardFormat format;
  Kind kind;
  DueTurns turns;  ///< Of a series or an animation.
};

struct RunPlan {
  DueTurns turns;  ///< The run may stop before the last.
  /// Whether HashLife may play it, so that it matters how often the outputs look at the game.
  bool may_take_long_steps = false;

  std::vector<BoardOutput> boards;
  std::vector<OutputName> genotypes;
  std::optional<OutputName> stats;
  std::optional<OutputName> plot;
  std::optional<OutputName> checkpoint;

  std::vector<std::string> warnings;
};

/// Throws an InputError for a run that makes no sense, or an output that cannot hold the game. Reads no disk.
RunPlan plan_run(const Options& options, const Setup& setup);

/// Whether some picture of the run marks the portals' copies.
bool shows_copies(const RunPlan& plan, const Options& options, const Scenario& scenario);

}  // namespace vida
