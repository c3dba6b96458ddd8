// The first chunks of a saved game: all but the board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "formats/saved/saved_chunks.h"
#include "vida/game.h"

namespace vida {

/// A starting pattern of more runs is not kept: it would be read and written again for every checkpoint.
constexpr std::size_t kMostSavedRuns = 100'000;

struct SavedHead {
  /// If its pattern was not kept, it has a pattern_name and no pattern.
  Scenario scenario;
  Figures figures;
  std::size_t chunks = 0;  ///< How many it took.
};

/// How the chunks after the head hold the board. It depends on the scenario alone, so that no stepper changes a file.
enum class BoardForm : std::uint8_t { rows, runs, tree };
BoardForm board_form(const Scenario& scenario);

/// The first version of the format that can hold the game, so that earlier releases open what they can.
std::uint32_t version_for(const Scenario& scenario);

/// To be cut into chunks of kChunkBytes.
std::string encode_saved_head(const Scenario& scenario, const Figures& figures);

/// The scenario that it returns is valid.
SavedHead read_saved_head(const ChunkReader& file);

}  // namespace vida
