// Cell lists: a table with a live cell in each row.
#include <algorithm>
#include <cmath>

#include "formats/patterns/list_headings.h"
#include "formats/patterns/list_opening.h"
#include "formats/patterns/pattern_readers.h"
#include "formats/patterns/table_fields.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

class CellListReader {
 public:
  CellListReader(LineReader& text, PatternFile& file, const RunVisitor& visit)
      : text_(text), file_(file), visit_(visit), opening_(read_list_opening(text, file)) {}

  void read() {
    if (opening_.header) read_header(*opening_.header);
    file_.lists_planes = columns_[kListPlane] || opening_.axes == 3;
    for (const NumberedLine& row : opening_.rows) read_row(row.number, row.text);
    while (text_.next_line()) {
      if (!is_table_filler(text_.whole_line())) read_row(text_.line_number(), text_.piece());
    }
  }

 private:
  void read_header(const NumberedLine& header) {
    line_ = header.number;
    const TableFields headings = list_headings(header.text).value_or(TableFields());
    width_ = headings.size();
    columns_ = list_columns(headings);
    for (std::size_t i = 0; i < headings.size(); ++i) {
      const std::optional<ListPart> part = list_part_named(headings[i]);
      if (headings[i].empty()) {
        unnamed_.push_back(i);
      } else if (!part) {
        skip_column(headings[i]);
      } else if (columns_[*part] != i) {
        fail(tr("two columns hold the same thing: {}", list_part_name(*part)));
      }
    }
    if (!columns_[kListRow] || !columns_[kListColumn]) {
      fail(tr("the header must name the row and the column, as in row,column,plane or fila,columna,plano"));
    }
    if (columns_[kListGene1].has_value() != columns_[kListGene2].has_value() ||
        columns_[kListGene1].has_value() != columns_[kListGene3].has_value()) {
      fail(tr("the header must name all of gene1, gene2 and gene3, or none"));
    }
    if (list_heading_key(headings[*columns_[kListColumn]]) == "x")
      warn(tr("x was taken for the column and y for the row"));
  }

  void skip_column(std::string_view heading) const {
    if (!columns_[kListPlane] && nearest(list_heading_key(heading), {"plane", "plano"})) {
      fail(tr("no column is named \"{}\"; if it is the plane, name it \"plane\"", excerpt(heading)));
    }
    constexpr std::size_t kMostWarnings = 5;
    if (file_.warnings.size() >= kMostWarnings) return;
    const std::string name = excerpt(heading);
    warn(columns_[kListPlane] ? tr("the column \"{}\" is not used", name)
                              : tr("the column \"{}\" is not used; if it is the plane, name it \"plane\"", name));
  }

  void read_row(std::uint64_t line, std::string_view row) {
    line_ = line;
    split_fields(row, opening_.separator, fields_);
    if (!opening_.header) lay_out_by_count();
    if (fields_.size() > width_) fail(tr("this row has {} values, but the header names {}", fields_.size(), width_));
    check_unnamed_columns();
    const Pattern::Run cell = read_cell();
    if (is_alive()) visit_(cell);
  }

  /// Only the first may hold values: pandas and R number their rows there.
  void check_unnamed_columns() {
    const auto filled = std::find_if(unnamed_.begin(), unnamed_.end(),
                                     [&](std::size_t i) { return i < fields_.size() && !fields_[i].empty(); });
    if (filled == unnamed_.end()) return;
    if (*filled > 0) fail(tr("value {} of this row is under no heading; name its column, or delete it", *filled + 1));
    warn(tr("the first column has no heading, and is not used"));
    unnamed_.erase(filled);
    check_unnamed_columns();
  }

  bool is_alive() const {
    if (!columns_[kListState]) return true;
    const std::optional<bool> truth = field_truth(field(kListState));
    return truth ? *truth : number(kListState, 0, 1) == 1;
  }

