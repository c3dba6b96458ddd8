#include "formats/patterns/file_kind.h"

#include <algorithm>
#include <optional>

#include "formats/io/source.h"
#include "formats/io/unzipped_bytes.h"
#include "formats/patterns/foreign_text.h"
#include "formats/patterns/pattern_readers.h"
#include "formats/saved/saved_marks.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// `size = ...` or `[start]`.
bool looks_like_scenario_line(std::string_view lower) {
  constexpr std::string_view kKeyLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-.\"' \t";
  const bool table = lower.starts_with('[');
  lower = trim_blanks(lower.substr(std::min(lower.find_first_not_of('['), lower.size())));
  const std::size_t key_end = lower.find_first_not_of(kKeyLetters);
  if (key_end == 0 || key_end == std::string_view::npos || lower[key_end] != (table ? ']' : '=')) return false;
  return (lower[0] >= 'a' && lower[0] <= 'z') || lower[0] == '"' || lower[0] == '\'';
}

/// A mark that only one format has settles the matter. Failing one, the first line that resembles a format does.
class KindFinder {
 public:
  explicit KindFinder(const Source& source) : source_(source), name_(source.name()), text_(source) {}

  FileKind find() {
    while (lines_ < kLinesThatDecide && text_.next_line()) {
      const std::string_view line = trim_blanks(text_.piece());
      if (line.empty()) continue;
      const std::string lower = ascii_lower(line.substr(0, 200));
      const bool comment = line[0] == '#' || line[0] == '!';
      if (const std::optional<FileKind> kind = comment ? weigh_comment(lower) : weigh_line(line, lower)) return *kind;
    }
    if (!has_scenario_keys_ && likely_ != FileKind::life105 && is_grid(source_)) return FileKind::grid;
    if (!json_.empty() && likely_ != FileKind::scenario && !has_header_) throw InputError(json_);
    if (likely_) return *likely_;
    if (!complaint_.empty()) throw InputError(complaint_);
    if (has_comments_) throw InputError(tr("{}: it holds only comments, and no cells or scenario", name_));
    throw InputError(tr("{}: it is empty", name_));
  }

 private:
  std::optional<FileKind> weigh_comment(std::string_view lower) {
    has_comments_ = true;
    if (lower.starts_with("#life 1.05")) return FileKind::life105;
    if (lower.starts_with("#life 1.06")) return FileKind::life106;
    if (lower.starts_with("#!/") || lower.starts_with("#include")) refuse_script_line(lower, text_);
    if (lower.starts_with("#mcell")) text_.fail(tr("MCell files are not supported; save it from Golly as RLE"));
    has_block_ = has_block_ || (lower.starts_with("#p") && to_coordinates(lower.substr(2)));
    has_cells_comment_ = has_cells_comment_ || lower[0] == '!';
    return std::nullopt;
  }

  std::optional<FileKind> weigh_line(std::string_view line, std::string_view lower) {
    if (++lines_ == 1) refuse_foreign_opening(lower, text_);
    if (lines_ == 1 && opens_json(lower)) json_ = text_.located(why_not_json());
    if (likely_ != FileKind::scenario) refuse_script_line(line, text_);
    if (lower.starts_with("[m2]")) return FileKind::macrocell;
    if (is_rle3_opening(line)) return FileKind::rle3;
    const std::string_view header = rle_header_in(line);
    if (likely_ != FileKind::scenario && header.find("rule") != std::string_view::npos) {
      return header.find('z') < header.find('r') ? FileKind::rle3 : FileKind::rle;
    }
    const bool stray_key = likely_ == FileKind::scenario && std::count(line.begin(), line.end(), '=') == 1;
    if (is_rle_header(line) && !stray_key) return lower.find('z') < lower.find('r') ? FileKind::rle3 : FileKind::rle;
    const bool may_be_remarks = likely_ == FileKind::cell_list && line.find_first_of(" \t|") != std::string_view::npos;
    if (is_surely_runs(line) && !may_be_remarks) return FileKind::rle;
    // A title such as "N = 20" may stand above a header, but no header can stand in another format.
    if (likely_ && likely_ != FileKind::cell_list && is_cell_list_header(line)) return FileKind::cell_list;
    has_scenario_keys_ = has_scenario_keys_ || (looks_like_scenario_line(lower) &&
                                                line.find_first_of("[\"'", line.find('=')) != std::string_view::npos);
    has_header_ = has_header_ || (!json_.empty() && is_cell_list_header(line));
    if (!likely_) likely_ = resemblance(line, lower);
    if (!likely_ && complaint_.empty()) {
      complaint_ =
          text_.located(tr("\"{}\" is not the start of any format that vida knows; a game's settings go in a scenario, "
                           "with lines such as size = [12, 15] and start.cells = [[4, 5], [4, 6]]",
                           excerpt(line)));
    }
    return std::nullopt;
  }

  static bool is_surely_runs(std::string_view line) {
    return looks_like_runs(line) && line.find_first_of("$!") != std::string_view::npos &&
           line.substr(0, line.find('!')).find_first_of("=,;\"'#") == std::string_view::npos;
  }

  std::optional<FileKind> resemblance(std::string_view line, std::string_view lower) const {
    if (looks_like_table_row(line)) return FileKind::cell_list;
    if (looks_like_scenario_line(lower)) return FileKind::scenario;
    if (looks_like_drawn_row(line)) return has_block_ && !has_cells_comment_ ? FileKind::life105 : FileKind::cells;
    if (looks_like_runs(line)) return FileKind::rle;
    return std::nullopt;
  }

  const Source& source_;
  std::string name_;
  LineReader text_;
  std::size_t lines_ = 0;
  std::optional<FileKind> likely_;
  std::string complaint_;  // About the first line that resembles nothing.
  std::string json_;       // The refusal, if it opens as JSON does.
  bool has_header_ = false;
  bool has_scenario_keys_ = false;  // Rather than a title such as "N = 20".
  bool has_comments_ = false;
  bool has_block_ = false;  // Life 1.05's #P.
  bool has_cells_comment_ = false;
};

}  // namespace

FileKind file_kind(const Source& source) {
  if (is_saved_game(source)) return FileKind::saved_game;
  check_gzip(source);
  if (is_array(source)) return FileKind::array;
  return KindFinder(source).find();
}

}  // namespace vida
