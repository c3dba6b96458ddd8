#include "formats/patterns/foreign_text.h"

#include <vector>

#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// Only what a title cannot be: "local variation" and "import duties on gliders" are titles.
bool is_line_of_code(std::string_view line) {
  if (line.starts_with("#!/") || line.starts_with("#include <") || line.starts_with("#include \"")) return true;
  if (line.find(' ') > 8 || line.size() > 200) return line.starts_with("--[[");
  const std::vector<std::string_view> words = split_at(line, " ");
  const bool called = words[1].find('(') != std::string_view::npos && words[1][0] != '(';
  const std::string_view third = words.size() > 2 ? words[2] : "";
  if (is_word_among(words[0], "local const let var")) return third == "=" || words[1] == "function";
  if (is_word_among(words[0], "def function")) return called;
  if (words[0] == "import") return third.empty() || third == "as" || words[1].ends_with(',');
  return (words[0] == "from" && third == "import") || words[0] == "--[[";
}

}  // namespace

void refuse_foreign_opening(std::string_view lower, const LineReader& text) {
  if (lower.starts_with("@rule")) text.fail(tr("this is a Golly rule table, and those are not supported"));
  if (lower.starts_with("<svg")) text.fail(tr("this is a picture, not a scenario, a pattern or a cell list"));
  if (lower.starts_with('<')) {
    text.fail(tr("this is a web page or an XML file; save the pattern itself, as plain text"));
  }
  if (lower.starts_with('{')) text.fail(why_not_json());
  if (lower.starts_with("turn,alive,")) text.fail(tr("these are a game's figures, not a list of its cells"));
}

void refuse_script_line(std::string_view line, const LineReader& text) {
  if (!is_line_of_code(line)) return;
  text.fail(
      tr("this is a script or a program, which vida cannot run; run a Golly script in Golly, and save what it "
         "draws as RLE"));
}

bool opens_json(std::string_view line) {
  if (!line.starts_with('[')) return false;
  const std::string_view rest = trim_blanks(line.substr(1));
  return rest.empty() || rest[0] == '{' || rest[0] == '(' ||
         (rest[0] == '[' && !is_ascii_letter(rest[rest.size() > 1 ? 1 : 0]));
}

std::string why_not_json() {
  return tr(
      "this is JSON, which vida does not read; list the live cells one a line, under the header row,column, or "
      "write a scenario in TOML");
}

}  // namespace vida
