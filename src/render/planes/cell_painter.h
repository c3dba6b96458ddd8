// One cell of a plane, with its site.
#pragma once

#include <array>
#include <vector>

#include "vida/palette.h"

namespace vida {

/// The least scale at which every state, site and copy has a shape of its own. Below it a cell is a patch of colour.
constexpr int kMarkedScale = 6;

struct CellLook {
  State state = State::dead;
  Colour colour{};  ///< Of any but a dead cell.
  Site site = Site::plain;
  bool copy = false;
  bool changed = false;  ///< Newborn if it is alive, else just dead.
};

/// Draws cells of one size. From a scale of 3, a live cell's middle pixel has exactly its colour.
class CellPainter {
 public:
  CellPainter(int scale, const Palette& palette);

  /// A rectangle of whole cells, all dead and on plain sites.
  void paint_dead(Image& image, Rectangle area) const;
  /// (x, y) is the top left corner of the cell's square, which must lie within the image.
  void paint(Image& image, int x, int y, const CellLook& look) const;

 private:
  /// How much of each pixel of a square a shape covers.
  struct Stencil {
    Stencil() = default;
    Stencil(int pixels, bool (*inside)(float x, float y));
    /// Centred in the area.
    void apply(Image& image, Rectangle area, Colour colour) const;

    int side = 0;
    std::vector<float> cover;
  };
  /// The shapes of the states, for a square of one size.
  struct Shapes {
    Shapes(int side, int line);

    Stencil hatching, diamond, halo, disc, corner, corner_edge;
  };

  void paint_patch(Image& image, Rectangle area, const CellLook& look) const;
  void paint_state(Image& image, Rectangle area, const CellLook& look) const;

  const Palette& palette_;
  int scale_;
  int gap_;     // Between cells.
  int line_;    // The width of a site's frame and of outlines.
  int margin_;  // From a site's edge to the cell on it.
  Shapes whole_;
  Shapes framed_;
  std::array<Stencil, 5> symbols_;
};

}  // namespace vida
