// The random cells of the start, by density or by exact count.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/access.h"
#include "engine/dense/kernels/kernels.h"

namespace vida {

Box random_box(const Scenario& scenario);
double expected_random_cells(const Scenario& scenario);

class RandomCells {
 public:
  /// Those in the part of the board that this process holds. With peers it is collective.
  RandomCells(const Scenario& scenario, const ChanceKernels& kernels, const Box& held, int threads, Peers* peers);

  const Box& box() const { return box_; }
  /// The first column of the first word that the box reaches, and how many words it reaches. Words count from the first
  /// column that is held.
  std::int64_t first_column() const { return first_column_; }
  std::int64_t words() const { return box_.empty() ? 0 : (box_.last().column - first_column_) / 64 + 1; }

  /// Fills a row's words and, in a game with genes, its live cells' bytes, from first_column() on. Returns whether any
  /// cell is alive.
  bool draw(std::int64_t plane, std::int64_t row, Word* alive, std::array<std::uint8_t*, 3> genes) const;

 private:
  struct Drawn {
    std::uint32_t draw;
    Position at;
  };

  void draw_below(std::int64_t plane, std::int64_t row, std::uint64_t limit, Word* out) const;
  void choose_count(std::uint64_t count, int threads);
  bool choose_in_window(std::uint64_t count, std::uint64_t low, std::uint64_t high, int threads);
  std::uint64_t own_share(const std::vector<Drawn>& cells, std::uint64_t wanted, std::uint64_t low,
                          std::uint64_t high) const;
  std::uint64_t total(std::uint64_t own) const;

  const Scenario& scenario_;
  ChanceKernels kernels_;
  Peers* peers_;
  Box box_;
  std::int64_t first_column_;
  Draws draws_;
  Draws founders_;
  std::uint64_t limit_ = 0;     // Cells with draws below it are alive,
  std::vector<Position> more_;  // and so are these, which are in order.
};

}  // namespace vida
