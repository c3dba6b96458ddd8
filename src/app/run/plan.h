// What a run will play and write, worked out and checked before its board is made.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/destinations.h"
#include "app/options.h"
#include "formats/board_file.h"

namespace vida {

struct BoardOutput {
  OutputName name;
  BoardFormat format;

  bool is_animation() const { return format == BoardFormat::gif && !name.is_series(); }
  bool is_final() const { return format != BoardFormat::gif && !name.is_series(); }
};

struct RunPlan {
  std::uint64_t first_turn = 0;
  std::uint64_t last_turn = 0;  ///< Unless the run stops early.
  std::uint64_t every = 1;
  bool ample_room = false;  ///< As in Setup.

  std::vector<BoardOutput> boards;
  std::string stats;  ///< With the seed filled in; empty if not wanted. So are the next two.
  std::string plot;
  std::string checkpoint;

  std::vector<std::string> warnings;

  /// Whether files and rows fall on that turn.
  bool is_due(std::uint64_t turn) const { return turn == first_turn || turn == last_turn || turn % every == 0; }
};

/// Throws an InputError for a run that makes no sense, or an output that cannot hold the game. Reads no disk.
RunPlan plan_run(const Options& options, const Setup& setup);

/// Whether some picture of the run marks the portals' copies.
bool shows_copies(const RunPlan& plan, const Options& options, const Scenario& scenario);

}  // namespace vida
