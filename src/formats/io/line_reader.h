// Decoded text, line by line, in bounded memory, with the place for messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/io/fences.h"
#include "formats/io/source.h"
#include "formats/io/text_decoder.h"

namespace vida {

/// A line of up to kLongestLine bytes comes as one piece, a longer one as several. Code fences and forum tags
/// are left out.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = 1 << 16;

  explicit LineReader(const Source& source);

  /// Moves to the first piece of the next line. Returns false at the end of the text.
  bool next_line();
  /// Moves to the next piece of this line, if it has one.
  bool next_piece();

  /// Without the line end. It lasts until the next move.
  std::string_view piece() const { return piece_; }
  /// The line without the blanks around it. Throws InputError if it has more than one piece.
  std::string_view whole_line() const;
  /// The rest of the line, however many pieces it has, cut at `limit` bytes or a little later.
  std::string joined_line(std::size_t limit);
  /// From 1.
  std::uint64_t line_number() const { return line_number_; }

  /// The message after the file's name and the line.
  std::string located(std::string_view message) const;
  [[noreturn]] void fail(std::string_view message) const;
  /// Also names the column of that byte of the piece.
  [[noreturn]] void fail_at(std::size_t index, std::string_view message) const;
  /// The character that starts at that byte of the piece, printable.
  std::string character_at(std::size_t index) const;

 private:
  bool take_piece();

  std::string name_;
  TextDecoder decoder_;
  Fences fences_;
  std::string text_;
  std::size_t next_ = 0;  // In text_.
  std::string_view piece_;
  bool line_goes_on_ = false;
  std::uint64_t line_number_ = 0;
  std::uint64_t columns_before_ = 0;  // In the line's earlier pieces.
};

/// The message after a file's name and a line.
std::string at_line(const std::string& name, std::uint64_t line, std::string_view message);

}  // namespace vida
