// The runs of an RLE or RLE3 file: a count if wanted, then a state, `$` for the next row or `/` for the next plane.
#include <algorithm>

#include "formats/patterns/pattern_readers.h"
#include "formats/patterns/rle_header.h"
#include "model/box.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// States 1 to 24 are A to X. Each letter from p to y before one of those adds 24 more.
constexpr int kStateLetters = 24;

class RleRunReader {
 public:
  RleRunReader(LineReader& text, PatternFile& file, CellStates states, const RunVisitor& visit)
      : text_(text),
        file_(file),
        states_(states),
        many_states_(states.count > 2 || (states.count == 0 && !file.rule.empty())),
        visit_(visit) {}

  /// From the current line on. Returns whether it met the final `!`.
  bool read() {
    do {
      if (trim_blanks(text_.piece()).starts_with('#')) continue;
      // A count may be wrapped onto the next line, but two numbers in one line are not one.
      blank_after_count_ = false;
      do {
        if (read_piece()) return true;
      } while (text_.next_piece());
    } while (text_.next_line());
    if (count_ >= 0 || prefix_ != 0) text_.fail(tr("the file ends in the middle of a run, so it is cut short"));
    return false;
  }

  /// After the final `!`.
  void warn_of_second_pattern() const {
    for (std::string_view rest = text_.piece().substr(index_ + 1);; rest = text_.piece()) {
      const std::string_view line = trim_blanks(rest);
      if (is_rle_header(line) && line.find('=') != line.rfind('=')) {
        file_.warnings.push_back(text_.located(tr("a second pattern starts here, and only the first was read")));
        return;
      }
      if (!text_.next_line()) return;
    }
  }

  /// In upper case B is a dead cell and O a live one, but beside A or a dot B can only mean state 2.
  void check_letter_b() const {
    if (line_of_b_ == 0 || (saw_o_ && !saw_state_letters_)) return;
    throw InputError(at_line(file_.name, line_of_b_,
                             tr("B stands for state 2, but the header names no rule with more than two states")));
  }

  /// Of the live and fading cells.
  Shape reach() const { return reach_; }

 private:
  bool read_piece() {
    const std::string_view piece = text_.piece();
    for (index_ = 0; index_ < piece.size(); ++index_) {
      const char letter = piece[index_];
      if (letter == ' ' || letter == '\t') {
        blank_after_count_ = count_ >= 0;
      } else if (prefix_ != 0) {
        end_prefixed_state(letter);
      } else if (letter >= '0' && letter <= '9') {
        add_digit(letter - '0');
      } else if (letter == '!') {
        return true;
      } else {
        read_letter(letter);
      }
    }
    return false;
  }

  void add_digit(int digit) {
    if (blank_after_count_) text_.fail_at(index_, tr("a letter is missing between two counts"));
    if (count_ > kFarthest / 10 - 1)
      text_.fail_at(index_, tr("the count is above the limit of {}", grouped(kFarthest)));
    count_ = std::max<std::int64_t>(count_, 0) * 10 + digit;
  }

  void read_letter(char letter) {
    saw_state_letters_ = saw_state_letters_ || letter == '.' || letter == 'A';
    if (letter == 'b' || letter == '.') return advance(at_.column);
    if (letter == 'o' || letter == 'A') return put_cells(0);
    if (letter == '$' || (letter == '/' && !file_.flat)) {
      at_.column = 0;
      if (letter == '/') at_.row = 0;
      return advance(letter == '/' ? at_.plane : at_.row);
    }
    if (many_states_) return read_state_letter(letter);
    if (letter == 'B') {
      if (line_of_b_ == 0) line_of_b_ = text_.line_number();
      return advance(at_.column);
    }
    // Catalogues of syntheses mark some live cells with x, y and z.
    if (std::string_view("OxyzXYZ*").find(letter) == std::string_view::npos) fail_at_letter();
    put_cells(0);
  }

  void read_state_letter(char letter) {
    if (letter >= 'p' && letter <= 'y') {
      prefix_ = letter - 'p' + 1;
    } else {
      end_prefixed_state(letter);
    }
  }

  void end_prefixed_state(char letter) {
    if (letter < 'A' || letter > 'X') fail_at_letter();
    const std::optional<std::uint8_t> age = states_.age_of(prefix_ * kStateLetters + letter - 'A' + 1, text_, file_);
    prefix_ = 0;
    if (age) {
      put_cells(*age);
    } else {
      advance(at_.column);
    }
  }

