#include "formats/patterns/list_opening.h"

#include <algorithm>
#include <utility>

#include "formats/patterns/list_headings.h"
#include "formats/patterns/pattern_readers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// Whether the line has numbers where the headings put the row and the column.
bool is_row_under(const TableFields& headings, std::string_view line) {
  const std::optional<NumberRow> row = as_number_row(line);
  if (!row) return false;
  const TableFields fields = split_fields(line, row->separator);
  const ListColumns columns = list_columns(headings);
  const auto is_number = [&](ListPart part) {
    const std::size_t index = columns[part].value_or(fields.size());
    return index < fields.size() && field_number(fields[index]);
  };
  return row->sound || (is_number(kListRow) && is_number(kListColumn));
}

class ListOpeningReader {
 public:
  ListOpeningReader(LineReader& text, PatternFile& file) : text_(text), file_(file) {}

  ListOpening read() {
    read_ahead();
    if (take_header()) {
      if (!lines_.empty()) opening_.separator = separator_of(lines_.front());
    } else {
      const std::size_t first = first_row();
      take_comment_for_header();
      if (first > 0 && (!opening_.header || opening_.header->number < lines_[first - 1].number)) judge_titles(first);
      drop_lines(first);
      if (!lines_.empty()) measure_rows();
    }
    opening_.rows = std::move(lines_);
    return std::move(opening_);
  }

 private:
  void read_ahead() {
    bool below_numbers = false;
    while (lines_.size() < kLinesThatDecide && text_.next_line()) {
      const std::string_view line = text_.whole_line();
      if (!is_table_filler(line)) {
        lines_.push_back({text_.line_number(), std::string(text_.piece())});
        below_numbers = below_numbers || is_sound_row(lines_.back());
      } else if (!below_numbers && line.find('#') <= 1) {
        note_comment(std::string(line.substr(line.find('#') + 1)));
      }
    }
  }

  /// NumPy writes its header as a comment.
  void note_comment(std::string words) {
    std::erase(words, '"');  // A spreadsheet quotes a comment that holds commas.
    const ListColumns columns = list_columns(list_headings(words).value_or(TableFields()));
    if (columns[kListRow] || columns[kListColumn]) comment_ = {text_.line_number(), std::move(words)};
  }

