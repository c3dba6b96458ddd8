// Reading patterns and cell lists: RLE, RLE3, .cells, Life 1.05 and 1.06, macrocell, CSV, grids and .npy.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/io/source.h"
#include "formats/patterns/file_kind.h"
#include "vida/scenario.h"

namespace vida {

constexpr std::int64_t kLongRun = 1 << 16;

/// A pattern and what its file says about it. Positions count from 0.
struct PatternFile {
  std::string name;  ///< For messages, already printable.
  FileKind kind = FileKind::rle;
  /// Never null, but it may have no cells. Its cells are not kept in
  /// memory: each for_each_run reads the source again.
  std::shared_ptr<const Pattern> pattern;

  /// The format is 2D, or all of a cell list's cells are in plane 1. Such a pattern may be laid into a plane of a 3D
  /// board, where `rule` and `board` do not apply.
  bool flat = true;
  bool lists_planes = false;  ///< A cell list has a column for the plane.
  /// The rule as the file spells it, for parse_rule; empty if it gives none. A topology (`:T40,30`) has been taken
  /// off it.
  std::string rule;
  std::uint64_t rule_line = 0;  ///< From 1, for messages.
  std::string rule_remark;      ///< A whole message, if a comment has prose where a rule may stand.
  /// The board that the file states: `:T`, `:P`, RLE3's `size`, the `!Board:` comment that vida writes in a .cells
  /// file, or the whole of a grid or an array.
  std::optional<Shape> board;
  std::optional<Edges> edges;  ///< If it states them too.
  /// The whole refusal, if the file states a board that vida cannot play. Another board may replace it.
  std::string board_problem;
  /// The whole refusal for a board with edges, if a list has a position below 1.
  std::string edge_problem;

  /// Where the file puts the pattern's corner; at most one of the two is set. `corner` counts from the board's first
  /// cell: RLE3's `pos`, and for a cell list, whose positions are absolute, (0, 0, 0) unless it reaches before that.
  std::optional<Position> corner;
  /// From the board's middle, which is the cell (rows / 2, columns / 2, planes / 2): `#CXRLE Pos`, and the
  /// coordinates of Life 1.05, Life 1.06 and macrocell. It may be far outside any board.
  std::optional<Position> from_middle;

  std::uint64_t live_cells = 0;          ///< A cell that is listed twice counts twice.
  std::uint64_t cells_in_long_runs = 0;  ///< Those of kLongRun or more.
  bool has_genes = false;                ///< Some run carries genes.
  int oldest_age = 0;                    ///< The highest Run::age; the rule needs at least this many states, plus 2.
  std::vector<std::string> warnings;     ///< Whole messages, translated, that name the file.

  bool absolute() const { return kind == FileKind::cell_list; }
  /// From the cell that `start.at` places to the corner: a list may reach before its position 1, 1, 1.
  Position origin() const { return absolute() ? corner.value_or(Position{}) : Position{}; }
  /// The whole refusal, if its fading cells are too old for the rule.
  std::optional<std::string> why_not_under(const Rule& played, Shape shape) const;
  /// Where the file puts the corner on this board, else where Golly does. The pattern may not fit there.
  Position corner_on(Shape shape) const;
};

/// Reads and checks the whole file. Throws an InputError that names the file, the line and the cause, also for a
/// scenario or a saved game.
PatternFile read_pattern(const Source& source);
/// The same, once the kind is known.
PatternFile read_pattern(const Source& source, FileKind kind);

}  // namespace vida
