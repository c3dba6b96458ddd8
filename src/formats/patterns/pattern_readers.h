// What the reader of each pattern format gives to read_pattern and file_kind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/io/line_reader.h"
#include "formats/patterns/pattern_file.h"

namespace vida {

using RunVisitor = std::function<void(const Pattern::Run&)>;

/// No coordinate in a file may be further from 0, so that sums of two cannot overflow. A spaceship at half the speed
/// of light stays within it.
constexpr std::int64_t kFarthestCoordinate = kFarthest / 2 + kFarthest / 4;

/// How far to look ahead for a format's marks, comments and blank lines aside.
constexpr std::size_t kLinesThatDecide = 100;

/// A reader goes through the whole text once. It visits the runs, notes in `file` what the text states, and returns
/// the box, from (0, 0, 0), that the format gives the pattern, which grows to hold the runs. Without a box the runs
/// may be anywhere, and the pattern is the smallest box around them.
using PatternReader = std::optional<Shape> (*)(LineReader& text, PatternFile& file, const RunVisitor& visit);

/// RLE or RLE3, by file.kind.
std::optional<Shape> read_rle(LineReader& text, PatternFile& file, const RunVisitor& visit);
std::optional<Shape> read_cells(LineReader& text, PatternFile& file, const RunVisitor& visit);
/// Life 1.05 and 1.06.
std::optional<Shape> read_life(LineReader& text, PatternFile& file, const RunVisitor& visit);
std::optional<Shape> read_cell_list(LineReader& text, PatternFile& file, const RunVisitor& visit);
/// A board drawn as rows of 0 and 1, or of two symbols.
std::optional<Shape> read_grid(LineReader& text, PatternFile& file, const RunVisitor& visit);
bool is_grid(const Source& source);
/// NumPy's .npy.
Shape read_array(const Source& source, PatternFile& file, const RunVisitor& visit);
bool is_array(const Source& source);
/// Fills in all of `file`: a tree is measured without visiting its cells.
void read_macrocell(LineReader& text, PatternFile& file);

/// Throws InputError if no board is that large.
void check_pattern_sides(Shape extent, const PatternFile& file);

/// Whole numbers between commas or blanks, none beyond kFarthestCoordinate.
std::optional<std::vector<std::int64_t>> to_coordinates(std::string_view text);

/// The warning about a line that is taken for a title, without its place.
std::string skipped_title(std::string_view line);
/// Warns, once for a file, that the current line is taken for a title.
void warn_of_skipped_line(const LineReader& text, PatternFile& file);

// What a line is, without the blanks around it.

/// `3D version=1 ...`
bool is_rle3_opening(std::string_view line);
/// `x = 3, y = 3, ...`
bool is_rle_header(std::string_view line);
/// The same from its `x` on, if other words stand before it; empty if the line holds no header.
std::string_view rle_header_in(std::string_view line);
/// Runs such as `bo$2bo$3o!`, even damaged ones, rather than words.
bool looks_like_runs(std::string_view line);
/// A row such as `..O.O`, even a damaged one, rather than words.
bool looks_like_drawn_row(std::string_view line);
/// `row,column,plane`
bool is_cell_list_header(std::string_view line);
/// A cell list's header or one of its cells, even a damaged one, rather than a title.
bool looks_like_table_row(std::string_view line);

}  // namespace vida
