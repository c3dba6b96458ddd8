// What the writers of patterns share: buffered text, the limits of an output, and RLE's runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "vida/game.h"

namespace vida {

using TextSink = std::function<void(std::string_view)>;

/// Gathers text into pieces of about 64 kB. The sink must outlive it.
class PatternText {
 public:
  explicit PatternText(const TextSink& write) : write_(write) {}

  void put(std::string_view text) {
    text_ += text;
    if (text_.size() >= kPiece) flush();
  }
  void put_number(std::int64_t number, char after);
  void repeat(char letter, std::int64_t count);
  void flush();

 private:
  static constexpr std::size_t kPiece = 1 << 16;

  const TextSink& write_;
  std::string text_;
};

/// Lines of at most 70 characters, broken only between runs.
class RleRunWriter {
 public:
  RleRunWriter(PatternText& out, bool many_states) : out_(out), many_states_(many_states) {}

  /// Runs come by plane, row and column, from the pattern's corner. Those that meet are joined.
  void put_run(Position at, std::int64_t length, std::uint8_t age);
  void end();

 private:
  void put_pending();
  void put(std::int64_t count, std::string_view letters);

  PatternText& out_;
  bool many_states_;
  Position next_;  // After the pending cells.
  std::int64_t pending_ = 0;
  std::uint8_t pending_age_ = 0;
  std::size_t width_ = 0;
};

// Only a game without edges can outgrow any disk. For one that has, these throw an InputError that names a format
// that can hold it.

/// For a format that spells out each live cell.
void check_cells_to_list(const BoardView& board, std::uint64_t most = 10'000'000'000);
/// For a format that spells out each cell of a box.
void check_box_to_draw(const BoardView& board, const Box& box, std::uint64_t most = 4'000'000'000);

}  // namespace vida