  /// The header is the last line of headings above the cells; whatever stands above it is a title.
  bool take_header() {
    std::optional<TableFields> headings;
    std::size_t header = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (headings && is_row_under(*headings, lines_[i].text)) break;
      if (std::optional<TableFields> found = list_headings(lines_[i].text)) {
        headings = std::move(found);
        header = i;
      }
    }
    if (!headings) return false;
    for (std::size_t i = 0; i < header; ++i) {
      if (!is_sound_row(lines_[i])) continue;
      fail(lines_[i], tr("these numbers stand above the header of line {}; move them below it, or put # before them",
                         lines_[header].number));
    }
    opening_.header = lines_[header];
    drop_lines(header + 1);
    return true;
  }

  /// A line with some numbers is a damaged row if it is laid out like the first sound one, and else a title.
  std::size_t first_row() const {
    const auto sound = std::find_if(lines_.begin(), lines_.end(), is_sound_row);
    const auto first = std::find_if(lines_.begin(), sound, [&](const NumberedLine& line) {
      const std::optional<NumberRow> row = as_number_row(line.text);
      if (sound == lines_.end()) return row.has_value();
      const char separator = separator_of(*sound);
      const TableFields fields = split_fields(line.text, separator);
      const bool alike =
          fields.size() == fields_of(*sound).size() && std::any_of(fields.begin(), fields.end(), field_number);
      return alike || (row && row->separator == separator);
    });
    return first == lines_.end() ? 0 : static_cast<std::size_t>(first - lines_.begin());
  }

  void take_comment_for_header() {
    if (!comment_) return;
    const TableFields headings = list_headings(comment_->text).value_or(TableFields());
    const auto is_unknown = [](std::string_view heading) { return !heading.empty() && !list_part_named(heading); };
    const auto other = std::find_if(headings.begin(), headings.end(), is_unknown);
    if (other == headings.end()) {
      opening_.header = comment_;
      return;
    }
    const ListColumns columns = list_columns(headings);
    const bool usual_order = columns[kListRow].value_or(0) == 0 && columns[kListColumn].value_or(1) == 1 &&
                             columns[kListPlane].value_or(2) == 2;
    // As in "cells as row, column, plane", where only the row's heading is lost in a sentence.
    const bool leads_in = !columns[kListRow] && std::none_of(headings.begin() + 1, headings.end(), is_unknown);
    if (lines_.empty() || (usual_order && (leads_in || headings.size() != fields_of(model_row()).size()))) return;
    fail(*comment_, tr("this comment may be the header, but \"{}\" names no column; write a header without #, such as "
                       "row,column,plane",
                       excerpt(*other)));
  }

  /// Columns may be in any order, so a header that is not understood cannot be skipped.
  void judge_titles(std::size_t first) const {
    for (std::size_t i = 0; i < first; ++i) {
      const bool above_row = i + 1 == first;
      if (names_a_part(lines_[i]) || (above_row && has_a_field_for_each(lines_[i], model_row()))) {
        fail(lines_[i], tr("\"{}\" seems a header, which must name the row and the column, as in row,column,plane or "
                           "fila,columna,plano; if it is a title, put # before it",
                           excerpt(trim_blanks(lines_[i].text))));
      }
    }
    file_.warnings.push_back(at_line(file_.name, lines_[0].number, skipped_title(lines_[0].text)));
  }

  void measure_rows() {
    opening_.separator = separator_of(model_row());
    const TableFields fields = fields_of(model_row());
    while (fields[opening_.margin].empty()) ++opening_.margin;
    opening_.axes = (fields.size() - opening_.margin) % 3 == 2 ? 2 : 3;
  }

  static bool names_a_part(const NumberedLine& line) {
    return std::any_of(kFieldSeparators.begin(), kFieldSeparators.end(), [&](char separator) {
      const TableFields fields = split_fields(line.text, separator);
      return separator != ' ' && fields.size() >= 2 && std::any_of(fields.begin(), fields.end(), list_part_named);
    });
  }

  bool has_a_field_for_each(const NumberedLine& line, const NumberedLine& row) const {
    const char separator = separator_of(row);
    const TableFields fields = split_fields(line.text, separator);
    const std::size_t values = fields_of(row).size();
    // R quotes its headings, and may give none to its column of row names.
    const bool from_r = line.text.starts_with('"') && fields.size() + 1 == values;
    return filled_fields(fields) >= 2 &&
           (from_r || fields.size() == values || (separator != ' ' && fields.size() > values));
  }

  /// The row that shows the layout of a list without a header: the first sound one, else the first damaged one.
  const NumberedLine& model_row() const {
    const auto sound = std::find_if(lines_.begin(), lines_.end(), is_sound_row);
    return sound != lines_.end() ? *sound : lines_[first_row()];
  }

  static bool is_sound_row(const NumberedLine& line) {
    const std::optional<NumberRow> row = as_number_row(line.text);
    return row && row->sound;
  }

  char separator_of(const NumberedLine& line) const {
    const std::optional<NumberRow> row = as_number_row(line.text);
    if (!row) fail(line, tr("\"{}\" is not a cell's row and column", excerpt(trim_blanks(line.text))));
    return row->separator;
  }

  TableFields fields_of(const NumberedLine& row) const { return split_fields(row.text, separator_of(row)); }

  void drop_lines(std::size_t count) {
    lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(count));
  }

  [[noreturn]] void fail(const NumberedLine& line, std::string_view message) const {
    throw InputError(at_line(file_.name, line.number, message));
  }

  LineReader& text_;
  PatternFile& file_;
  std::vector<NumberedLine> lines_;      // Fillers aside.
  std::optional<NumberedLine> comment_;  // The last one with headings above the numbers, without its #.
  ListOpening opening_;
};

}  // namespace

ListOpening read_list_opening(LineReader& text, PatternFile& file) { return ListOpeningReader(text, file).read(); }

bool is_cell_list_header(std::string_view line) {
  return line.find_first_of("=#") == std::string_view::npos && list_headings(line);
}

bool looks_like_table_row(std::string_view line) {
  if (is_separator_hint(line)) return true;
  // A scenario's arrays hold numbers between commas too.
  if (line.find('=') < line.find_first_of(",;\t|")) return false;
  if (list_headings(line)) return true;
  // Words and numbers between blanks, as in "board 12 15", are a title or some other program's format.
  const std::optional<NumberRow> row = as_number_row(line);
  return row && (row->separator != ' ' || !is_ascii_letter(line[0]));
}

}  // namespace vida
