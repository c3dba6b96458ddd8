// The game as docs/rules.md tells it, one cell at a time. It shares no arithmetic with the library.
#pragma once

#include <cstdint>
#include <vector>

#include "vida/game.h"

namespace vida::test {

std::uint32_t plain_draw(std::uint64_t seed, int stream, std::uint64_t turn, Position at);

class PlainStepper {
 public:
  explicit PlainStepper(const Scenario& scenario);

  void step();
  void set_cell(Position at, Cell cell);

  const Figures& figures() const { return figures_; }
  /// The board, or without edges a box that has grown to hold every cell and its neighbours.
  const Box& held() const { return held_; }
  Cell cell(Position at) const { return held_.contains(at) ? cells_[index(at)] : Cell{}; }
  bool is_copy(Position at) const { return held_.contains(at) && copies_[index(at)] != 0; }
  Site site(Position at) const;

 private:
  void make_room(const Box& needed);
  bool lives(Position at, Counts by_count, std::size_t neighbours) const;
  Cell seen(Position neighbour) const;
  std::size_t index(Position on_board) const;
  Position position(std::size_t index) const;
  std::uint32_t draw(int stream, Position at) const;
  Cell founder(Position at, std::optional<Genes> genes) const;
  void place_random_cells();
  std::vector<Genes> parents(Position at) const;
  Genes inherit(const std::vector<Genes>& parents, Position at) const;
  Cell next_cell(Position at);
  void afflict(Cell& cell, bool newborn, Position at);
  Position jump() const;

  Scenario scenario_;
  Box held_;
  std::vector<Position> offsets_;
  std::vector<Cell> cells_;
  std::vector<char> copies_;
  Figures figures_;
};

}  // namespace vida::test
