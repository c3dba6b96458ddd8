// The stepper that keeps its board as a tree and remembers what becomes of each node. docs/hashlife.md explains it.
#pragma once

#include <memory>

#include "engine/stepper.h"
#include "vida/error.h"
#include "vida/tree.h"

namespace vida {

/// Whether the game has two states, and no edges, genes, sites or inert cells.
bool suits_hashlife(const Scenario& scenario);

class HashLife : public Stepper {
 public:
  /// One turn needs more than GameOptions::memory.
  class OutOfMemory : public InputError {
   public:
    using InputError::InputError;
  };

  using Stepper::Stepper;

  virtual Tree tree() const = 0;
  /// Takes the cells and figures of another stepper of the same game, and keeps what it has learnt.
  virtual void take_over(const Stepper& other) = 0;
  /// How many squares or cubes of side 2^level, 16 or more, hold cells.
  virtual double occupied_nodes(int level) const = 0;
};

/// The scenario must suit it. Its `advance` throws InputError, and leaves the game at the last turn that it could play,
/// if a turn needs too much memory or takes a cell beyond kFarthest.
std::unique_ptr<HashLife> make_hashlife(Scenario scenario, GameOptions options);

}  // namespace vida
