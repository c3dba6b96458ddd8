// Looking for objects on the board of a Game.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "analysis/objects/ash.h"
#include "vida/game.h"

namespace vida {

/// Whether a cell's fate depends on where it is: there are inert cells, or sites that change births.
bool position_matters(const Scenario& scenario);
bool is_born_from_nothing(const Scenario& scenario);
/// Why the game has no objects, as a whole translated message, or nothing.
std::optional<std::string> why_no_objects(const Scenario& scenario);

/// A game with the same cells in the same places, and none of the genes and sites that change no birth.
Game without_genes(const Game& game);

/// A pattern with more live cells than this has exploded, and is followed no further.
std::uint64_t most_alive_to_follow(const Game& start);

/// Turns are those of the game's figures.
class Survey {
 public:
  /// The game must have objects. Every later one must be a copy of it.
  explicit Survey(const Game& start);

  /// The board's groups, unless its cells are too many or too far apart.
  std::optional<Ash> divide(const Game& game, AshOptions options);
  /// The same, if they are all there is and never meet. On a torus it may play a copy of the game, for at most
  /// `most_turns`, to be sure.
  std::optional<Ash> settled(const Game& game, std::uint64_t most_turns, const Stop& stop = {});
  /// Whether the board is just what the groups would be, each alone.
  bool holds(const Game& game, const Ash& ash) const;
  /// The first turn at which it is so, from that of `earlier` to `turn`, at which it is known to be.
  std::uint64_t first_turn_of(const Ash& ash, Game earlier, std::uint64_t turn) const;

  /// A turn of the game, as Ash counts it.
  std::int64_t ash_turn(std::uint64_t turn) const { return static_cast<std::int64_t>(turn - first_turn_); }
  std::optional<Points> cells_of(const Game& game) const;
  Classifier& classifier() { return classifier_; }

 private:
  bool stays_within_walls(const Ash& ash) const;
  bool holds_for_a_lap(const Game& game, const Ash& ash, std::uint64_t most_turns, const Stop& stop) const;

  Shape shape_;
  Edges edges_;
  std::uint64_t first_turn_;
  Position origin_;  // Of the Points.
  Classifier classifier_;
};

}  // namespace vida