  void advance(std::int64_t& coordinate) {
    if (count_ == 0) text_.fail_at(index_, tr("a count cannot be 0"));
    coordinate += std::max<std::int64_t>(count_, 1);
    if (coordinate > kFarthest) {
      text_.fail_at(index_, tr("the pattern goes past the limit of {} cells a side", grouped(kFarthest)));
    }
    count_ = -1;
    blank_after_count_ = false;
  }

  void put_cells(std::uint8_t age) {
    const Position first = at_;
    advance(at_.column);
    saw_o_ = true;
    reach_ = {std::max(reach_.rows, at_.row + 1), std::max(reach_.columns, at_.column), at_.plane + 1};
    visit_({first, at_.column - first.column, age, std::nullopt});
  }

  [[noreturn]] void fail_at_letter() const {
    const std::string letter = text_.character_at(index_);
    text_.fail_at(
        index_, many_states_ ? tr("\"{}\" is no part of a run; a state is a dot, A to X or pA to yO", letter)
                             : tr("\"{}\" is no part of a run; b is a dead cell, o a live one, $ a row's end", letter));
  }

  LineReader& text_;
  PatternFile& file_;
  CellStates states_;
  bool many_states_;
  const RunVisitor& visit_;

  std::size_t index_ = 0;  // In the current piece.
  Position at_;
  Shape reach_{0, 0, 0};
  std::int64_t count_ = -1;  // None yet.
  bool blank_after_count_ = false;
  int prefix_ = 0;
  std::uint64_t line_of_b_ = 0;
  bool saw_o_ = false;
  bool saw_state_letters_ = false;
};

/// Golly takes a stated size only to centre the pattern on a torus, and uses the torus's corner if it cannot.
Shape box_of_rle(const RleHeader& header, Shape reach, PatternFile& file) {
  const Shape stated = header.size.value_or(Shape{0, 0, 0});
  const bool has_size = stated.cells() != 0;
  if (has_size && !fits_in(reach, stated)) {
    file.warnings.push_back(at_line(file.name, header.line,
                                    tr("the cells take {}, more than the {} that this line states (rows first)",
                                       shape_text(reach), shape_text(stated))));
  }
  if (has_size && (!file.board || file.edges == Edges::none || fits_in(stated, *file.board))) return stated;
  if (file.board && !file.corner && !file.from_middle) {
    file.from_middle = Position{-(file.board->rows / 2), -(file.board->columns / 2), 0};
  }
  return {};
}

}  // namespace

std::optional<Shape> read_rle(LineReader& text, PatternFile& file, const RunVisitor& visit) {
  const RleHeader header = read_rle_header(text, file);
  if (!header.has_cells && (!header.size || header.size->cells() != 0)) {
    text.fail(tr("the file ends before its cells, so it is cut short"));
  }
  RleRunReader runs(text, file, header.states, visit);
  if (header.has_cells && runs.read()) {
    runs.warn_of_second_pattern();
  } else if (header.has_cells) {
    file.warnings.push_back(text.located(tr("the final \"!\" is missing, so the pattern may be cut short")));
  }
  runs.check_letter_b();
  return box_of_rle(header, runs.reach(), file);
}

bool looks_like_runs(std::string_view line) {
  constexpr std::string_view kCells = "boBO";
  const std::string_view runs = line.substr(0, line.find('!'));
  const auto holds = [&](std::string_view letters) { return runs.find_first_of(letters) != std::string_view::npos; };
  if (runs.find_first_not_of("0123456789boBO$.Axyz \t") == std::string_view::npos) {
    if (holds("$")) return true;
    // Words can be made of these letters too, but not without a count, and "Bob" mixes cases.
    return holds(kCells) ? holds("0123456789") || !(holds("BOA") && holds("bo")) : holds("A") && !holds("xyz \t");
  }
  // Words have neither a count nor a row's end against a cell's letter, except in names such as "B3" or "29bit".
  std::size_t joints = 0;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    const bool cell = kCells.find(runs[i]) != std::string_view::npos;
    const bool after_cell = kCells.find(runs[i - 1]) != std::string_view::npos || runs[i - 1] == 'A';
    if ((cell && runs[i - 1] == '$') || (after_cell && runs[i] == '$')) return true;
    if (cell && runs[i - 1] >= '0' && runs[i - 1] <= '9') ++joints;
  }
  return joints >= 3;
}

}  // namespace vida
