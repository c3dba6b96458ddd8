#include "formats/patterns/rle_header.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "model/geometry.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

struct RleField {
  std::string key;  // In lower case.
  std::string_view value;
};

/// The `key = value` pairs of a line. A value runs up to the next key, so it may hold blanks and commas.
std::vector<RleField> rle_fields(std::string_view line) {
  std::vector<RleField> fields;
  // The base64 of a MAP rule may end in ==, which only a board can follow.
  const std::size_t padding = line.find("MAP") < line.find("==") ? line.find("==") : std::string_view::npos;
  std::vector<std::string_view> pieces = split_at(line.substr(0, padding), "=");
  pieces.back() = line.substr(static_cast<std::size_t>(pieces.back().data() - line.data()));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string_view piece = trim_blanks(pieces[i]);
    const bool last = i + 1 == pieces.size();
    std::size_t key_start = piece.size();
    while (!last && key_start > 0 && is_ascii_letter(piece[key_start - 1])) --key_start;
    if (i > 0) {
      const std::string_view value = piece.substr(0, key_start);
      fields.back().value = value.substr(0, value.find_last_not_of(" \t,;") + 1);
    }
    if (!last) fields.push_back({ascii_lower(piece.substr(key_start)), {}});
  }
  return fields;
}

bool opens_with_rle_key(std::string_view line, std::string_view key) {
  return ascii_lower(line.substr(0, key.size())) == key && trim_blanks(line.substr(key.size())).starts_with('=');
}

/// What follows `#r` or `#Rule:`. In XLife's files `#R` comes before two coordinates instead.
std::string_view rule_of_rle_comment(std::string_view line) {
  const std::size_t end = std::min(line.find_first_of(" \t:="), line.size());
  if (!is_word_among(ascii_lower(line.substr(0, end)), "#r #rule")) return {};
  const std::string_view rest = line.substr(std::min(line.find_first_not_of(" \t:=", end), line.size()));
  const std::optional<std::vector<std::int64_t>> numbers = to_integers(rest);
  return numbers && numbers->size() == 2 ? std::string_view() : rest;
}

class RleHeaderReader {
 public:
  RleHeaderReader(LineReader& text, PatternFile& file) : text_(text), file_(file) {}

  RleHeader read() {
    file_.flat = file_.kind != FileKind::rle3;
    while (!header_.has_cells && text_.next_line()) {
      const std::string_view line = trim_blanks(text_.piece());
      if (!line.empty()) read_line(line);
    }
    return header_;
  }

 private:
  void read_line(std::string_view line) {
    if (line[0] == '#') return read_comment(line);
    if (is_rle3_opening(line)) return read_opening(text_.whole_line());
    if (is_rle_header(line) || opens_with_rle_key(line, "rule")) return read_size_and_rule(text_.whole_line());
    if (const std::string_view header = rle_header_in(line); !header.empty() && !header_.size) {
      read_size_and_rule(header);
      after_words_ = true;
      return;
    }
    header_.has_cells = (header_.size && (!after_words_ || !file_.rule.empty())) || looks_like_runs(line);
    if (!header_.has_cells) warn_of_skipped_line(text_, file_);
  }

  void read_comment(std::string_view line) {
    const std::string lower = ascii_lower(line.substr(0, 6));
    if (const std::string_view rule = rule_of_rle_comment(line); !rule.empty() && file_.rule.empty()) {
      header_.states = state_rule_in_comment(rule, text_, file_);
    }
    state_home(line, file_);
    if (lower != "#cxrle") return;
    for (const RleField& field : rle_fields(line)) {
      if (field.key == "pos") file_.from_middle = position(field.value, 2);
    }
  }

