// The numbers of the rows and columns beside a plane.
#pragma once

#include <cstdint>

#include "render/reading.h"
#include "vida/image.h"

namespace vida {

/// The numbers along one axis of a box: as many round ones as fit.
struct Ruler {
  /// The pixels that its widest number takes.
  int width() const;
  /// Above the area, or on its left.
  void draw_across(Image& image, Rectangle area, Colour colour) const;
  void draw_down(Image& image, Rectangle area, Colour colour) const;

  const Scenario& scenario;
  Box box;
  BoardAxis axis;
  double pixels_per_cell;
  float text_size;
};

constexpr int kRulerGap = 4;  ///< Between the numbers and the cells.

}  // namespace vida
