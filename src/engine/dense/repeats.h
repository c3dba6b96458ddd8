// The births and deaths of cells that sleep while they repeat every second turn.
//
// They are the cells that are alive in only one of the two buffers. Their numbers are kept for each part of the board
// and for the whole, and a turn corrects them where it plays.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/tally.h"

namespace vida {

class Repeats {
 public:
  /// For each buffer, the cells of a part that are alive in it and not in the other. All zeros is an empty part.
  using OnlyIn = std::array<std::uint64_t, 2>;

  /// What the part does in this turn if it repeats.
  Changes expected(const OnlyIn& part) const { return {part[written_], part[1 - written_]}; }
  /// Notes what it did, and returns the correction to the numbers of the whole.
  Changes record(OnlyIn& part, Changes found) const {
    const Changes correction = found - expected(part);
    part[written_] = found.born;
    part[1 - written_] = found.died;
    return correction;
  }
  /// Takes the sum of the turn's corrections, and returns its births and deaths.
  Changes end_turn(Changes corrections) {
    const Changes changes = expected(whole_) + corrections;
    record(whole_, changes);
    written_ = 1 - written_;
    return changes;
  }

 private:
  OnlyIn whole_{};
  int written_ = 0;  // The buffer that this turn writes.
};

}  // namespace vida
