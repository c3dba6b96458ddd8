#include "formats/patterns/pattern_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

void PatternText::put_number(std::int64_t number, char after) {
  std::array<char, 24> digits{};
  char* end = std::to_chars(digits.data(), &digits.back(), number).ptr;
  *end++ = after;
  put({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

void PatternText::repeat(char letter, std::int64_t count) {
  for (auto left = static_cast<std::size_t>(count); left > 0; left -= std::min(left, kPiece)) {
    text_.append(std::min(left, kPiece), letter);
    if (text_.size() >= kPiece) flush();
  }
}

void PatternText::flush() {
  if (!text_.empty()) write_(text_);
  text_.clear();
}

void RleRunWriter::put_run(Position at, std::int64_t length, std::uint8_t age) {
  if (at != next_ || age != pending_age_) put_pending();
  if (at.plane > next_.plane) put(at.plane - std::exchange(next_, {0, 0, at.plane}).plane, "/");
  if (at.row > next_.row) put(at.row - std::exchange(next_, {at.row, 0, at.plane}).row, "$");
  if (at.column > next_.column) put(at.column - next_.column, many_states_ ? "." : "b");
  next_.column = at.column + length;
  pending_ += length;
  pending_age_ = age;
}

void RleRunWriter::end() {
  put_pending();
  put(1, "!");
  out_.put("\n");
}

void RleRunWriter::put_pending() {
  if (pending_ == 0) return;
  const std::array<char, 2> letters{static_cast<char>('p' - 1 + pending_age_ / 24),
                                    static_cast<char>('A' + pending_age_ % 24)};
  put(std::exchange(pending_, 0),
      many_states_ ? std::string_view(letters.data(), 2).substr(pending_age_ >= 24 ? 0 : 1) : "o");
}

void RleRunWriter::put(std::int64_t count, std::string_view letters) {
  std::array<char, 24> run{};
  char* end = count == 1 ? run.data() : std::to_chars(run.data(), &run[20], count).ptr;
  const auto length = static_cast<std::size_t>(std::copy(letters.begin(), letters.end(), end) - run.data());
  if (width_ + length > 70) {
    out_.put("\n");
    width_ = 0;
  }
  out_.put({run.data(), length});
  width_ += length;
}

void check_cells_to_list(const BoardView& board, std::uint64_t most) {
  if (board.scenario().edges != Edges::none || board.figures().alive <= most) return;
  throw InputError(tr("this format would spell out {} live cells, and its limit is {}; {} can hold them",
                      board.exact_alive(), grouped(most),
                      board.scenario().shape.flat() ? tr("{} or {}", ".mc", ".vida") : ".vida"));
}

void check_box_to_draw(const BoardView& board, const Box& box, std::uint64_t most) {
  if (board.scenario().edges != Edges::none || box.shape.cells() <= most) return;
  check_cells_to_list(board, most);
  throw InputError(tr("this format would spell out a box of {}, and its limit is {} cells; {} holds only the live ones",
                      shape_text(box.shape), grouped(most), board.scenario().shape.flat() ? ".rle" : ".rle3"));
}

}  // namespace vida
