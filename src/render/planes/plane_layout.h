// Where the planes go in a picture, and at what scale.
#pragma once

#include <cstdint>
#include <string>

#include "render/image.h"
#include "render/picture.h"

namespace vida {

/// Labelled tiles in lines, one for each plane. Sizes are in pixels.
struct PlaneLayout {
  Shape shape;      ///< Of the cells shown.
  Position corner;  ///< The first of them.
  bool labelled = true;
  int scale = 1;
  std::int64_t cells_per_pixel = 1;  ///< Along rows and columns. Above 1 only at scale 1.
  std::int64_t planes_per_tile = 1;  ///< Above 1 only if that many labels could not fit.
  std::int64_t tiles_per_line = 1;
  int text_size = 1;

  bool by_density() const { return cells_per_pixel > 1 || planes_per_tile > 1; }
  std::int64_t tiles() const;
  std::int64_t width() const;
  std::int64_t height() const;
  std::string label(std::int64_t tile) const;
  /// The cells of a tile; its label stands above them. Only for a layout that fits in an image.
  Rectangle cells_of(std::int64_t tile) const;
};

/// At the options' scale if they give one, however large the result; otherwise as large as suits the board.
PlaneLayout lay_out_planes(const Scenario& scenario, const PictureOptions& options);

}  // namespace vida
