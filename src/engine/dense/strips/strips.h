// Tiles that are one vector wide, for a flat board with only a rule. Strips keep their sums in registers and sleep row
// by row. Their rows are padded to whole vectors, so a board whose width would need much padding stays on bands.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/dense/leap.h"
#include "engine/dense/strips/strip_sleep.h"
#include "engine/dense/tiling.h"

namespace vida {

class Strips final : public Tiling {
 public:
  Strips(Storage& storage, const Kernels& kernels, Peers* peers);

  /// The words from one row to the next, if strips suit the game. `lanes` is the number of words in a vector.
  static std::optional<std::int64_t> row_pitch(const Scenario& scenario, int lanes);
  static double bytes_needed(const Layout& layout);

  std::span<const Tally> play(const Turn& turn, const Pass& pass) override;
  void reset() override;
  int turns_in_pass(std::uint64_t most, int threads) const override;

 private:
  std::span<const Tally> play_one_turn(const Turn& turn, int threads);
  std::span<const Tally> leap(const Turn& turn, std::uint64_t alive, int turns, int threads);
  bool stays_busy(int turns) const;

  StripSleep sleep_;
  std::vector<StripWorker> workers_;
  Tally tally_;
  Leap leap_;
  std::uint64_t words_awake_ = UINT64_MAX;  // In the last turn.
};

}  // namespace vida
