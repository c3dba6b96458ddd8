// Playing one soup after another until each has settled.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "analysis/objects/ash.h"

namespace vida {

struct SettledSoup {
  Ash ash;
  std::int64_t turn = 0;  ///< At or after the one at which it settled.
};

class SoupPlayer {
 public:
  virtual ~SoupPlayer() = default;
  /// Takes some cells in any order. Gives up, after work that depends on the soup alone, if it grows or churns on.
  virtual std::optional<SettledSoup> play(const Points& soup) = 0;
};

/// Sleeping tiles, for ash that spreads far and is mostly at rest. The classifier must outlive it.
std::unique_ptr<SoupPlayer> flat_soup_player(Classifier& classifier, std::int64_t most_turns);
/// One box, as 3D soups that settle do so soon, and in little room.
std::unique_ptr<SoupPlayer> solid_soup_player(Classifier& classifier, std::int64_t most_turns);

/// Notices a hash that comes back: at once if it is one of the last few, and otherwise by Brent's method.
class RepeatWatch {
 public:
  bool repeats(std::uint64_t hash) {
    const bool seen = hash == landmark_ || std::find(recent_.begin(), recent_.end(), hash) != recent_.end();
    recent_[++count_ % recent_.size()] = hash;
    if (std::has_single_bit(count_)) landmark_ = hash;
    return seen;
  }

 private:
  std::array<std::uint64_t, 8> recent_{};
  std::uint64_t landmark_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace vida
