// Numbers as people type them and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vida/board.h"

namespace vida {

// Blanks around a text never matter. The to_ functions give nothing for a wrong text. The parse_ functions throw an
// InputError that starts with `what` and says what would be right.

/// A whole number in decimal, with a sign if wanted: `010` is ten; `1e3`, `3.0` and `1,000` are wrong.
std::optional<std::int64_t> to_integer(std::string_view text);
std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t low, std::int64_t high);

/// A number of turns or soups: a whole number from 0, which may be written `2^40`, `1e9` or `2.5e6`.
std::optional<std::uint64_t> to_amount(std::string_view text);
std::uint64_t parse_amount(std::string_view text, std::string_view what, std::uint64_t low, std::uint64_t high);

/// `1 2 3`, `1,2,3`, `1; 2; 3`, `(1, 2, 3)` or `[1, 2, 3]`. A blank text is an empty list.
std::optional<std::vector<std::int64_t>> to_integers(std::string_view text);

/// A finite number of any size: `0.01`, `0,01`, `.5`, `1e-3` or `1%`, which is exactly the same number as `0.01`.
std::optional<double> to_decimal(std::string_view text);
/// The same, from 0 to 1.
std::optional<double> to_chance(std::string_view text);
std::string why_no_chance(std::string_view text);
double parse_chance(std::string_view text, std::string_view what);

/// Rows, columns and planes, as `20x30x10`; `20x30` is flat. Each side is 1 to 2^31 - 1.
std::optional<Shape> to_shape(std::string_view text);
std::string why_no_shape(std::string_view text);
Shape parse_shape(std::string_view text, std::string_view what);

// For people, in the current language. Files need fmt's own forms.

/// `1,234,567`; in Spanish `1.234.567`.
std::string grouped(std::uint64_t number);
/// `1,234.50`; in Spanish `1.234,50`.
std::string decimal(double number, int places);
/// `512 B`, `1.5 kB`, `215 GB`: powers of 1000.
std::string byte_size(double bytes);
/// `20x30x10`, or `20x30` if it is flat.
std::string shape_text(Shape shape);
/// Counted from 1: `(1, 2, 3)`, or `(1, 2)` for the one plane of a flat board.
std::string position_text(Position at, Shape board);

}  // namespace vida