  /// Without a header a row is a position like the first row's, then genes if wanted.
  void lay_out_by_count() {
    const std::size_t margin = opening_.margin;
    const std::size_t axes = opening_.axes;
    const std::size_t count = fields_.size() - std::min(margin, fields_.size());
    const auto is_filled = [](std::string_view field) { return !field.empty(); };
    if ((count != axes && count != axes + 3) ||
        std::any_of(fields_.begin(), fields_.begin() + static_cast<std::ptrdiff_t>(margin), is_filled)) {
      fail(tr("without a header every row needs {} numbers for the position, then 3 genes or none", axes));
    }
    width_ = fields_.size();
    columns_ = {margin, margin + 1};
    if (axes == 3) columns_[kListPlane] = margin + 2;
    for (std::size_t gene = 0; gene < 3; ++gene) columns_[kListGene1 + gene] = margin + axes + gene;
  }

  Pattern::Run read_cell() const {
    Pattern::Run cell;
    cell.at = {coordinate(kListRow), coordinate(kListColumn), columns_[kListPlane] ? coordinate(kListPlane) : 0};
    if (!field(kListGene1).empty() || !field(kListGene2).empty() || !field(kListGene3).empty()) {
      const auto gene = [&](ListPart part) { return static_cast<std::uint8_t>(number(part, 0, 255)); };
      cell.genes = Genes{gene(kListGene1), gene(kListGene2), gene(kListGene3)};
    }
    return cell;
  }

  /// From 0.
  std::int64_t coordinate(ListPart part) const {
    const std::int64_t value = number(part, -kFarthestCoordinate, kFarthestCoordinate);
    if (value < 1 && file_.edge_problem.empty()) {
      file_.edge_problem = at_line(
          file_.name, line_,
          value == 0 ? tr("{} is 0, but positions start at 1; add 1 to each", list_part_name(part))
                     : tr("{} is {}, but positions start at 1 on a board with edges", list_part_name(part), value));
    }
    return value - 1;
  }

  std::string_view field(ListPart part) const {
    const std::size_t index = columns_[part].value_or(fields_.size());
    return index < fields_.size() ? fields_[index] : std::string_view();
  }

  std::int64_t number(ListPart part, std::int64_t low, std::int64_t high) const {
    const std::string_view written = field(part);
    if (const std::optional<std::int64_t> whole = to_integer(written); whole >= low && whole <= high) return *whole;
    const std::optional<double> value = field_number(written);
    if (written.empty()) fail(tr("the value of {} is missing", list_part_name(part)));
    if (high >= 1000 && may_mark_thousands(written.substr(written.starts_with('-') ? 1 : 0))) {
      fail(tr("\"{}\" may have decimals or a thousands separator; write it with digits alone", written));
    }
    if (low < 0 && (!value || *value != std::floor(*value))) {
      fail(tr("{} is \"{}\", but it must be a whole number", list_part_name(part), excerpt(written)));
    }
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(low) ||
        *value > static_cast<double>(high)) {
      fail(tr("{} is \"{}\", but it must be a whole number from {} to {}", list_part_name(part), excerpt(written), low,
              high));
    }
    return static_cast<std::int64_t>(*value);
  }

  void warn(std::string_view message) const { file_.warnings.push_back(at_line(file_.name, line_, message)); }
  [[noreturn]] void fail(std::string_view message) const { throw InputError(at_line(file_.name, line_, message)); }

  LineReader& text_;
  PatternFile& file_;
  const RunVisitor& visit_;
  ListOpening opening_;
  std::uint64_t line_ = 0;  // Behind the text's while the rows that were read ahead last.
  ListColumns columns_;
  std::vector<std::size_t> unnamed_;
  std::size_t width_ = 0;
  TableFields fields_;
};

}  // namespace

std::optional<Shape> read_cell_list(LineReader& text, PatternFile& file, const RunVisitor& visit) {
  file.corner = Position{};
  CellListReader(text, file, visit).read();
  return Shape{};
}

}  // namespace vida
