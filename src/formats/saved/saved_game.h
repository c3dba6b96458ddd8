// Saved games (.vida). docs/saved-games.md describes the format; formats/setup.h opens them.
#pragma once

#include <memory>
#include <string>

#include "vida/game.h"

namespace vida {

class Peers;
class Source;

/// Writes the whole game through OutputFile, streamed, compressing on up to `threads` threads (0: all usable cores).
/// With peers it is collective: each process compresses its own rows, rank 0 alone opens `path` and writes, and the
/// bytes are those that one process would write. If it fails, it throws the same Error in every process.
void save_game(const Game& game, const std::string& path, int threads = 0);

/// Throws the InputError that save_game would for this name, which may not end in `.gz`.
void check_saved_game_name(const std::string& path);

/// Whether it is, or is what is left of, a saved game.
bool is_saved_game(const Source& source);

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

  /// The game at the saved turn. With peers it is collective: every process has opened the file and unpacks only the
  /// chunks of its own slab, and if one finds damage, all throw the same InputError.
  Game load(const GameOptions& options, Peers* peers = nullptr) const;
  /// The same board as turn 0 of a new game.
  Game load_as_turn_zero(const GameOptions& options) const;

 private:
  Game load(const GameOptions& options, const Figures& figures, Peers* peers) const;

  struct Contents;
  std::unique_ptr<const Contents> contents_;
};

}  // namespace vida
