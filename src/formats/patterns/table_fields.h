// A line of a table as people and spreadsheets write it: its fields, and the numbers in them.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace vida {

using TableFields = std::vector<std::string_view>;

/// In the order in which to try them: with any other separator a comma may be a decimal one. A space stands for any
/// run of blanks.
constexpr std::array<char, 5> kFieldSeparators{'\t', ';', '|', ',', ' '};

/// Fills `fields`, without the blanks and quotes around each or the brackets around them all, as in `(1, 2, 3)`.
/// Empty fields at the end are left out.
void split_fields(std::string_view line, char separator, TableFields& fields);
TableFields split_fields(std::string_view line, char separator);

std::size_t filled_fields(const TableFields& fields);

/// `3`, `3.0`, `3,0` or `3e+00`.
std::optional<double> field_number(std::string_view field);

/// `TRUE`, `no` or `sí`.
std::optional<bool> field_truth(std::string_view field);

/// `1.000`, `12,345` or `1 234`.
bool may_mark_thousands(std::string_view field);

/// Excel's `sep=;`.
bool is_separator_hint(std::string_view line);

/// Blank, a comment, a separator hint, or nothing but separators and rulings. The line has no blanks around it.
bool is_table_filler(std::string_view line);

struct NumberRow {
  char separator;
  bool sound;  ///< It holds nothing but numbers.
};

/// The separator that makes the line a row of numbers, if one does. A damaged first cell must be an error rather than
/// a title, so a part of the fields is enough.
std::optional<NumberRow> as_number_row(std::string_view line);

}  // namespace vida
