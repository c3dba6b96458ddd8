// What a turn did.
#pragma once

#include <cstdint>

#include "vida/game.h"

namespace vida {

/// Arithmetic on these wraps, so they can also hold a correction that lowers them.
struct Changes {
  std::uint64_t born = 0;
  std::uint64_t died = 0;

  friend Changes operator+(Changes a, Changes b) { return {a.born + b.born, a.died + b.died}; }
  friend Changes operator-(Changes a, Changes b) { return {a.born - b.born, a.died - b.died}; }
  friend bool operator==(Changes, Changes) = default;
};

struct Tally {
  Changes changes;           ///< Where oscillators sleep, a thread's own are corrections: see repeats.h.
  std::uint64_t fading = 0;  ///< Above 0 if any cell was fading before the turn.
  SiteFigures sites;
  std::uint64_t words = 0;  ///< How many were awake.

  Tally& operator+=(const Tally& other) {
    changes = changes + other.changes;
    fading += other.fading;
    sites.copies += other.sites.copies;
    sites.mutations += other.sites.mutations;
    sites.poisoned += other.sites.poisoned;
    sites.blocked += other.sites.blocked;
    sites.helped += other.sites.helped;
    words += other.words;
    return *this;
  }
  bool quiet() const { return changes == Changes{} && fading == 0 && sites.poisoned == 0; }
};

}  // namespace vida
