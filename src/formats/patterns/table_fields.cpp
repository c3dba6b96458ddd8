#include "formats/patterns/table_fields.h"

#include <algorithm>

#include "text/accents.h"
#include "text/numbers.h"
#include "text/words.h"

namespace vida {
namespace {

std::string_view without_row_brackets(std::string_view line) {
  const std::string_view row = trim_blanks(line);
  if (!row.starts_with('(') && !row.starts_with('[')) return line;
  const std::size_t close = row.find_last_not_of(",; ");
  return row[close] == (row[0] == '(' ? ')' : ']') ? row.substr(1, close - 1) : line;
}

/// Separators between a field's quotes belong to it.
std::size_t table_field_end(std::string_view rest, char separator) {
  const std::size_t start = std::min(rest.find_first_not_of(' '), rest.size());
  bool quoted = false;
  for (std::size_t i = start; i < rest.size(); ++i) {
    if (rest[i] == '"' && rest[start] == '"') quoted = !quoted;
    if (!quoted && (rest[i] == separator || (separator == ' ' && rest[i] == '\t'))) return i;
  }
  return rest.size();
}

std::string_view without_field_quotes(std::string_view field) {
  field = trim_blanks(field);
  const bool quoted = field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return quoted ? trim_blanks(field.substr(1, field.size() - 2)) : field;
}

/// Whether the line opens with what a spreadsheet shows for a failed formula, such as `#REF!` or `#N/A`.
bool opens_with_formula_error(std::string_view line) {
  const std::size_t end = line.find_first_of(",;\t| ");
  if (!line.starts_with('#') || end == std::string_view::npos || line[end] == ' ') return false;
  const std::string_view field = line.substr(0, end);
  return field.ends_with('!') || field.ends_with('?') || field.starts_with("#N/") || field.starts_with("###");
}

}  // namespace

void split_fields(std::string_view line, char separator, TableFields& fields) {
  fields.clear();
  for (std::string_view rest = without_row_brackets(line); !rest.empty();) {
    if (separator == ' ') rest = trim_blanks(rest);
    const std::size_t end = table_field_end(rest, separator);
    fields.push_back(without_field_quotes(rest.substr(0, end)));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

TableFields split_fields(std::string_view line, char separator) {
  TableFields fields;
  split_fields(line, separator, fields);
  return fields;
}

std::size_t filled_fields(const TableFields& fields) {
  return fields.size() - static_cast<std::size_t>(std::count(fields.begin(), fields.end(), ""));
}

std::optional<double> field_number(std::string_view field) {
  if (const std::optional<std::int64_t> whole = to_integer(field)) return static_cast<double>(*whole);
  if (field.ends_with('%') || field.ends_with(',')) return std::nullopt;
  return to_decimal(field);
}

std::optional<bool> field_truth(std::string_view field) {
  if (field.empty() || !is_ascii_letter(field[0])) return std::nullopt;
  const std::string word = unaccented_lower(field);
  if (is_word_among(word, "true t yes y alive live verdadero si s viva vivo")) return true;
  if (is_word_among(word, "false f no n dead falso muerta muerto")) return false;
  return std::nullopt;
}

bool may_mark_thousands(std::string_view field) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t mark = field.find_first_not_of(kDigits);
  return mark >= 1 && mark <= 3 && field[0] != '0' && field.size() == mark + 4 && field.find_first_of("., ") == mark &&
         field.find_last_not_of(kDigits) == mark;
}

bool is_separator_hint(std::string_view line) { return line.size() <= 7 && ascii_lower(line).find("sep=") <= 1; }

bool is_table_filler(std::string_view line) {
  if (opens_with_formula_error(line)) return false;
  return line.find_first_not_of(",;|\t \"'-=:+") == std::string_view::npos || line[0] == '#' ||
         line.starts_with("\"#") || is_separator_hint(line);
}

std::optional<NumberRow> as_number_row(std::string_view line) {
  std::optional<NumberRow> best;
  std::size_t most = 0;
  for (const char separator : kFieldSeparators) {
    const TableFields fields = split_fields(line, separator);
    const std::size_t filled = filled_fields(fields);
    const auto numbers = static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), field_number));
    if (numbers >= 2 && numbers == filled) return NumberRow{separator, true};
    const bool opens_with_number = separator != ' ' && fields.size() >= 2 && field_number(fields[0]);
    if (numbers > most && (opens_with_number || (numbers >= 2 && (separator != ' ' || numbers * 2 > filled)))) {
      best = NumberRow{separator, false};
      most = numbers;
    }
  }
  return best;
}

}  // namespace vida
