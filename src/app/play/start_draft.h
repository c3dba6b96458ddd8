// A game's starting cells while they are being entered.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "vida/game.h"

namespace vida {

/// The most cells that one entry lists, so that the saved set-up stays a modest file.
constexpr std::uint64_t kMostListedCells = 100'000;

/// Each change is one entry, which undo takes back. One that throws changes nothing.
class StartDraft {
 public:
  StartDraft(Scenario scenario, const GameOptions& options);

  const Scenario& scenario() const { return scenario_; }
  /// The board so far.
  const Game& game() const { return *game_; }
  bool has_entries() const { return !marks_.empty(); }
  /// Whether any entry has been about cells, not about the board.
  bool has_cell_entries() const;
  std::uint64_t live_cells() const { return game_->figures().alive; }
  std::uint64_t inert_cells() const;
  /// Of the home, if there are no edges.
  std::uint64_t free_cells() const;

  /// Throws InputError if the cell is inert.
  void add_cell(const LiveCell& cell);
  /// Inert cells stay as they are.
  void add_cells(const std::vector<LiveCell>& cells);
  void add_inert(Position at);
  /// Adds exactly that many, up to free_cells: a random cell that falls on an earlier entry is made up for.
  void add_random(std::uint64_t count);
  void fill();
  /// Makes a live or inert cell dead. If it is one of the random cells or of a fill, those become listed cells.
  void remove(Position at);
  void set_edges(Edges edges);
  /// The listed cells keep their places around the board's middle.
  void resize(Shape shape);
  void undo();

 private:
  /// The start before an entry. Save for a removal or a new board, its lists only grow, so their lengths are enough.
  struct Mark {
    std::optional<double> density;
    std::optional<std::uint64_t> count;
    std::size_t cells;
    std::size_t inert;
    std::optional<Scenario> whole;
    bool of_board = false;
  };

  void mark();
  void enter(const std::function<void(Start&)>& change);
  void rebuild();
  void list_live_cells(Start& start, Position except) const;

  Scenario scenario_;
  GameOptions options_;
  std::unique_ptr<Game> game_;
  std::vector<Mark> marks_;
};

}  // namespace vida
