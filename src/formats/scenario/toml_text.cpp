#include "formats/scenario/toml_text.h"

#include <algorithm>
#include <string>
#include <utility>

#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// Each header and each dot in a key makes a table. toml++ recurses through them without a limit, and takes quadratic
/// time over many. A scenario has a handful, but for the entries of its lists.
constexpr int kMostTomlTables = 256;

/// Whether the text starts with the header of an entry of one of a scenario's lists.
bool opens_list_entry(std::string_view text) {
  std::string header(text.substr(0, text.find_first_of("]\n")));
  std::erase_if(header, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"' || letter == '\''; });
  return header == "[[sites.pinned" || header == "[[start.place";
}

std::string_view toml_line(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

[[noreturn]] void refuse_toml(std::string_view text, std::string_view name, std::size_t line, std::string_view cure) {
  throw InputError(tr("{}, line {}: \"{}\" is not valid TOML: {}", name, line,
                      excerpt(trim_blanks(toml_line(text, line)), 60), cure));
}

/// Where the string that opens at `start` ends, or where toml++ will give up on it.
std::size_t end_of_toml_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && quote == '"') {
      ++i;
    } else if (multiline && text.substr(i).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, i), text.size());
    } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
      return i + 1;
    }
  }
  return text.size();
}

bool starts_toml_key(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         letter == '_' || letter == '-' || letter == '"' || letter == '\'';
}

/// Turns no-break spaces, which come with text from web pages, into plain ones, and refuses what toml++ 3.3 does not
/// survive: other characters beyond ASCII outside strings and comments, a table without a name and hosts of tables.
std::string screened_toml(std::string_view original, std::string_view name) {
  std::string text(original);
  const auto refuse = [&](std::size_t at, std::string_view cure) {
    const std::string_view before = original.substr(0, at);
    refuse_toml(original, name, static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + 1, cure);
  };
  int dots = 0;
  int tables = 0;
  int depth = 0;
  bool in_value = false;
  for (std::size_t i = 0; i < text.size();) {
    const char letter = text[i];
    if (letter == '"' || letter == '\'' || letter == '#') {
      i = letter == '#' ? text.find('\n', i) : end_of_toml_string(text, i);
      continue;
    }
    if (text.compare(i, 2, "\u00A0") == 0) text.replace(i, 2, "  ");
    if ((text[i] & 0x80) != 0) refuse(i, tr("text goes between straight quotes, and keys are in plain English"));
    if (letter == '[' && !in_value) {
      const std::size_t first = text.find_first_not_of("[ \t", i);
      if (first == std::string::npos || !starts_toml_key(text[first]) || text.compare(i, 3, "[[[") == 0) {
        refuse(i, tr("a table begins with its name in brackets, as in [start]"));
      }
      if (depth == 0) tables += opens_list_entry(std::string_view(text).substr(i)) ? -1 : 1;
    }
    if (letter == '.') ++dots;
    if ((!in_value && letter == '.') || letter == '=') tables += std::exchange(dots, 0);
    if (tables > kMostTomlTables) {
      refuse(i, tr("it makes too many tables; a scenario has [genes], [sites] and [start], and only "
                   "[[sites.pinned]] and [[start.place]] may repeat"));
    }
    if (letter == ',' || letter == '\n') dots = 0;
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (letter == '=') in_value = true;
    if (letter == '\n' && depth <= 0) in_value = false;
    ++i;
  }
  return text;
}

std::string toml_cure(std::string_view line, std::string_view description) {
  line = trim_blanks(line.substr(0, line.find('#')));
  const std::size_t equals = line.find('=');
  const std::string_view value = equals == std::string_view::npos ? "" : trim_blanks(line.substr(equals + 1));
  const auto value_is = [&](std::string_view letters) {
    return !value.empty() && value.find_first_not_of(letters) == std::string_view::npos;
  };
  if (description.find("redefine") != std::string_view::npos) return tr("that key or table was given before");
  if (value.find('\\') != std::string_view::npos) return tr("write a path with / in place of \\");
  if (value_is("0123456789,.% ")) return tr("write a number as in 7 or 0.25, and a list as in [20, 30]");
  if (value_is("0123456789xX ")) return tr("write a size as a list, as in [20, 30, 10]");
  if (!value.empty() && value.find_first_of("\"'[{") == std::string_view::npos) {
    return tr("text goes between quotes, as in rule = \"B3/S23\"");
  }
  // toml++ describes faults in English alone.
  if (language() == Language::english) return excerpt(description, 120);
  return tr("write key = value, and close every quote and bracket");
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view name) {
  try {
    return toml::parse(screened_toml(text, name));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    refuse_toml(text, name, line, toml_cure(toml_line(text, line), error.description()));
  }
}

}  // namespace vida