  void read_opening(std::string_view line) {
    std::optional<Shape> cube;
    for (const RleField& field : rle_fields(line)) {
      if (field.key == "version" && field.value != "1") {
        text_.fail(tr("version {} of RLE3 is not supported, only version 1", excerpt(field.value)));
      } else if (field.key == "size") {
        const std::int64_t length = side(field, 1);
        cube = Shape{length, length, length};
      } else if (field.key == "board") {
        file_.board = parse_shape(field.value, text_.located("board"));
      } else if (field.key == "edges") {
        state_edges(field.value, file_);
      } else if (field.key == "pos" || field.key == "at") {
        file_.corner = position(field.value, 3);
      }
    }
    if (!file_.board) file_.board = cube;
    if (file_.board && !file_.corner) file_.corner = Position{};
  }

  void read_size_and_rule(std::string_view line) {
    if (line.find_first_of("$!") != std::string_view::npos) {
      text_.fail(tr("the cells must start on a line of their own, below the size and the rule"));
    }
    Shape size{0, 0, 1};
    for (const RleField& field : rle_fields(line)) {
      if (field.key == "x") {
        size.columns = side(field, 0);
      } else if (field.key == "y") {
        size.rows = side(field, 0);
      } else if (field.key == "z" && !file_.flat) {
        size.planes = side(field, 0);
      } else if (field.key == "rule") {
        if (!field.value.empty()) header_.states = state_rule(field.value, text_, file_);
      } else if (field.key != "h" && field.key != "v" && field.key != "gen") {  // Other programs' view and turn.
        text_.fail(tr("\"{}\" is no part of a header such as x = 3, y = 3, rule = B3/S23", excerpt(field.key)));
      }
    }
    if (!is_rle_header(line)) return;
    if (header_.size && !std::exchange(after_words_, false))
      text_.fail(tr("this is a second header, with no cells after the first"));
    header_.size = size;
    header_.line = text_.line_number();
    file_.warnings.clear();  // Above a header, words are plainly no cells.
  }

  std::int64_t side(const RleField& field, std::int64_t least) const {
    return parse_integer(field.value, text_.located(excerpt(field.key)), least, least == 0 ? kFarthest : kMaxSide);
  }

  Position position(std::string_view value, std::size_t axes) const {
    const std::optional<std::vector<std::int64_t>> numbers = to_coordinates(value);
    if (!numbers || numbers->size() != axes) {
      text_.fail(tr("the position \"{}\" must be {} whole numbers between commas", excerpt(value), axes));
    }
    return {(*numbers)[1], (*numbers)[0], axes == 3 ? (*numbers)[2] : 0};
  }

  LineReader& text_;
  PatternFile& file_;
  RleHeader header_;
  bool after_words_ = false;  // The header so far stands after other words, so it may be only a title.
};

}  // namespace

bool is_rle3_opening(std::string_view line) {
  if (!line.starts_with("3D") && !line.starts_with("3d")) return false;
  const std::string_view rest = trim_blanks(line.substr(2));
  return opens_with_rle_key(rest, "version") || opens_with_rle_key(rest, "size") || opens_with_rle_key(rest, "pos");
}

bool is_rle_header(std::string_view line) { return opens_with_rle_key(line, "x"); }

std::string_view rle_header_in(std::string_view line) {
  line = line.substr(0, 1000);
  for (std::size_t at = 1; (at = line.find_first_of("xX", at)) != std::string_view::npos; ++at) {
    if (!is_rle_header(line.substr(at))) continue;
    if (line.find_first_of("$!") < at && looks_like_runs(line.substr(0, at))) break;
    const std::vector<RleField> fields = rle_fields(line.substr(at));
    const auto is_side = [&](std::size_t i, std::string_view key) {
      return fields.size() > i && fields[i].key == key && to_integer(fields[i].value) >= 0;
    };
    if (is_side(0, "x") && is_side(1, "y")) return line.substr(at);
  }
  return {};
}

RleHeader read_rle_header(LineReader& text, PatternFile& file) {
  const RleHeader header = RleHeaderReader(text, file).read();
  if (!file.flat) file.from_middle.reset();
  return header;
}

}  // namespace vida
