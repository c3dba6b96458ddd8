#include "formats/io/line_reader.h"

#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/utf8.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {

LineReader::LineReader(const Source& source) : name_(source.name()), decoder_(source) {}

bool LineReader::take_piece() {
  std::size_t end = text_.find('\n', next_);
  bool more = true;
  while (end == std::string::npos && more && text_.size() - next_ <= kLongestLine) {
    text_.erase(0, next_);
    next_ = 0;
    const std::size_t searched = text_.size();
    more = decoder_.append_more(text_);
    end = text_.find('\n', searched);
  }
  const bool has_line_end = end != std::string::npos;
  piece_ = std::string_view(text_).substr(next_, end - next_);
  next_ += piece_.size() + (has_line_end ? 1 : 0);
  line_goes_on_ = !has_line_end && more;
  return has_line_end || !piece_.empty();
}

bool LineReader::next_piece() {
  if (!line_goes_on_) return false;
  columns_before_ += piece_.size();
  return take_piece();
}

bool LineReader::next_line() {
  while (true) {
    while (next_piece()) {
    }
    if (!take_piece()) return false;
    ++line_number_;
    const std::optional<std::string_view> bare = fences_.strip(piece_);
    if (!bare) continue;
    columns_before_ = static_cast<std::uint64_t>(bare->data() - piece_.data());
    piece_ = *bare;
    return true;
  }
}

std::string LineReader::joined_line(std::size_t limit) {
  std::string line(piece_);
  while (line.size() < limit && next_piece()) line += piece_;
  return line;
}

std::string_view LineReader::whole_line() const {
  if (line_goes_on_ || piece_.size() > kLongestLine) {
    fail(tr("the line is longer than the limit of {} characters", grouped(kLongestLine)));
  }
  return trim_blanks(piece_);
}

std::string at_line(const std::string& name, std::uint64_t line, std::string_view message) {
  return tr("{}, line {}: {}", name, line, message);
}

std::string LineReader::located(std::string_view message) const { return at_line(name_, line_number_, message); }

void LineReader::fail(std::string_view message) const { throw InputError(located(message)); }

void LineReader::fail_at(std::size_t index, std::string_view message) const {
  // Bytes are columns here: a reader stops at the first character that is not ASCII.
  throw InputError(tr("{}, line {}, column {}: {}", name_, line_number_, columns_before_ + index + 1, message));
}

std::string LineReader::character_at(std::size_t index) const {
  return printable(piece_.substr(index, first_character(piece_.substr(index)).bytes));
}

}  // namespace vida
