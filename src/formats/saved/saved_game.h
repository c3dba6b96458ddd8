// Saved games (.vida). docs/saved-games.md describes the format; vida/setup.h opens them.
#pragma once

#include <memory>
#include <string>

#include "vida/game.h"

namespace vida {

class Source;

/// Writes the whole game through OutputFile, streamed, compressing on up to `threads` threads (0: all usable cores).
void save_game(const Game& game, const std::string& path, int threads = 0);

/// Throws the InputError that save_game would for this name, which may not end in `.gz`.
void check_saved_game_name(const std::string& path);

/// An open saved game. It needs no other file, and stays readable if its own is replaced meanwhile.
class SavedGame {
 public:
  /// Reads the scenario and the figures, not the board. Throws an InputError that says whether the file is cut short,
  /// damaged or from a newer version.
  explicit SavedGame(const Source& source);
  ~SavedGame();

  const Scenario& scenario() const;
  const Figures& figures() const;
  /// False if the game began with a pattern too large to keep, which scenario() then lacks.
  bool holds_start() const;

  /// The game at the saved turn.
  Game load(const GameOptions& options) const;
  /// The same board as turn 0 of a new game.
  Game load_as_turn_zero(const GameOptions& options) const;

  /// The two halves of load, for a blank game with edges. If that is a slab, only its own chunks are unpacked.
  void write_rows(Game& game) const;
  void resume(Game& game) const;

 private:
  /// With the saved cells, but not yet their figures.
  Game filled_game(const GameOptions& options) const;

  struct Contents;
  std::unique_ptr<const Contents> contents_;
};

}  // namespace vida
