// The rule that a pattern's file states, in its header or in a comment.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/io/line_reader.h"
#include "formats/patterns/pattern_file.h"

namespace vida {

/// How a file's numbered states become cells.
struct CellStates {
  int count = 0;         ///< The rule's, the dead state included; 0 if the file names no rule that vida knows.
  bool history = false;  ///< As in LifeHistory: odd states are alive, and the others are marks on dead cells.

  /// Run::age for a state, or nothing for a dead cell. Throws InputError for a state that the rule lacks.
  std::optional<std::uint8_t> age_of(int state, const LineReader& text, PatternFile& file) const;
};

/// Notes the rule that the current line gives, and its board.
CellStates state_rule(std::string_view rule, const LineReader& text, PatternFile& file);

/// The same for a comment such as `!Rule:`, where people also write prose. That is kept in file.rule_remark.
CellStates state_rule_in_comment(std::string_view words, const LineReader& text, PatternFile& file);

/// Notes the home, if the line is the comment in which vida writes it: "#C Home: 30x40".
void state_home(std::string_view line, PatternFile& file);

/// Notes the edges that vida wrote under that name, for a format that has no place for them.
void state_edges(std::string_view name, PatternFile& file);

}  // namespace vida
