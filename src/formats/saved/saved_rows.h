// The board in a saved game: rows as bytes, and which rows each chunk holds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vida/game.h"

namespace vida {

/// Rows are numbered through the whole board, plane after plane. These are from `first` up to, not including, `end`.
struct RowSpan {
  std::int64_t first = 0;
  std::int64_t end = 0;

  bool empty() const { return end <= first; }
  RowSpan overlap(RowSpan other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
};

/// It depends on the scenario alone, never on the engine, the threads or the processes.
class SavedRows {
 public:
  explicit SavedRows(const Scenario& scenario);

  std::size_t chunks() const;
  std::size_t most_chunk_bytes() const;
  RowSpan rows_of_chunk(std::size_t chunk) const;
  /// Those that this process holds of a chunk.
  RowSpan own_rows(const Game& game, std::size_t chunk) const;
  /// 0, 4, 2, 6, 1, 5, 3, 7: with their bits reversed, any few chunks in a row come from all over the board. So every
  /// process has work in every round, although the order does not depend on how many there are.
  std::vector<std::size_t> writing_order() const;

  std::string encode_own_rows(const Game& game, std::size_t chunk) const;
  /// Takes one row off the front of the bytes. False if they hold no such thing.
  bool decode(std::string_view& bytes, Row& row) const;

 private:
  void encode(const Row& row, std::string& bytes) const;

  Shape shape_;
  std::size_t columns_;
  std::size_t bit_bytes_;
  bool has_ages_;
  bool has_genes_;
  std::size_t most_row_bytes_;
  std::int64_t rows_per_chunk_;
};

}  // namespace vida
