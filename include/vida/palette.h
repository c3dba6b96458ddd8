// The colours of cells and sites, the same in every front end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "vida/board.h"
#include "vida/image.h"
#include "vida/scenario.h"

#pragma GCC visibility push(default)
namespace vida {

enum class Theme : std::uint8_t { dark, light };

struct Palette {
  Colour page;  ///< Around the board.
  Colour dead;  ///< A dead cell on a plain site.
  Colour live;  ///< A live cell without genes.
  Colour inert;
  Colour outline;  ///< Around a live cell that would be lost against `dead`.
  Colour copy;     ///< The mark of a portal's copy.
  Colour newborn;
  Colour died;
  Colour line;
  Colour text;
  Colour faint_text;
  std::array<Colour, 6> sites;   ///< In the order of Site; `dead` for a plain one.
  std::array<Colour, 4> embers;  ///< A fading cell, from its first age to its last.

  constexpr Colour site(Site kind) const { return sites[static_cast<std::size_t>(kind)]; }
  /// `age` is 1 to `states` - 2.
  Colour fading(int age, int states) const;
  /// A cell seen in its plane: exactly its genes if it has any.
  Colour cell(const Scenario& scenario, Cell cell) const;
  /// Whether a live cell of that colour needs its outline.
  bool hides(Colour colour) const;
};

const Palette& palette_of(Theme theme);

constexpr Colour gene_colour(Genes genes) { return {genes[0], genes[1], genes[2]}; }

/// A live cell without genes in a cube of that shape, from green at the top to violet at the bottom.
Colour position_colour(Position at, Shape shape);

/// "portal", "radioactive" and so on, in the user's language.
std::string site_label(Site site);

}  // namespace vida
#pragma GCC visibility pop
