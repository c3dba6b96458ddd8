// What stands behind a Game: one way to hold a board and play its turns. No stepper changes a result.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/access.h"
#include "engine/stretch.h"
#include "model/sites.h"
#include "vida/game.h"

namespace vida {

/// For each gene the sum over some live cells, then for each the sum of squares.
using GeneSums = std::array<std::uint64_t, 6>;

/// A new stepper has an empty board. Game checks every argument first, and gives it no box that is empty.
///
/// A stepper must write the pure members and for_each_stretch. The others are built on those, and it overrides the
/// ones that it can do faster.
class Stepper : public Stretches {
 public:
  Stepper(Scenario scenario, GameOptions options);
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  const Scenario& scenario() const { return scenario_; }
  /// Its `threads` is at least 1, and it remembers copies only if there can be any.
  const GameOptions& options() const { return options_; }
  const Figures& figures() const { return figures_; }
  /// Those of the last turn.
  const SiteMap& sites() const { return sites_; }
  bool remembers_copies() const { return options_.remember_copies; }
  /// Null unless processes share the board.
  virtual Peers* peers() const { return nullptr; }
  /// Goes on from these figures, whose `alive` must be true of the board.
  virtual void set_figures(const Figures& figures);

  virtual Stepping stepping() const = 0;
  virtual std::unique_ptr<Stepper> clone() const = 0;
  /// Plays at least one turn and at most that many, unless `stop` asks otherwise, and ends with set_figures.
  virtual void advance(std::uint64_t turns, const Stop& stop) = 0;

  /// Empties the board, inert cells too, and gives the scenario that seed.
  void erase(std::uint64_t seed);
  /// Lays turn 0 on an empty board.
  void start();
  /// The first step of that. Only count_alive() need be true after it.
  virtual void place_random_cells();
  void place_inert_cells();

  // Each of these keeps Figures::alive true and thaws the game if it changes a cell, as note_edit does.

  /// Makes `length` cells of a row equal to that one, but for those that are inert. Without genes, its genes are 0.
  virtual void write_run(Position first, std::int64_t length, Cell cell) = 0;
  virtual void write(const Pattern& pattern, Position corner, std::optional<Genes> genes);
  /// The row has every vector that the game needs, but for `ages`, which may be empty.
  virtual void write_part(Position first, std::int64_t columns, const Row& cells);
  virtual void clear(const Box& box);

  /// Counts the live cells anew.
  virtual std::uint64_t count_alive() const { return figures_.alive; }
  virtual std::string exact_alive() const { return std::to_string(figures_.alive); }
  virtual std::optional<Box> bounds() const;
  virtual void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const;
  virtual std::uint64_t hash(bool with_genes) const;
  /// Called only in a game with genes.
  virtual GeneSums gene_sums() const { return {}; }

 protected:
  Stepper(const Stepper&) = default;

  /// Makes every cell dead, and keeps the memory.
  virtual void erase_cells() = 0;
  /// Makes sites() those of a turn that is being played.
  void draw_sites(std::uint64_t turn) { sites_.set_turn(turn); }
  /// `gained` live cells, which wraps for a loss.
  void note_edit(std::uint64_t gained) {
    figures_.alive += gained;
    figures_.quiet_turns = 0;
  }

 private:
  void write_live_run(Position first, std::int64_t length, const std::optional<Genes>& genes);

  Scenario scenario_;
  GameOptions options_;
  Figures figures_;
  SiteMap sites_;
};

}  // namespace vida
